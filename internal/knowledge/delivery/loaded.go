package delivery

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// A quotation is the body of an item that was taken from instruction files, which the client may load by itself.
type quotation struct {
	text string // "" if the item has no source
	// rest is what the item requires. The files do not say how to meet that so that it counts, whereas the guard
	// explains a prohibition in time.
	rest string
}

func quotationOf(it item.Item) quotation {
	if len(it.Source) == 0 {
		return quotation{}
	}
	required := item.Item{}
	for _, c := range it.Constraints {
		if c.Kind.IsRequirement() {
			c.Instead = ""
			required.Constraints = append(required.Constraints, c)
		}
	}
	return quotation{it.Body, Wording(required)}
}

// loadedFiles are the instruction files that the client has put into one context. Nothing is read until it is needed.
type loadedFiles struct {
	loader  host.Loader // nil if ringi does not know which they are
	to      host.Recipient
	sources evidence.Sources
	files   []string
	unasked []string // files that the agent read, whose instruction files are not in files yet
	started bool
}

// loadedFiles takes the files that the agent read before this event, from the project's root.
func (e event) loadedFiles(readEarlier []string) *loadedFiles {
	l := &loadedFiles{to: e.Recipient(), sources: evidence.SourcesIn(e.checkout, nil)}
	l.loader, _ = e.Client().(host.Loader)
	for _, path := range readEarlier[max(0, len(readEarlier)-mostRevisited):] {
		l.unasked = append(l.unasked, filepath.Join(e.checkout.Root, filepath.FromSlash(path)))
	}
	if e.readsFile() {
		l.unasked = append(l.unasked, e.Tool.Shows.Path)
	}
	return l
}

// readsFile reports whether the event is a read with the client's own tool, which also loads the file's instructions.
func (e event) readsFile() bool { return e.Name == host.PostToolUse && e.Tool.Shows.Path != "" }

// hold reports whether one of them has a text: its source does, and so does an export of it.
func (l *loadedFiles) hold(text string) bool {
	if l.loader == nil {
		return false
	}
	if !l.started {
		l.started = true
		l.add(l.loader.LoadedAtStart(l.to))
	}
	quoted := evidence.WordingOf(text)
	holds := func(file string) bool { return l.sources.Wording(file).Holds(quoted) }
	for tried := 0; !slices.ContainsFunc(l.files[tried:], holds); {
		latest := len(l.unasked) - 1
		if latest < 0 {
			return false
		}
		tried = len(l.files)
		l.add(l.loader.LoadedWith(l.to, l.unasked[latest]))
		l.unasked = l.unasked[:latest]
	}
	return true
}

func (l *loadedFiles) add(files []string) {
	for _, file := range files {
		if !slices.Contains(l.files, file) {
			l.files = append(l.files, file)
		}
	}
}

// withoutQuotation is the document for an agent that has read its source. Its body is "" if nothing is left to say.
func (d document) withoutQuotation(loaded *loadedFiles) document {
	if d.body = d.quoted.rest; loaded.hold(d.body) {
		d.body = ""
	}
	if strings.Contains(d.quoted.text, strings.TrimRight(d.title, ".。")) {
		d.title = ""
	}
	return d
}
