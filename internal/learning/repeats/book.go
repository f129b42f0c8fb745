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

// book is what the model has judged in one project. It holds no request's words.
type book struct {
	labels map[requestID]string
	kept   map[string]int64 // the offers still to make, and when each was put off
}

func (w *Window) bookPath() string {
	return filepath.Join(w.project.Keys()[0].Dir(w.home), "labels")
}

func readBook(path string) book {
	data, _ := safefile.ReadIfExists(path) // without it, the model judges again
	return parseBook(data)
}

// parseBook reads lines of "label DAY SUM DOMAIN" and "kept TIME DOMAIN", and passes over all others.
func parseBook(data []byte) book {
	b := book{labels: make(map[requestID]string, bytes.Count(data, []byte("\n"))), kept: map[string]int64{}}
	for line := range strings.Lines(string(data)) {
		line, whole := strings.CutSuffix(line, "\n")
		kind, line, _ := strings.Cut(line, " ")
		first, line, _ := strings.Cut(line, " ")
		number, err := strconv.ParseInt(first, 10, 64)
		switch {
		case err != nil || !whole:
		case kind == "kept":
			b.kept[line] = number
		case kind == "label":
			second, domain, _ := strings.Cut(line, " ")
			if sum, err := strconv.ParseUint(second, 16, 64); err == nil {
				b.labels[requestID{day: int32(number), sum: sum}] = domain
			}
		}
	}
	return b
}

func (b book) encode() []byte {
	var lines []string
	for id, domain := range b.labels {
		lines = append(lines, fmt.Sprintf("label %d %x %s\n", id.day, id.sum, domain))
	}
	for domain, at := range b.kept {
		lines = append(lines, fmt.Sprintf("kept %d %s\n", at, domain))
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
	return w.updateBook(func(b *book) {
		for _, label := range labels {
			for _, quote := range label.Requests {
				w.label(b, domainKey(label.Domain), w.quoted(folded, quote))
			}
		}
	})
}

func (w *Window) label(b *book, domain string, members []int) {
	for _, i := range members {
		if domain != "" {
			b.labels[w.id(i)] = domain
		}
	}
}

// updateBook also drops what has left the window.
func (w *Window) updateBook(change func(*book)) error {
	if err := w.home.Ensure(); err != nil {
		return err
	}
	return safefile.Update(w.bookPath(), safefile.Private, func(old []byte) ([]byte, error) {
		w.book = parseBook(old)
		w.forgetOld(&w.book)
		change(&w.book)
		return w.book.encode(), nil
	})
}

// forgetOld goes by day, since another session's latest requests are in its window only.
func (w *Window) forgetOld(b *book) {
	maps.DeleteFunc(b.labels, func(id requestID, _ string) bool { return id.day < int32(w.since.DaysSinceEpoch()) })
	domains := slices.Collect(maps.Values(b.labels))
	maps.DeleteFunc(b.kept, func(domain string, _ int64) bool { return !slices.Contains(domains, domain) })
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
	if len(w.book.labels) == 0 {
		return ""
	}
	return w.book.labels[w.id(i)]
}
