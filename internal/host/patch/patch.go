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

// A section is the part of a patch that is about one file.
type section struct {
	Operation host.Operation // Write, Delete or Rewrite
	Path      string
	To        string // where a rewritten file is moved; "" if it stays

	content strings.Builder // of Write
	hunks   []hunk          // of Rewrite
}

// A hunk is one run of changed lines, with the lines around it.
type hunk struct {
	after string   // the line, given after @@, below which it is looked for
	lines []string // each starts with a space, + or -
	atEnd bool     // it ends where the file does
}

// parse lists the sections of a patch, in order.
func parse(patch string) []*section {
	var files []*section
	var last *section
	for rest := strings.TrimSpace(patch); rest != ""; {
		line, _, _ := strings.Cut(rest, "\n")
		if last != nil && last.Operation == host.Write && strings.HasPrefix(line, "+") {
			if last.content.Len() == 0 { // a new file can be megabytes, so it is copied only once
				added, _, _ := strings.Cut(rest, "***")
				last.content.Grow(len(added))
			}
			last.content.WriteString(strings.TrimSuffix(line[1:], "\r"))
			last.content.WriteByte('\n')
		} else if file, ok := header(line, last); ok {
			files, last = append(files, file), file
		} else if last != nil && last.Operation == host.Rewrite {
			last.add(strings.TrimSuffix(line, "\r"))
		}
		rest = rest[min(len(line)+1, len(rest)):]
	}
	return files
}

func header(line string, last *section) (*section, bool) {
	// In an update, a line that starts with a space is context, whatever it looks like.
	if last == nil || last.Operation != host.Rewrite {
		line = strings.TrimSpace(line)
	}
	rest, ok := strings.CutPrefix(trimEnd(line), "*** ")
	verb, path, named := strings.Cut(rest, " File: ")
	if !ok || !named {
		return nil, false
	}
	switch verb {
	case "Add":
		return &section{Operation: host.Write, Path: path}, true
	case "Delete":
		return &section{Operation: host.Delete, Path: path}, true
	case "Update":
		return &section{Operation: host.Rewrite, Path: path}, true
	}
	return nil, false
}

// add reads a line of an update.
func (f *section) add(line string) {
	marker := trimEnd(line)
	to, moves := strings.CutPrefix(marker, "*** Move to: ")
	switch {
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

func (f *section) addLine(line string) {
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
	for _, f := range parse(patch) {
		access := host.Access{Operation: f.Operation, Path: f.Path, To: f.To, Content: f.content.String()}
		if f.Operation == host.Rewrite {
			access.Rewrite = f.apply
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
