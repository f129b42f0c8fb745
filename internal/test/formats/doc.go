// Package formats tests that ringi can open the data stored by every earlier release. It holds only tests.
package formats
