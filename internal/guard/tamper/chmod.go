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
	"ringi/internal/rule/shell/scan"
)

// A permission is one permission of a file's owner, as chmod's letters and as a bit.
type permission struct {
	letters string
	bit     uint64
}

// checkChmod objects to a mode with which ringi's programs could not run, or could not read the home.
func (p *protected) checkChmod(c shell.Command) lang.Message {
	words := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return scan.InList("-R -v -f -c --recursive --", arg) })
	if len(words) < 2 {
		return lang.Message{}
	}
	runs, reads := permission{"xX", 0o100}.keptBy(words[0]), permission{"r", 0o400}.keptBy(words[0])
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

// keptBy reports whether a mode of chmod leaves the owner this permission.
func (p permission) keptBy(mode string) bool {
	if bits, err := strconv.ParseUint(mode, 8, 32); err == nil {
		return bits&p.bit != 0
	}
	for clause := range strings.SplitSeq(mode, ",") {
		at := strings.IndexAny(clause, "-=")
		if at < 0 || at > 0 && !strings.ContainsAny(clause[:at], "ua") {
			continue
		}
		if named := strings.ContainsAny(clause[at:], p.letters); named == (clause[at] == '-') {
			return false
		}
	}
	return true
}
