// Package layout checks the order of the folders, and what each hook links. It holds only tests.
package layout
