package export

import (
	"errors"
	"path"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

// An Outdated file has the export of a text that is no longer in force.
type Outdated struct {
	Change         // replaces that text with the one in force, or removes it
	Client  string // whose file it is
	Refusal error  // why the change cannot be made, if it cannot
}

// A Scanner finds outdated texts in a project's exports. It leaves every other item alone, since an export may be a
// teammate's and hold items that nobody has approved here.
type Scanner struct {
	project project.Project
	store   approval.Store
	ledger  *approval.Ledger
	shared  string // the content of the shared file
}

// NewScanner reads the shared file. Make a new one after applying a change.
func NewScanner(p project.Project, store approval.Store, ledger *approval.Ledger) Scanner {
	shared, _ := readInside(p, sharedFile) // ringi exports into no file that it cannot read
	return Scanner{p, store, ledger, shared}
}

// Find lists the files that have an item's retired or replaced text.
func (s Scanner) Find(r *approval.Record) (found []Outdated) {
	if r.Kind.Traits().ExportLabel == "" || r.Previous() == nil {
		return nil
	}
	for _, c := range Clients() {
		name, old := sharedFile, s.shared
		if c.folder != "" {
			name = path.Join(c.folder, string(r.ID)+c.suffix)
			old, _ = readInside(s.project, name) // as for the shared file
		}
		body, exported := bodyOf(old)
		if !exported {
			continue
		}
		wanted, outdated := s.wanted(c, name, body, r)
		if !outdated {
			continue
		}
		if content, err := wanted.mergeInto(name, old, c.folder == ""); err != nil || content != old {
			found = append(found, Outdated{newChange(s.project, name, content), c.Name, err})
		}
	}
	return found
}

// wanted is what a file should hold, if its body has an earlier version of an item.
func (s Scanner) wanted(c Client, name, body string, r *approval.Record) (file, bool) {
	var current []item.Item
	if verified, err := s.store.Verify(s.ledger, r.ID); err == nil {
		current = append(current, verified.Item())
	} else if r.InForce() != nil {
		return file{}, false // its text is lost, which doctor reports
	}
	sections := sectionsOf(body)
	at := s.earlierSection(sections, r)
	if at >= 0 {
		current = c.lacking(s.project, current)
	}
	switch {
	case c.folder != "":
		return c.files(current)[name], at >= 0 || len(current) == 0
	case at < 0:
		return file{}, false
	case len(current) == 0:
		sections = slices.Delete(sections, at, at+1)
	default:
		sections[at] = section(current[0])
	}
	return file{body: strings.Join(sections, "\n")}, true
}

// earlierSection finds the section of a version that was once in force, or returns -1. Another release of ringi may
// have worded it differently, so the heading and the body are enough, unless it is also the section of an item in force.
func (s Scanner) earlierSection(sections []string, r *approval.Record) int {
	for _, v := range r.Versions {
		if !v.EverApproved || v == r.InForce() {
			continue
		}
		it, err := s.store.Item(r, v)
		if err != nil {
			continue
		}
		if at := slices.Index(sections, escapeMarkers(section(it))); at >= 0 {
			return at
		}
		at := slices.IndexFunc(sections, func(written string) bool { return resembles(written, it) })
		if at >= 0 && !s.resemblesOneInForce(sections[at]) {
			return at
		}
	}
	return -1
}

func resembles(written string, it item.Item) bool {
	return strings.HasPrefix(written, text.Visible(heading(it))+"\n") &&
		strings.Contains(written, escapeMarkers(text.Visible(strings.TrimSpace(it.Body))))
}

func (s Scanner) resemblesOneInForce(written string) bool {
	return slices.ContainsFunc(s.ledger.Records(), func(r *approval.Record) bool {
		verified, err := s.store.Verify(s.ledger, r.ID)
		return err == nil && resembles(written, verified.Item())
	})
}

// bodyOf returns the text between an export's markers.
func bodyOf(content string) (string, bool) {
	_, rest, opened := strings.Cut(text.Normalize(content), opening)
	_, rest, _ = strings.Cut(rest, notice)
	body, _, _ := strings.Cut(rest, closing)
	return body, opened
}

// sectionsOf divides a body at the headings of its items.
func sectionsOf(body string) (sections []string) {
	start, at := 0, 0
	for line := range strings.Lines(body) {
		label, _, _ := strings.Cut(line, ": ")
		isLabel := func(kind item.Kind) bool { return label == "## "+kind.Traits().ExportLabel }
		if strings.HasSuffix(body[start:at], "\n\n") && slices.ContainsFunc(item.Kinds(), isLabel) {
			sections, start = append(sections, body[start:at-1]), at
		}
		at += len(line)
	}
	return append(sections, body[start:])
}

// Update brings the exports of one item up to date, and lists the files that it changed.
func Update(p project.Project, store approval.Store, ledger *approval.Ledger, r *approval.Record) (changed []string, problems error) {
	if r.Previous() == nil {
		return nil, nil
	}
	for _, o := range NewScanner(p, store, ledger).Find(r) {
		err := o.Refusal
		if err == nil {
			err = o.Apply(p)
		}
		if problems = errors.Join(problems, err); err == nil {
			changed = append(changed, o.Path)
		}
	}
	return changed, problems
}
