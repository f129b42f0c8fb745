package notes

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"path/filepath"

	"ringi/internal/base/project"
)

// A digest stands for a text that the index must recognise but not hold.
type digest uint64

func digestOf(s string) digest {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(s)) // a hash never fails
	return digest(sum.Sum64())
}

// A place is a project, as the index knows it. A repository gets its id only with its first
// proposal, and its folder can move; so a place has both, and either one identifies it.
type place struct{ key, folder digest }

// placeOf gives the worktrees of a repository one place.
func placeOf(p project.Project) place {
	folder := cmp.Or(p.CommonDir, p.Root)
	if filepath.Base(folder) == ".git" {
		folder = filepath.Dir(folder)
	}
	return place{key: digestOf(string(p.Key)), folder: digestOf(folder)}
}

func (p place) is(other place) bool { return p.key == other.key || p.folder == other.folder }

// A row of a day's index says that ringi recorded one request. Each prompt reads
// every row of a week, so a row is numbers of eight bytes that need no parsing.
type row [rowSize]byte

// The fields of a row.
const (
	atSession = 8 * iota
	atPrompt  // the same in a fork's copy
	atWords
	atTime
	atKey
	atFolder
	atMarks
	rowSize
)

// The marks. Each row has the first, which zeros left by a crash lack.
const (
	markVersion1 digest = 1 << iota
	markHeadless
	markContinues
)

func (r *row) field(at int) digest  { return digest(binary.BigEndian.Uint64(r[at:])) }
func (r *row) has(mark digest) bool { return r.field(atMarks)&mark != 0 }
func (r *row) place() place         { return place{r.field(atKey), r.field(atFolder)} }

func appendRow(out []byte, a asking, where place) []byte {
	marks := markVersion1
	if a.Headless {
		marks |= markHeadless
	}
	if a.Continues {
		marks |= markContinues
	}
	for _, field := range [...]digest{digestOf(string(a.Session)), a.prompt, digestOf(a.Text), digest(a.Time.Unix()), where.key, where.folder, marks} {
		out = binary.BigEndian.AppendUint64(out, uint64(field))
	}
	return out
}
