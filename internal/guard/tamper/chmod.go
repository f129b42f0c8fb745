package tamper

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A right is one of those that a file's owner has.
type right struct {
	letters string
	bit     uint64
}

// checkChmod objects to a mode with which ringi's programs could not run, or could not read the home.
func (p *places) checkChmod(c shell.Command) lang.Message {
	words := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return among("-R -v -f -c --recursive --", arg) })
	if len(words) < 2 {
		return lang.Message{}
	}
	runs, reads := right{"xX", 0o100}.keptBy(words[0]), right{"r", 0o400}.keptBy(words[0])
	if runs && reads {
		return lang.Message{}
	}
	p.locate()
	for _, path := range words[1:] {
		path = absolute(c, path)
		// A glob stands for what is in its folder.
		folder := slices.Contains(c.Args, "-R")
		if filepath.Base(path) == "*" {
			path, folder = filepath.Dir(path), folder || project.Same(filepath.Dir(path), p.Bin)
		}
		switch lost := (toolcall.File{Act: rule.Delete, Path: toolcall.Resolve(path), Folder: folder}); {
		case !runs && p.touchesPrograms(lost):
			return changesPlugin(path)
		case !reads && p.touchesHome(lost):
			return changesHome(path)
		}
	}
	return lang.Message{}
}

// keptBy reports whether a mode of chmod leaves the right to the owner.
func (r right) keptBy(mode string) bool {
	if bits, err := strconv.ParseUint(mode, 8, 32); err == nil {
		return bits&r.bit != 0
	}
	for clause := range strings.SplitSeq(mode, ",") {
		at := strings.IndexAny(clause, "-=")
		if at < 0 || at > 0 && !strings.ContainsAny(clause[:at], "ua") {
			continue
		}
		if named := strings.ContainsAny(clause[at:], r.letters); named == (clause[at] == '-') {
			return false
		}
	}
	return true
}
