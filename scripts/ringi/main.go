// Ringi is the command line: agents propose through it, and people decide.
package main

import (
	"os"

	"ringi/internal/ui/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Environ(), os.Stdin, os.Stdout, os.Stderr))
}
