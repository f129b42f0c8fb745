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

// page is one day's file, open for change. The lines that are not changed keep every byte.
type page struct {
	path    string
	header  string
	saved   []byte
	bom     string
	lines   []string // each with its own line end
	changed bool
}

func openPage(dir string, day workday.Day) (*page, error) {
	p := &page{path: filepath.Join(dir, fileName(day)), header: "# notes " + day.String()}
	var err error
	if p.saved, err = safefile.ReadIfExists(p.path); err != nil {
		return nil, err
	}
	// A line in UTF-8 would make a file in another encoding unreadable in either.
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

func (p *page) tags() (tags []Tag) {
	for _, s := range p.lines {
		if l, ok := parseLine(s); ok {
			tags = append(tags, l.tag)
		}
	}
	return tags
}

// find is a session's line and its number, or -1. A line that only quotes one is not it.
func (p *page) find(tag Tag) (line, int) {
	for i, s := range p.lines {
		if l, ok := parseLine(s); ok && l.plain && l.tag == tag {
			return l, i
		}
	}
	return line{tag: tag}, -1
}

// put rewrites a session's line in place, or adds it at the end.
func (p *page) put(l line) {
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

// drop takes requests off a session's line, and the line itself with the last of them.
func (p *page) drop(tag Tag, unwanted func(request string) bool) {
	l, i := p.find(tag)
	kept := slices.DeleteFunc(l.split(), unwanted)
	switch requests := strings.Join(kept, separator); {
	case i >= 0 && len(kept) == 0:
		p.lines, p.changed = slices.Delete(p.lines, i, i+1), true
	case requests != l.requests:
		l.requests = requests
		p.put(l)
	}
}

// save deletes a file of which only ringi's header is left.
func (p *page) save() error {
	if !p.changed {
		return nil
	}
	content := strings.Join(p.lines, "")
	if len(p.lines) == 0 || strings.TrimSpace(content) == p.header {
		return safefile.Remove(p.path)
	}
	content = p.bom + content
	// The usual change is to the last line alone. To write just that puts no other line at risk, and spares the wait for the disk.
	if from := len(content) - len(p.lines[len(p.lines)-1]); p.grewFrom(content, from) {
		return p.writeFrom(content, from)
	}
	return safefile.Write(p.path, text.EncodeLike(p.saved, content), safefile.Private)
}

// grewFrom reports whether the file is longer now, and as it was up to an offset. One in UTF-16 never is.
func (p *page) grewFrom(content string, from int) bool {
	return 0 < from && from <= len(p.saved) && len(p.saved) < len(content) && string(p.saved[:from]) == content[:from]
}

func (p *page) writeFrom(content string, from int) error {
	file, err := os.OpenFile(p.path, os.O_WRONLY, 0)
	if err != nil {
		return safefile.Unwritten(p.path, err)
	}
	if _, err = file.WriteAt([]byte(content[from:]), int64(from)); err != nil { // half a letter would make the file unreadable
		_, undoErr := file.WriteAt(p.saved[from:], int64(from))
		err = safefile.Unwritten(p.path, errors.Join(err, undoErr, file.Truncate(int64(len(p.saved)))))
	}
	return errors.Join(err, file.Close())
}
