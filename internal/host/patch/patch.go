// Package patch reads the format of the apply_patch tool, and works out what a patch makes of a file.
//
// It follows Codex's applier on every patch that this accepts. It refuses none itself, because another client may
// be more lenient: a line that makes no sense is skipped, and text that has no place is still judged.
package patch

import (
	"strings"
	"unicode"

	"ringi/internal/host"
)

// A File is one section of a patch.
type File struct {
	Operation host.Operation // Write, Delete or Rewrite
	Path      string
	To        string // where a rewritten file is moved; "" if it stays

	hunks []hunk
}

// A hunk is one run of changed lines, with the lines around it.
type hunk struct {
	after string   // the line, given after @@, below which it is looked for
	lines []string // each starts with a space, + or -
	atEnd bool     // it ends where the file does
}

// Parse lists the sections of a patch, in order.
func Parse(patch string) []File {
	var files []File
	for line := range strings.Lines(strings.TrimSpace(patch)) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		marker := trimEnd(line)
		// In an update, a line that starts with a space is context, whatever it looks like.
		if len(files) == 0 || files[len(files)-1].Operation != host.Rewrite {
			marker = strings.TrimSpace(marker)
		}
		if file, ok := header(marker); ok {
			files = append(files, file)
		} else if len(files) > 0 {
			files[len(files)-1].add(line, marker)
		}
	}
	return files
}

func header(line string) (File, bool) {
	rest, ok := strings.CutPrefix(line, "*** ")
	if !ok {
		return File{}, false
	}
	switch verb, path, _ := strings.Cut(rest, " File: "); verb {
	case "Add":
		return File{Operation: host.Write, Path: path}, true
	case "Delete":
		return File{Operation: host.Delete, Path: path}, true
	case "Update":
		return File{Operation: host.Rewrite, Path: path}, true
	}
	return File{}, false
}

func (f *File) add(line, marker string) {
	to, moves := strings.CutPrefix(marker, "*** Move to: ")
	switch {
	case f.Operation != host.Rewrite:
		if strings.HasPrefix(line, "+") {
			f.addLine(line)
		}
	case moves:
		f.To = to
	case marker == "@@" || strings.HasPrefix(marker, "@@ "):
		f.hunks = append(f.hunks, hunk{after: marker[min(len(marker), len("@@ ")):]})
	case marker == "*** End of File" && len(f.hunks) > 0:
		f.hunks[len(f.hunks)-1].atEnd = true
	case marker == "" && len(f.hunks) > 0 && f.hunks[len(f.hunks)-1].atEnd:
	case line == "":
		f.addLine(" ")
	case strings.ContainsRune(" +-", rune(line[0])):
		f.addLine(line)
	}
}

func (f *File) addLine(line string) {
	if len(f.hunks) == 0 {
		f.hunks = []hunk{{}}
	}
	last := &f.hunks[len(f.hunks)-1]
	last.lines = append(last.lines, line)
}

func trimEnd(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }

// Accesses is what a patch does to files.
func Accesses(patch string) []host.Access {
	var accesses []host.Access
	for _, f := range Parse(patch) {
		access := host.Access{Operation: f.Operation, Path: f.Path, To: f.To}
		if f.Operation == host.Write {
			access.Content = f.Apply("")
		} else if f.Operation == host.Rewrite {
			access.Rewrite = f.Apply
		}
		accesses = append(accesses, access)
	}
	return accesses
}

// Call is a use of apply_patch. Rules know it as Write if it adds a file, and as Edit if it does anything else.
func Call(input host.Input, patch string) host.Call {
	c := host.Call{Name: "Edit", Input: input, Accesses: Accesses(patch), Aliases: []string{"apply_patch"}}
	adds := 0
	for _, access := range c.Accesses {
		if access.Operation == host.Write {
			adds++
		}
	}
	switch {
	case adds == 0:
	case adds == len(c.Accesses):
		c.Name = "Write"
	default:
		c.Aliases = append(c.Aliases, "Write")
	}
	if len(c.Accesses) > 0 {
		c.Target = c.Accesses[0].Path
	}
	return c
}
