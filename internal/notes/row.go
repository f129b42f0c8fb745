package notes

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"path/filepath"
	"slices"

	"ringi/internal/base/project"
)

// A digest lets the index recognise a text without storing it.
type digest uint64

func digestOf(s string) digest {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(s)) // a hash never fails
	return digest(sum.Sum64())
}

// A projectRef identifies a project in the index. A project gets its id only with its
// first proposal, and its folder can move, so both are stored and either one may match.
type projectRef struct{ key, folder digest }

// refOf gives all worktrees of a repository the same value.
func refOf(p project.Project) projectRef {
	folder := cmp.Or(p.CommonDir, p.Root)
	if filepath.Base(folder) == ".git" {
		folder = filepath.Dir(folder)
	}
	return projectRef{key: digestOf(string(p.Key)), folder: digestOf(folder)}
}

// refToStore has the folder's origin in place of a key that depends on its path, so that the notes follow a move.
func refToStore(p project.Project) projectRef {
	ref := refOf(p)
	if !p.HasID() {
		ref.key = originOf(p)
	}
	return ref
}

func originOf(p project.Project) digest { return digestOf(cmp.Or(p.Origin(), string(p.Key))) }

func (p projectRef) is(other projectRef) bool { return p.key == other.key || p.folder == other.folder }

// A row of a day's index says that ringi recorded one request. Each prompt reads
// every row of a week, so its fields are eight-byte numbers that need no parsing.
type row [rowSize]byte

// The fields of a row.
const (
	atSession = 8 * iota
	atPrompt  // the same in a fork's copy
	atWords
	atTime
	atKey
	atFolder
	atFlags
	rowSize
)

// The flags of a row. The first is always set, which tells a row from the zeros that a crash may leave.
const (
	flagVersion1 digest = 1 << iota
	flagHeadless
	flagContinues
)

func (r *row) field(at int) digest    { return digest(binary.BigEndian.Uint64(r[at:])) }
func (r *row) has(flag digest) bool   { return r.field(atFlags)&flag != 0 }
func (r *row) projectRef() projectRef { return projectRef{r.field(atKey), r.field(atFolder)} }

func appendRow(out []byte, a promptRequest, where projectRef) []byte {
	flags := flagVersion1
	if a.Headless {
		flags |= flagHeadless
	}
	if a.Continues {
		flags |= flagContinues
	}
	for _, field := range [...]digest{digestOf(string(a.Session)), a.prompt, digestOf(a.Text), digest(a.Time.Unix()), where.key, where.folder, flags} {
		out = binary.BigEndian.AppendUint64(out, uint64(field))
	}
	return out
}

// wasMadeIn reports whether the request was made in a folder while a project was there. It finds those from before the project had its id.
func (r *row) wasMadeIn(visits []project.Visit) bool {
	return slices.ContainsFunc(visits, func(v project.Visit) bool {
		return r.field(atFolder) == digestOf(v.Folder) && int64(r.field(atTime)) <= v.Until.Unix()
	})
}
