package team

import (
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"

	"ringi/internal/item"
)

// A Mark describes a checkout's statement folder at the last sync. While the folder matches it, a sync reads no
// statement. File names are derived from content, so hashing the names is enough, except for refused files.
type Mark struct {
	Hash    string    `json:"look"`
	ModTime int64     `json:"touched"`
	Refused []Refusal `json:"refused,omitempty"`
}

// ModTime is when a file was last added to the statement folder or removed from it. It is the cheapest sign of a pull,
// but it can miss one.
func (c Checkout) ModTime() int64 {
	info, err := os.Stat(c.Path(""))
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}

// Hash combines the names of a checkout's statements with the content of the refused ones.
func (c Checkout) Hash(names []string, refused []Refusal) string {
	var sum uint64 // hashes are added up, so that their order does not matter
	add := func(s string) {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(s)) // cannot fail
		sum += hash.Sum64()
	}
	for _, name := range names {
		add(name)
	}
	for _, r := range refused {
		add(r.File + c.read(r.File) + c.read(r.File+SignatureSuffix))
	}
	return fmt.Sprintf("%d %x", len(names), sum)
}

func (s Store) markPath(id ID, c Checkout) string {
	return filepath.Join(s.dir, "marks", id.Short()+"-"+item.DigestOf(string(c)).Short()+".json")
}

// Mark returns the mark of the last sync. It is the zero Mark if there is none, or if it cannot be read.
func (s Store) Mark(id ID, c Checkout) Mark {
	if marks, _ := load[Mark](s.markPath(id, c)); len(marks) == 1 {
		return marks[0]
	}
	return Mark{}
}

// SetMark records that a checkout has been synced.
func (s Store) SetMark(id ID, c Checkout, m Mark) error { return save(s.markPath(id, c), []Mark{m}) }

// clearMarks forces a full sync of every checkout.
func (s Store) clearMarks() error { return os.RemoveAll(filepath.Join(s.dir, "marks")) }
