package programs

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// These subcommands can print the lines of files.
const printingGitCommands = "show cat-file diff log whatchanged blame annotate grep archive format-patch diff-tree diff-index diff-files"

// gitShow counts it as a read when git prints the lines or the changes of the files and folders that are named.
func (c Command) gitShow(verb string, args []string) {
	o := argv.GitGrammar(verb).Parse(args)
	operands, dashes := o.Operands, slices.Index(args, "--")
	if verb == "grep" && !o.Has("-e -f") && len(operands) > 0 {
		operands = operands[1:]
	}
	var names, picks []string
	for _, operand := range operands {
		name := c.fromTop(operand.Text)
		isPath := dashes >= 0 && operand.Index > dashes // and so it may be a file that only the history has
		switch revision, path, _ := strings.Cut(name, ":"); {
		case revision == "" && path != "": // a pathspec with magic
			if excluded := strings.TrimLeft(strings.TrimPrefix(path, "(exclude)"), "!^"); excluded != path {
				picks = append(picks, "!"+excluded)
			}
		case path != "" && !isPath && scan.InList("show cat-file grep diff archive", verb) && c.KindOf(name) == sim.Missing:
			if !strings.HasPrefix(path, "./") && !strings.HasPrefix(path, "../") {
				path = c.topLevel() + "/" + path
			}
			c.Read(path, sim.Content{})
		case dashes >= 0 && !isPath:
		case strings.ContainsAny(name, "*?"): // git matches a glob itself, and its * crosses folders
			names, picks = append(names, folderOfGlob(name)), slices.Insert(picks, 0, name[strings.LastIndexByte(name, '/')+1:])
		case isPath || c.KindOf(name) != sim.Missing:
			names = append(names, name)
		}
	}
	if names == nil && verb == "grep" && filepath.ToSlash(c.Dir) != c.topLevel() {
		names = []string{"."}
	}
	if gitPrintsLines(verb, o) {
		c.Search(names, picks)
	}
	for _, lines := range o.Values("-L") {
		if at := strings.LastIndexByte(lines, ':'); at > 0 && verb == "log" {
			c.Read(lines[at+1:], sim.Content{})
		}
	}
	for _, name := range o.Values("--output") {
		c.Write(c.AbsTarget(name), sim.UnknownText(), false)
	}
}

// folderOfGlob is the deepest folder that holds all that a pathspec can match.
func folderOfGlob(glob string) string {
	return filepath.Dir(glob[:strings.IndexAny(glob, "*?")] + "x")
}

func gitPrintsLines(verb string, o argv.Options) bool {
	switch {
	case o.Has("-p -u -U --patch --unified --patch-with-stat --patch-with-raw --cc --word-diff --color-words"):
		return true
	case verb == "log" || verb == "whatchanged" || strings.HasPrefix(verb, "diff-"):
		return false
	}
	return !o.Has("--stat --numstat --shortstat --dirstat --summary --raw --name-only --name-status --quiet --no-patch")
}
