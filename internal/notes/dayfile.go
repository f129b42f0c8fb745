package notes

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
)

// dayFile is one day's notes file, loaded for editing. Unchanged lines keep every byte.
type dayFile struct {
	path    string
	header  string
	saved   []byte
	bom     string
	lines   []string // each with its own line end
	changed bool
}

func openDayFile(dir string, day workday.Day) (*dayFile, error) {
	p := &dayFile{path: filepath.Join(dir, fileName(day)), header: "# notes " + day.String()}
	var err error
	if p.saved, err = safefile.ReadIfExists(p.path); err != nil {
		return nil, err
	}
	// Adding UTF-8 to a file in another encoding would make it unreadable in both.
	if _, err := text.Decode(p.path, p.saved); err != nil {
		return nil, err
	}
	content := text.FromUTF16(p.saved)
	if !bytes.Equal(text.EncodeLike(p.saved, content), p.saved) {
		return nil, &lang.FileError{
			File:    p.path,
			Problem: lang.Msg("this UTF-16 text is damaged"),
			Hint:    lang.Msg("save the file again as UTF-8"),
		}
	}
	body := strings.TrimLeft(content, text.BOM)
	p.bom, p.lines = content[:len(content)-len(body)], text.Lines(body)
	return p, nil
}

func (p *dayFile) tags() (tags []Tag) {
	for _, s := range p.lines {
		if l, ok := parseLine(s); ok {
			tags = append(tags, l.tag)
		}
	}
	return tags
}

// find returns a session's line and its index, or -1. It skips lines that only quote that line.
func (p *dayFile) find(tag Tag) (line, int) {
	for i, s := range p.lines {
		if l, ok := parseLine(s); ok && l.plain && l.tag == tag {
			return l, i
		}
	}
	return line{tag: tag}, -1
}

// put rewrites a session's line in place, or adds it at the end.
func (p *dayFile) put(l line) {
	p.changed = true
	if _, i := p.find(l.tag); i >= 0 {
		p.lines[i] = l.String() + text.LineEnd(p.lines[i])
		return
	}
	end := "\n"
	if len(p.lines) == 0 {
		p.lines = []string{p.header}
	} else if first := text.LineEnd(p.lines[0]); first != "" {
		end = first
	}
	if last := &p.lines[len(p.lines)-1]; text.LineEnd(*last) == "" {
		*last += end
	}
	p.lines = append(p.lines, l.String()+end)
}

// A requestFilter selects requests on a line. A request is recorded if it is just as ringi wrote it.
type requestFilter func(request string, recorded bool) bool

// drop removes requests from a session's line, and removes the line if none is left.
func (p *dayFile) drop(tag Tag, rows []*row, unwanted requestFilter) {
	l, i := p.find(tag)
	var kept []string
	all := l.split()
	for at, r := range matchRows(all, rows) {
		if !unwanted(all[at], r != nil) {
			kept = append(kept, all[at])
		}
	}
	switch requests := strings.Join(kept, separator); {
	case i >= 0 && len(kept) == 0:
		p.lines, p.changed = slices.Delete(p.lines, i, i+1), true
	case requests != l.requests:
		l.requests = requests
		p.put(l)
	}
}

// save writes the changes. It deletes the file if only ringi's header is left.
func (p *dayFile) save() error {
	if !p.changed {
		return nil
	}
	content := strings.Join(p.lines, "")
	if len(p.lines) == 0 || strings.TrimSpace(content) == p.header {
		return safefile.Remove(p.path)
	}
	content = p.bom + content
	// Usually only the last line grew. Writing it in place risks no other line, and needs no sync.
	if from := len(content) - len(p.lines[len(p.lines)-1]); p.grewFrom(content, from) {
		return p.writeFrom(content, from)
	}
	return safefile.Write(p.path, text.EncodeLike(p.saved, content), safefile.Private)
}

// grewFrom reports whether content is longer than the saved file and equal to it up to an offset. It is false for UTF-16.
func (p *dayFile) grewFrom(content string, from int) bool {
	return 0 < from && from <= len(p.saved) && len(p.saved) < len(content) && string(p.saved[:from]) == content[:from]
}

func (p *dayFile) writeFrom(content string, from int) error {
	file, err := os.OpenFile(p.path, os.O_WRONLY, 0)
	if err != nil {
		return safefile.WriteError(p.path, err)
	}
	if _, err = file.WriteAt([]byte(content[from:]), int64(from)); err != nil { // undo it, since half a character would make the file unreadable
		_, undoErr := file.WriteAt(p.saved[from:], int64(from))
		err = safefile.WriteError(p.path, errors.Join(err, undoErr, file.Truncate(int64(len(p.saved)))))
	}
	return errors.Join(err, file.Close())
}
