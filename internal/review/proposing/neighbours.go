package proposing

import (
	"cmp"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/knowledge/search"
	"ringi/internal/review"
)

const mostNamed = 3

// Neighbours are the items that a new one might repeat: those in force, and those that wait.
type Neighbours struct {
	filed []review.Record
	index search.Index
}

// NeighboursAt indexes the items that apply in the workspace's project. It only
// informs a proposal, so it leaves out whatever cannot be read.
func NeighboursAt(workspace *review.Workspace) Neighbours {
	var n Neighbours
	var docs []search.Document
	both := &review.Workspace{Home: workspace.Home, Project: workspace.Project}
	all, _ := both.All()
	for _, f := range all {
		if v := cmp.Or(f.InForce(), f.Pending()); v != nil {
			if it, err := both.Read(f, v); err == nil {
				n.filed, docs = append(n.filed, f), append(docs, documentOf(it))
			}
		}
	}
	n.index = search.New(docs)
	return n
}

func documentOf(it item.Item) search.Document {
	doc := search.Document{Body: it.Description + "\n" + it.Body}
	if it.Title != string(it.ID) {
		doc.Title = it.Title
	}
	return doc
}

// Repeats is the near-duplicates of an item, closest first.
func (n Neighbours) Repeats(it item.Item) (repeated Duplicates) {
	for _, hit := range n.index.Similar(documentOf(it)) {
		if f := n.filed[hit.Doc]; f.ID != it.ID && len(repeated) < mostNamed {
			repeated = append(repeated, f)
		}
	}
	return repeated
}

// Duplicates are items that say nearly what a proposal says.
type Duplicates []review.Record

// In points them out, or is "". It gives ids only, since some are not approved.
func (d Duplicates) In(l lang.Language) string {
	if len(d) == 0 {
		return ""
	}
	names := make([]string, len(d))
	for i, f := range d {
		names[i] = l.Sprintf("%s (%s)", f.ID, cmp.Or(f.InForce(), f.Pending()).State)
	}
	return l.Sprintf("It is a near-duplicate of %s. If they say one thing, update that instead.", strings.Join(names, ", "))
}
