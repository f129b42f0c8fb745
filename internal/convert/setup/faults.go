package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/rule"
	"ringi/internal/rule/shell/exact"
)

// A rule is noisy if it objects to this much of what the team itself wrote.
const (
	noisyCommits        = 3 // and also one of the two shares
	noisyRefusedPercent = 5
	noisyWarnedPercent  = 25
	noisyFiles          = 10
)

// faultIn says why a rule would be a nuisance, would miss what it is meant for, or could never be met. It is zero if there
// is no sign of that.
func (p *Progress) faultIn(d Draft, statement int) lang.Message {
	pv, folder := d.Preview, "."
	if s, err := p.find(statement); err == nil {
		folder = s.Folder
	}
	many := func(commits, percent int) bool {
		return commits >= noisyCommits && 100*commits >= percent*pv.History.Tried
	}
	switch {
	case many(pv.History.Refused, noisyRefusedPercent), many(pv.History.Refused+pv.History.Warned, noisyWarnedPercent):
		return lang.Msg("it objects to too many of the team's own commits")
	case slices.ContainsFunc(pv.Contents, func(c dryrun.Content) bool { return c.Files >= noisyFiles }):
		return lang.Msg("it matches too many of the project's own files")
	case slices.ContainsFunc(slices.Concat(pv.Scope, pv.Paths), func(g dryrun.Glob) bool { return g.Files == 0 && g.Hint != nil }):
		return lang.Msg("a glob misses the files that it seems to mean")
	case len(pv.Scope) > 0 && !pv.Partial && !slices.ContainsFunc(pv.Scope, func(g dryrun.Glob) bool { return g.Files > 0 }):
		return lang.Msg("its scope matches no file")
	case folder != "." && slices.ContainsFunc(pv.Paths, func(g dryrun.Glob) bool { return g.Files == 0 && !reaches(g.Glob, folder) }):
		return lang.Msg("its statement is about %s, but a path starts at the project's root", folder)
	}
	for _, c := range d.Item.Constraints {
		if c.Kind == rule.RequiredRead && !p.exists(c.Path) {
			return lang.Msg("there is no %s to read; a path starts at the project's root", c.Path)
		}
		if c.Kind == rule.RequiredRun && !slices.ContainsFunc(c.Run, func(command string) bool { return p.defines(command, c.Dir) }) {
			return lang.Msg("no file here defines %q; dir says where it runs", c.Run[0])
		}
	}
	return lang.Message{}
}

func reaches(glob, folder string) bool {
	return strings.HasPrefix(glob, folder+"/") || strings.HasPrefix(glob, "*") || strings.HasPrefix(glob, "{")
}

func (p *Progress) exists(name string) bool {
	_, err := os.Stat(filepath.Join(p.workspace.Project.Root, filepath.FromSlash(name)))
	return err == nil
}

// defines reports whether a folder has the script or the Makefile of a command. It is true of one that needs no such file.
func (p *Progress) defines(command, dir string) bool {
	pattern, _ := exact.Parse(command) // the item was checked
	files := pattern.Definitions(dir)
	return len(files) == 0 || slices.ContainsFunc(files, p.exists)
}
