package notes

import (
	"errors"
	"iter"
	"os"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/workday"
)

const indexDir = "recorded"

// index has one row for each request that ringi recorded on a day, in that order.
type index struct {
	path string
	data []byte // whole rows only; a crash may have cut the last one short
}

func readIndex(h home.Home, day workday.Day) (index, error) {
	path := h.Path(indexDir, day.String())
	data, err := safefile.ReadIfExists(path)
	return index{path, data[:len(data)-len(data)%rowSize]}, err
}

func (ix index) rows() iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for rest := ix.data; len(rest) > 0; rest = rest[rowSize:] {
			if r := (*row)(rest); r.has(flagVersion1) && !yield(r) {
				return
			}
		}
	}
}

func (ix index) add(asked []promptRequest, where projectRef) error {
	var data []byte
	for _, a := range asked {
		data = appendRow(data, a, where)
	}
	file, err := os.OpenFile(ix.path, os.O_WRONLY|os.O_CREATE, safefile.Private)
	if err != nil {
		return safefile.WriteError(ix.path, err)
	}
	_, err = file.WriteAt(data, int64(len(ix.data)))
	return errors.Join(err, file.Close())
}

// sessions groups rows by the digest of their session's tag.
type sessions map[digest][]*row

func (all sessions) of(tag Tag) []*row { return all[digestOf(string(tag))] }

func (ix index) sessions() sessions {
	all := sessions{}
	for r := range ix.rows() {
		all[r.field(atSession)] = append(all[r.field(atSession)], r)
	}
	return all
}

// matchRows returns the row of each request on a line. The row is nil for a request that someone else wrote or changed.
func matchRows(requests []string, rows []*row) []*row {
	same := 0
	for same < min(len(requests), len(rows)) && rows[same].field(atWords) == digestOf(requests[same]) {
		same++
	}
	if same == len(requests) {
		return rows[:same]
	}
	unpaired := map[digest][]*row{}
	for _, r := range rows[same:] {
		unpaired[r.field(atWords)] = append(unpaired[r.field(atWords)], r)
	}
	paired := make([]*row, len(requests))
	for i := copy(paired, rows[:same]); i < len(requests); i++ {
		words := digestOf(requests[i])
		if queue := unpaired[words]; len(queue) > 0 {
			paired[i], unpaired[words] = queue[0], queue[1:]
		}
	}
	return paired
}

// locked runs change while no other process changes the notes or the index.
func locked(h home.Home, change func() error) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.Locked(h.Path(indexDir, ".lock"), change)
}
