// Package process reads what the system knows of another process.
package process

// Args returns the arguments of a running process, starting with its program.
func Args(pid int) ([]string, error) { return args(pid) }
