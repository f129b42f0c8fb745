// Package layout checks the order of the folders, and what each hook links. It is all tests.
package layout
