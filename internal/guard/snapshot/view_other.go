//go:build !unix

package snapshot

// view reads a file whole. On Windows a mapped file could not be replaced meanwhile.
func view(path string) (string, error) { return copyOf(path) }
