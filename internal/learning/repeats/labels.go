package repeats

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const maxDomain = 60 // characters

// A Label is the model's judgement that some requests are one kind of work.
type Label struct {
	Domain   string
	Requests []string // quotes
}

// A labelSet stores the model's labels in one project, and its postponed offers. It holds no text of a request.
type labelSet struct {
	labels    map[requestID]string
	postponed map[string]Postponed // the offers still to make
}

func (w *Window) labelsPath() string {
	return filepath.Join(w.project.Keys()[0].Dir(w.home), "labels")
}

func readLabels(path string) labelSet {
	data, _ := safefile.ReadIfExists(path) // without it, the model judges again
	return parseLabels(data)
}

// parseLabels reads lines of "label DAY SUM DOMAIN", "kept TIME DOMAIN", "asked TIME DOMAIN" and
// "needs TIME DOMAIN<tab>TOOL", and passes over all others.
func parseLabels(data []byte) labelSet {
	b := labelSet{labels: make(map[requestID]string, bytes.Count(data, []byte("\n"))), postponed: map[string]Postponed{}}
	for line := range strings.Lines(string(data)) {
		line, whole := strings.CutSuffix(line, "\n")
		kind, line, _ := strings.Cut(line, " ")
		first, line, _ := strings.Cut(line, " ")
		number, err := strconv.ParseInt(first, 10, 64)
		switch {
		case err != nil || !whole:
		case kind == "kept" || kind == "asked" || kind == "needs":
			domain, tool, _ := strings.Cut(line, "\t")
			p := b.postponed[domain]
			p.at, p.Requested = number, p.Requested || kind == "asked"
			if tool != "" {
				p.Needs = append(p.Needs, tool)
			}
			b.postponed[domain] = p
		case kind == "label":
			second, domain, _ := strings.Cut(line, " ")
			if sum, err := strconv.ParseUint(second, 16, 64); err == nil {
				b.labels[requestID{day: int32(number), sum: sum}] = domain
			}
		}
	}
	return b
}

func (b labelSet) encode() []byte {
	var lines []string
	for id, domain := range b.labels {
		lines = append(lines, fmt.Sprintf("label %d %x %s\n", id.day, id.sum, domain))
	}
	for domain, p := range b.postponed {
		lines = append(lines, fmt.Sprintf("kept %d %s\n", p.at, domain))
		if p.Requested {
			lines = append(lines, fmt.Sprintf("asked %d %s\n", p.at, domain))
		}
		for _, tool := range p.Needs {
			lines = append(lines, fmt.Sprintf("needs %d %s\t%s\n", p.at, domain, text.VisibleLine(tool)))
		}
	}
	slices.Sort(lines)
	return []byte(strings.Join(lines, ""))
}

// domainKey makes one domain of "Stock count" and "stock  count".
func domainKey(domain string) string {
	return text.Clip(text.VisibleLine(strings.ToLower(domain)), maxDomain)
}

// SaveLabels remembers the domain of each request quoted. A quote of no request is passed over.
func (w *Window) SaveLabels(labels []Label) error {
	if len(labels) == 0 {
		return nil
	}
	folded := w.folded()
	return w.updateLabels(func(b *labelSet) {
		for _, label := range labels {
			for _, quote := range label.Requests {
				w.label(b, domainKey(label.Domain), w.quoted(folded, quote))
			}
		}
	})
}

func (w *Window) label(b *labelSet, domain string, members []int) {
	for _, i := range members {
		if domain != "" {
			b.labels[w.id(i)] = domain
		}
	}
}

// updateLabels also drops what has left the window.
func (w *Window) updateLabels(change func(*labelSet)) error {
	if err := w.home.Ensure(); err != nil {
		return err
	}
	return safefile.Update(w.labelsPath(), safefile.Private, func(old []byte) ([]byte, error) {
		w.saved = parseLabels(old)
		w.forgetOld(&w.saved)
		change(&w.saved)
		return w.saved.encode(), nil
	})
}

// forgetOld deletes the labels of days before the window. It cannot check each request, since another session's latest
// requests are not in the notes yet.
func (w *Window) forgetOld(b *labelSet) {
	maps.DeleteFunc(b.labels, func(id requestID, _ string) bool { return id.day < int32(w.since.DaysSinceEpoch()) })
	domains := slices.Collect(maps.Values(b.labels))
	maps.DeleteFunc(b.postponed, func(domain string, _ Postponed) bool { return !slices.Contains(domains, domain) })
}

// labelled is the requests of each domain, ascending.
func (w *Window) labelled() map[string][]int {
	domains := map[string][]int{}
	for i := range w.requests {
		if domain := w.domainOf(i); domain != "" {
			domains[domain] = append(domains[domain], i)
		}
	}
	return domains
}

func (w *Window) domainOf(i int) string {
	if len(w.saved.labels) == 0 {
		return ""
	}
	return w.saved.labels[w.id(i)]
}
