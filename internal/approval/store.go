package approval

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

// typicalLineSize is used to estimate the number of lines in a ledger from its size in bytes.
const typicalLineSize = 256

// A Store is one ledger on disk, with the texts of its versions.
type Store struct {
	home home.Home
	key  project.Key
}

// Open returns the store of a project, or the personal one. It does not touch the disk.
func Open(h home.Home, key project.Key) Store { return Store{h, key} }

func (s Store) path() string { return s.key.Ledger(s.home) }

func (s Store) locked(work func() error) error {
	return safefile.Locked(filepath.Join(s.key.Dir(s.home), "ledger.lock"), work)
}

// Load reads the ledger. A ledger that does not exist is empty.
func (s Store) Load() (*Ledger, error) {
	c, err := s.read()
	if err != nil {
		c, err = s.read() // Load takes no lock, so a concurrent write can look like damage
	}
	if err != nil {
		return nil, err
	}
	return s.fold(c.entries), nil
}

// fold applies the entries, with each agent's folder as it is after any move or copy of the project.
func (s Store) fold(entries []Entry) *Ledger {
	location := sync.OnceValue(func() project.Location { return s.key.Location(s.home) })
	for i := range entries {
		if e := &entries[i]; e.Place != "" {
			e.Place = location().Follow(e.Place, e.Time)
		}
	}
	return fold(entries, s.key.IsRevision())
}

// contents is what an undamaged ledger file holds.
type contents struct {
	entries   []Entry
	committed []byte // the file up to the end of the last complete write
	size      int    // of the whole file; larger than committed after an interrupted write
}

// A damageError says that the ledger is not as it was written.
type damageError struct{ *lang.FileError }

// read parses the ledger's file. A damaged line is an error and is never skipped, since it may have been an approval
// or a retirement.
func (s Store) read() (contents, error) {
	// A writer updates the copy last. Checking it first means that it is never newer than the data read below.
	copied, copyErr := os.Stat(safefile.CopyOf(s.path()))
	data, err := safefile.ReadIfExists(s.path())
	if err != nil {
		return contents{}, err
	}
	c := contents{size: len(data), entries: make([]Entry, 0, len(data)/typicalLineSize)}
	whole, written, length := 0, 0, 0
	for r := range parseLines(data) {
		if !r.intact && !r.ended {
			break
		}
		if !r.valid() || r.Serial != len(c.entries)+1 {
			return contents{}, s.problemAt(r)
		}
		c.entries, length = append(c.entries, r.Entry), length+len(r.content)+1
		if !r.More {
			whole, written, c.committed = len(c.entries), length, data[:r.end]
		}
	}
	c.entries = c.entries[:whole]
	if copyErr == nil && copied.Size() > int64(written) {
		if second := s.indexCopy(); second.last > whole && indexLines(c.committed).agreesWith(second) {
			return contents{}, s.damage(0, lang.Msg("the ledger has lost the last %d of its %d entries", second.last-whole, second.last))
		}
	}
	return c, nil
}

func (s Store) problemAt(r parsedLine) error {
	switch {
	case r.intact && r.Format > Format:
		return &lang.FileError{
			File: s.path(), Line: r.number,
			Problem: lang.Msg("a newer ringi wrote this line (format %d)", r.Format),
			Hint:    lang.Msg("upgrade ringi"),
		}
	case r.valid():
		return s.damage(r.number, lang.Msg("a line of the ledger is missing or out of place here"))
	}
	return s.damage(r.number, lang.Msg("this line of the ledger is damaged"))
}

func (s Store) damage(number int, problem lang.Message) error {
	return damageError{&lang.FileError{
		File: s.path(), Line: number, Problem: problem,
		Hint: lang.Msg("run %s doctor, which repairs it", s.home.Command()),
	}}
}

func (s Store) changedMeanwhile() error {
	return lang.Errorf("%s has changed meanwhile, so nothing was written", s.path()).WithHint("try again")
}

// append writes entries, and returns once they are on disk. Either all of them count, or none does.
func (s Store) append(entries []Entry, c contents) (err error) {
	data := slices.Clip(c.committed)
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data, '\n')
	}
	for i, e := range entries {
		if data, err = (line{e, len(c.entries) + i + 1, i+1 < len(entries)}).appendTo(data); err != nil {
			return err
		}
	}
	if len(data) > safefile.MaxSize-reserve(entries) {
		return &lang.FileError{
			File:    s.path(),
			Problem: lang.Msg("the ledger is full, at %d MB", safefile.MaxSize>>20),
			Hint:    lang.Msg("move its folder out of the home, and approve the project's files again"),
		}
	}
	file, err := os.OpenFile(s.path(), os.O_CREATE|os.O_WRONLY, safefile.Private)
	if err != nil {
		return safefile.WriteError(s.path(), err)
	}
	defer file.Close() // Sync has already reported any write error
	// If someone deletes the lock file, a second writer can get in. Do not overwrite its lines.
	if info, err := file.Stat(); err != nil || info.Size() != int64(c.size) {
		return errors.Join(err, s.changedMeanwhile())
	}
	if err := writeTail(file, data, c); err != nil {
		return safefile.WriteError(s.path(), err)
	}
	if len(c.committed) == 0 {
		safefile.SyncFolder(s.key.Dir(s.home))
		safefile.SyncFolder(filepath.Dir(s.key.Dir(s.home)))
	}
	_ = safefile.KeepCopy(s.path(), normalize(data)) // the entries are safe without the copy, and the next write updates it
	return nil
}

// reserve is the space that must stay free after these entries. Only decisions may use it, so that a ledger full of
// proposals cannot prevent a person from deciding.
func reserve(entries []Entry) int {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Act.Decides() }) {
		return 0
	}
	return 4 << 20
}

// writeTail writes the part of data that comes after the committed part of the file.
func writeTail(file *os.File, data []byte, c contents) (err error) {
	from := int64(len(c.committed))
	if c.size > len(c.committed) {
		err = file.Truncate(from)
	}
	if err == nil {
		_, err = file.WriteAt(data[from:], from)
	}
	if err = cmp.Or(err, file.Sync()); err != nil {
		_ = file.Truncate(from) // a decision that is reported as failed must not take effect
	}
	return err
}
