//go:build !unix

package snapshot

// mapFile reads a file whole. On Windows a mapped file could not be replaced meanwhile.
func mapFile(path string) (string, error) { return readFile(path) }
