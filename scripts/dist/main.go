// Dist builds an archive for each system and architecture, which installs with no Go toolchain, and their checksums.
//
// `make dist` runs it. The same source and Go version give the same bytes.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/plugin"
)

func main() {
	only := flag.String("only", "", "build the targets whose names, like linux-amd64, match this `regexp`")
	out := flag.String("out", "dist", "the `folder` to write to")
	flag.Parse()
	if err := dist(*only, *out); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func dist(only, out string) error {
	targets, err := choose(only)
	if err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, target := range targets {
		fmt.Println("building", target)
		files, err := gather(".", target)
		if err != nil {
			return err
		}
		name, data, err := pack(target, files)
		if err != nil {
			return err
		}
		if err := safefile.Write(filepath.Join(out, name), data, safefile.Shared); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%s  %s\n", text.Digest(data), name)
	}
	fmt.Print(checksums.String())
	return safefile.Write(filepath.Join(out, "checksums.txt"), checksums.Bytes(), safefile.Shared)
}

func choose(only string) ([]plugin.Target, error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	var all []plugin.Target
	for _, system := range []string{"darwin", "linux", "windows"} {
		all = append(all, plugin.Target{System: system, Arch: "amd64"}, plugin.Target{System: system, Arch: "arm64"})
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(t plugin.Target) bool { return !pattern.MatchString(t.String()) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q matches none of %v", only, all)
	}
	return chosen, nil
}
