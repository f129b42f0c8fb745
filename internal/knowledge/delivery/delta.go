package delivery

import (
	"strings"

	"ringi/internal/base/codec"
	"ringi/internal/base/diskhash"
)

// A large index is slow to build, and a decision changes little of it. So the index is left as it is, and a small second
// index, the delta, lists what was added and removed since. When the delta grows too large, the whole index is rebuilt.
const (
	deltaSuffix        = ".annex"
	maxDeltaChanges    = 100
	documentsPerChange = 20 // at most one change for this many documents
)

// applyDelta brings an outdated index up to date with a delta. It is false if the index must be rebuilt instead.
func (ix *index) applyDelta() bool {
	contentDigest := ix.Get(contentDigestKey)
	if !strings.HasPrefix(contentDigest, formats) {
		return false
	}
	delta := &index{source: ix.source, Table: &diskhash.Table{}}
	delta.indexFile += deltaSuffix
	stamp := ix.stamp + contentDigest
	delta.open()
	outdated := delta.Get(outdatedKey)
	if delta.Get(stampKey) != stamp { // a damaged delta has no stamp either
		entries, few := ix.changes(stamp)
		if !few {
			delta.close()
			return false
		}
		delta.fill(entries)
		outdated = entries[outdatedKey]
	}
	ix.delta, ix.outdated = delta, map[string]int{}
	for r := codec.Reader(outdated); r.More(); {
		id := r.Text()
		ix.outdated[id] = r.Int()
		ix.outdatedSize += r.Int()
	}
	return true
}

// changes builds the entries of a delta. It is false if too much has changed, or if anything cannot be read.
func (ix *index) changes(stamp string) (map[string]string, bool) {
	type version struct{ id, kind, digest string }
	versionOf := func(h header) version { return version{h.ID, string(h.Kind), h.Version} }
	type stored struct{ number, generalSize int }
	unseen, count := map[version]stored{}, 0
	ix.headers(ix.Get(headersKey), func(h header) {
		if h.Route != general {
			h.Size = 0
		}
		unseen[versionOf(h)], count = stored{count, h.Size}, count+1
	})
	room := min(maxDeltaChanges, count/documentsPerChange)
	added, err := ix.load(func(h header) bool {
		if _, held := unseen[versionOf(h)]; held {
			delete(unseen, versionOf(h))
			return false
		}
		room--
		return room >= 0
	})
	if err != nil || ix.Err() != nil || len(unseen) > room {
		return nil, false
	}
	var outdated codec.Writer
	for gone, doc := range unseen {
		outdated.Text(gone.id)
		outdated.Int(doc.number)
		outdated.Int(doc.generalSize)
	}
	entries := entriesOf(added, stamp)
	entries[outdatedKey] = string(outdated)
	return entries, true
}
