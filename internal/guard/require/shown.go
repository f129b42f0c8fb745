package require

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// printers show the whole of each file that they are given.
const printers = "cat bat batcat nl less more type get-content"

// Prints reports whether a command shows files, or a known range of their lines.
func Prints(c shell.Command) bool {
	_, prints := printedBy(c)
	return prints
}

// printedBy is the part of each file that a command shows. A client with no tool for reading uses head and sed.
func printedBy(c shell.Command) (part Use, prints bool) {
	part.Kind = rule.RequiredRead
	switch c.Key() {
	case "head":
		part.Lines = headLines(c.Args)
		return part, part.Lines > 0
	case "sed":
		if len(c.Args) != 3 || c.Args[0] != "-n" || !strings.HasSuffix(c.Args[1], "p") {
			return part, false
		}
		from, to, _ := strings.Cut(strings.TrimSuffix(c.Args[1], "p"), ",")
		first, last := lineNumber(from), lineNumber(to)
		if part.Skip = first - 1; to != "$" {
			part.Lines = last - part.Skip
		}
		return part, first > 0 && (to == "$" || last >= first)
	}
	return part, scan.InList(printers, c.Key()) && !c.HasFlag("--help", "--version", "-r", "--line-range") &&
		(!c.IsCmdlet || !slices.ContainsFunc(c.Args, func(word string) bool {
			return scan.InList("-totalcount -tail -head -first -last", strings.ToLower(word))
		}))
}

// headLines is how many lines head shows, or 0 if that is not known.
func headLines(args []string) int {
	if len(args) == 2 && strings.HasPrefix(args[0], "-") && lineNumber(args[0][1:]) > 0 {
		return lineNumber(args[0][1:])
	}
	o := argv.Grammar{Valued: "-n --lines", Complete: true}.Parse(args)
	if len(o.Flags) != len(o.Values("-n --lines")) {
		return 0
	}
	return lineNumber(cmp.Or(o.Value("-n --lines"), "10"))
}

// lineNumber is 0 for a word that is not a positive number.
func lineNumber(word string) int {
	n, _ := strconv.Atoi(word)
	return max(n, 0)
}

// Shown lists the files, or the parts of them, that a line shows if it succeeds.
func Shown(line shell.Proof) (uses []Use) {
	for _, step := range line.Steps {
		part, prints := printedBy(step.Command)
		if !step.Shown || !prints {
			continue
		}
		reads := slices.DeleteFunc(slices.Clone(line.Effects[step.From:step.To]), func(e shell.Effect) bool {
			return e.Act != rule.Read || e.Folder || !safefile.Exists(e.Path)
		})
		for _, e := range reads {
			// In `cat a < b` and `cat $(head -1 b)`, b is read but not shown.
			if len(reads) == 1 || slices.ContainsFunc(step.Args, func(word string) bool { return mayName(word, cmp.Or(e.Named, e.Path)) }) {
				part.Name = toolcall.Resolve(e.Path)
				uses = append(uses, part)
			}
		}
	}
	return uses
}

func mayName(word, file string) bool {
	word, file = filepath.Base(toolcall.Native(word)), filepath.Base(file)
	matches, _ := filepath.Match(word, file) // a name need not be a valid glob
	return matches || strings.EqualFold(word, file)
}
