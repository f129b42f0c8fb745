package delivery

import (
	"strings"

	"ringi/internal/base/codec"
	"ringi/internal/base/diskhash"
)

// A large index takes long to build, and a decision changes little of it. So the index stays as it is, and a small
// annex beside it holds what has come since and names what has gone, until that is too much to carry on every event.
const (
	annexSuffix = ".annex"
	mostInAnnex = 100
	annexShare  = 20 // at most one change for this many documents
)

// catchUp brings an index that is behind its source up to date by an annex. It is false if that will not do.
func (s *shelf) catchUp() bool {
	edition := s.Get(editionKey)
	if !strings.HasPrefix(edition, formats) {
		return false
	}
	annex := &shelf{source: s.source, Table: &diskhash.Table{}}
	annex.index += annexSuffix
	stamp := s.stamp + edition
	annex.open()
	outdated := annex.Get(outdatedKey)
	if annex.Get(stampKey) != stamp { // as it is too if the read before met damage
		entries, few := s.changes(stamp)
		if !few {
			annex.close()
			return false
		}
		annex.fill(entries)
		outdated = entries[outdatedKey]
	}
	s.annex, s.outdated = annex, map[string]int{}
	for r := codec.Reader(outdated); r.More(); {
		id := r.Text()
		s.outdated[id] = r.Int()
	}
	return true
}

// changes is the entries of an annex. It is false if they would be too many, or if anything cannot be read.
func (s *shelf) changes(stamp string) (map[string]string, bool) {
	type version struct{ id, kind, digest string }
	versionOf := func(c card) version { return version{c.ID, string(c.Kind), c.Version} }
	unseen, count := map[version]int{}, 0
	s.cards(s.Get(cardsKey), func(c card) { unseen[versionOf(c)], count = count, count+1 })
	room := min(mostInAnnex, count/annexShare)
	added, err := s.load(func(c card) bool {
		if _, held := unseen[versionOf(c)]; held {
			delete(unseen, versionOf(c))
			return false
		}
		room--
		return room >= 0
	})
	if err != nil || s.Err() != nil || len(unseen) > room {
		return nil, false
	}
	var outdated codec.Writer
	for gone, doc := range unseen {
		outdated.Text(gone.id)
		outdated.Int(doc)
	}
	entries := entriesOf(added, stamp)
	entries[outdatedKey] = string(outdated)
	return entries, true
}
