package delivery

import (
	"slices"
	"strings"
	"sync"

	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// A quotation is the body of an item that was taken from instruction files, which the client may load by itself.
type quotation struct {
	source []string
	text   string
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
	return quotation{it.Source, it.Body, Wording(required)}
}

// loadedByClient returns a test of whether the client has put a quotation before the agent, in one of its sources.
// It reads no file until it is given a quotation.
func (e event) loadedByClient() func(quotation) bool {
	loader, knows := e.Client().(host.Loader)
	loaded := sync.OnceValue(func() []string {
		files := loader.LoadedAtStart(e.StartDir())
		if read := e.Tool.Shows.Path; read != "" && e.Name == host.PostToolUse {
			files = append(files, loader.LoadedWith(e.StartDir(), read)...)
		}
		for i, file := range files {
			files[i] = project.Resolve(file)
		}
		return files
	})
	sources := evidence.SourcesIn(e.checkout, nil)
	return func(q quotation) bool {
		return knows && slices.ContainsFunc(sources.Holding(q.source, q.text), func(file string) bool { return slices.Contains(loaded(), file) })
	}
}

// withoutQuotation is the document for an agent that has read its source. Its body is "" if nothing is left to say.
func (d document) withoutQuotation() document {
	if d.body = d.quoted.rest; strings.Contains(d.quoted.text, strings.TrimRight(d.title, ".。")) {
		d.title = ""
	}
	return d
}
