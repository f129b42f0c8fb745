package delivery

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

// outerSource is the ledger of a project around the checkout. Its items are named like ../no-console, which keeps them
// apart from the checkout's own, and shows where their scopes start.
func outerSource(h home.Home, outer, checkout project.Project) source {
	src := ledgerSource(h, outer.Key)
	src.under, _ = outer.Rel(checkout.Root)
	up, load := checkout.WayUpTo(outer), src.load
	src.indexFile = indexPath(h, outer.Key) + "." + strconv.Itoa(strings.Count(up, "/"))
	src.load = func(wanted func(header) bool) ([]document, error) {
		documents, err := load(func(h header) bool {
			h.ID = up + h.ID
			return h.Kind.Traits().Delivery != item.ByHost && wanted(h)
		})
		for i := range documents {
			documents[i].ID = up + documents[i].ID
		}
		return documents, err
	}
	return src
}

// from is a place of the checkout as the source's scopes name it.
func (src source) from(at place) place {
	if src.under != "" {
		at.path = path.Join(src.under, at.path)
	}
	return at
}

// outerIndexFiles lists the indexes, and their deltas, that were made of a ledger for projects inside its own.
func outerIndexFiles(h home.Home, key project.Key) []string {
	names, _ := fs.Glob(os.DirFS(key.Dir(h)), filepath.Base(indexPath(h, key))+".[0-9]*") // the pattern is valid
	for i, name := range names {
		names[i] = filepath.Join(key.Dir(h), name)
	}
	return names
}
