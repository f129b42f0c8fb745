package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"ringi/internal/host/plugin"
)

// licencesOf collects the notices that must go with the programs: Go's, and that of each module linked in.
func licencesOf(source string, target plugin.Target) (file, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{else}}{{if .Root}}Go{{"\t"}}{{.Root}}{{end}}{{end}}`
	list := target.Go(source, append([]string{"list", "-deps", "-f", format, installer}, plugin.Packages()...)...)
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		return file{}, fmt.Errorf("go list: %w", err)
	}
	var all bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		notices, err := readAll(dir, plain, "LICEN[CS]E*", "_LICENSE*", "COPYING*", "NOTICE*")
		if err != nil {
			return file{}, err
		}
		if len(notices) == 0 {
			return file{}, fmt.Errorf("%s has no licence file in %s", name, dir)
		}
		for _, notice := range notices {
			fmt.Fprintf(&all, "== %s: %s\n\n%s\n", name, notice.path, notice.data)
		}
	}
	return file{"THIRD-PARTY-LICENSES.txt", plain, all.Bytes()}, nil
}
