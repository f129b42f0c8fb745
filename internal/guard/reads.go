package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// MatchReads objects to reading a file at a forbidden place, in the project or outside it.
func (m *matcher) MatchReads() {
	if m.part.on != rule.OnTool {
		return
	}
	reads := func(f toolcall.File) bool { return f.Act == rule.Read && !f.Unshown }
	for n := 0; n < m.table.Len() && slices.ContainsFunc(m.part.call.Files, reads); n++ {
		c, _ := m.load(n)
		places, excepted := anchor(m.evaluation, m.rootOf(n), c.Places), anchor(m.evaluation, m.rootOf(n), c.Unless)
		for _, f := range m.part.call.Files {
			if !reads(f) {
				continue
			}
			if file, found := m.readAmong(places, excepted, f); found {
				m.object(n, Objection{Program: m.part.call.Name, Match: file, breach: readBreach})
			} else {
				m.note(n, lang.Msg("no match"))
			}
		}
	}
}

func readBreach(o Objection) lang.Message { return lang.Msg("reads %s", o.quoted()) }

// readAmong returns the path by which a read reaches one of the places.
func (m *matcher) readAmong(places, excepted []anchoredPlace, f toolcall.File) (string, bool) {
	isForbidden := func(file string) bool {
		l := m.locate(file)
		names := func(p anchoredPlace) bool {
			return !p.foldersOnly && p.matches(l) || p.foldersOnly && p.holdsFile(l)
		}
		return slices.ContainsFunc(places, names) && !slices.ContainsFunc(excepted, names)
	}
	for _, file := range slices.Compact([]string{f.Path, f.Named}) {
		if file == "" {
			continue
		}
		if !f.Folder && isForbidden(file) || f.Folder && m.isFolderOf(places, m.locate(file)) {
			return file, true
		}
		// A search of a wider folder counts only if it singles such files out.
		for _, pick := range f.Picks {
			picked := filepath.Join(file, strings.Trim(path.Base(pick), "*"))
			if f.Folder && !strings.HasPrefix(pick, "!") && picked != file && isForbidden(picked) {
				return picked, true
			}
		}
	}
	return "", false
}

// holdsFile reports whether a file lies in a folder that the place names.
func (p anchoredPlace) holdsFile(l location) bool {
	p.glob = path.Join(p.glob, "**")
	return p.matches(l)
}

// isFolderOf reports whether a folder is where a place's files are kept, such as ~/.aws for ~/.aws/credentials.
// The home, the project's root and a folder such as /etc hold too much else to count.
func (m *matcher) isFolderOf(places []anchoredPlace, folder location) bool {
	return slices.ContainsFunc(places, func(p anchoredPlace) bool {
		if p.foldersOnly {
			return p.holdsFile(folder)
		}
		kept := p.fixedNames()
		if !rule.HasWildcard(p.glob) && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		return len(kept) > max(len(p.start.names), 1) && p.onDriveOf(folder) && slices.Equal(kept, folder.names)
	})
}
