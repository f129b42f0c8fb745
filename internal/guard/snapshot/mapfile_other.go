//go:build !unix

package snapshot

// mapFile reads the whole file, since Windows cannot replace a file while it is mapped.
func mapFile(path string) (string, error) { return readFile(path) }
