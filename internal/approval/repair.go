package approval

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

// A Salvage is all that can still be read of a damaged ledger, in it and in its copy.
type Salvage struct {
	Damage  *lang.FileError
	Missing int      // entries that are in neither file
	Unread  []Unread // lines that may have held something which the salvage lacks
	Ledger  *Ledger  // what the salvage adds up to

	lines   []line
	damaged []byte
}

// An Unread is a damaged line of the ledger's file.
type Unread struct {
	Number int
	Text   string
}

// Whole reports whether the salvage lacks nothing.
func (s *Salvage) Whole() bool { return s.Missing == 0 && len(s.Unread) == 0 }

// Inspect is nil for a ledger that is sound, whose copy it then brings up to date.
func (s Store) Inspect() (found *Salvage, err error) {
	if !safefile.Exists(s.path()) && !safefile.Exists(safefile.CopyOf(s.path())) {
		return nil, nil
	}
	err = s.locked(func() error {
		c, err := s.read()
		damage, ok := errors.AsType[damageError](err)
		if err == nil {
			_ = safefile.KeepCopy(s.path(), tidy(c.sound)) // a home that takes no writes is reported apart
		}
		if ok {
			found, err = s.salvage(damage)
		}
		return err
	})
	return found, err
}

// Restore replaces a damaged ledger with its salvage, and returns where the damaged file is kept.
// What a salvage lacks may be an approval or a retirement, so only a person can accept one that is not whole.
func (s Store) Restore(salvage *Salvage, by Actor) (keptAs string, err error) {
	if !salvage.Whole() && !by.CanDecide() {
		return "", lang.Errorf("only a person decides")
	}
	var data []byte
	for i, l := range salvage.lines {
		l.Serial, l.More = i+1, l.More && i+1 < len(salvage.lines)
		if data, err = l.appendTo(data); err != nil {
			return "", err
		}
	}
	err = s.locked(func() error {
		now, err := safefile.ReadIfExists(s.path())
		if err != nil || !bytes.Equal(now, salvage.damaged) {
			return errors.Join(err, s.changedMeanwhile())
		}
		if len(now) > 0 {
			keptAs = s.unusedName()
			if err := safefile.Write(keptAs, now, safefile.Private); err != nil {
				return err
			}
		}
		if err := safefile.Write(s.path(), data, safefile.Private); err != nil {
			return err
		}
		return safefile.KeepCopy(s.path(), data)
	})
	return keptAs, err
}

func (s Store) unusedName() string {
	for n := 1; ; n++ {
		if name := fmt.Sprintf("%s.damaged-%d", s.path(), n); !safefile.Exists(name) {
			return name
		}
	}
}

func (s Store) salvage(damage damageError) (*Salvage, error) {
	data, err := safefile.ReadIfExists(s.path())
	if err != nil {
		return nil, err
	}
	own, copied := sift(data), s.siftCopy()
	if newer := own.newer; newer != nil {
		return nil, s.problemAt(*newer)
	}
	all := maps.Clone(own.sound)
	if own.agreesWith(copied) {
		maps.Copy(all, copied.sound)
	}
	serials := slices.Sorted(maps.Keys(all))
	// The last write holds in part only if its other lines were there once.
	for len(own.tail()) == 0 && len(serials) > 0 {
		last := serials[len(serials)-1]
		if !all[last].More || last <= copied.last {
			break
		}
		serials = serials[:len(serials)-1]
	}

	found := &Salvage{Damage: damage.FileError, Ledger: Fold(nil), damaged: data}
	previous, supplied := 0, 0
	for _, serial := range serials {
		found.Missing += serial - previous - 1
		found.add(all[serial].line)
		if previous = serial; serial > own.last {
			supplied += len(all[serial].content) + 1
		}
	}
	if all[previous].More {
		found.Missing++
	}
	// With no serial missing, only a rival for one, or what follows the last, can have held anything more.
	suspects := own.rivals
	switch {
	case found.Missing > 0:
		suspects = slices.Concat(own.rivals, own.broken)
	case size(own.tail()) > supplied+min(supplied, usualLine/2): // too long for what the copy has given
		suspects = slices.Concat(own.rivals, own.tail())
	}
	for _, r := range suspects {
		found.Unread = append(found.Unread, Unread{r.number, string(r.content)})
	}
	return found, nil
}

// add keeps a decision in effect although the line that proposed its text is lost.
func (s *Salvage) add(l line) {
	if s.Missing > 0 && (l.Act.Enacts() || l.Act == Erase) && s.Ledger.Record(l.Item).Version(l.Digest) == nil {
		proposal := l.Entry
		proposal.Act, proposal.Actor, proposal.Reason = Propose, Ringi(Upkeep), "its proposal was lost"
		s.add(line{Entry: proposal})
	}
	_ = s.Ledger.apply(l.Entry) // as in any fold, an entry that is not allowed changes nothing
	s.lines = append(s.lines, l)
}

// A sifting sorts the lines of a file that may be damaged anywhere.
type sifting struct {
	sound  map[int]reading // by serial
	last   int             // the greatest serial
	broken []reading
	rivals []reading // sound, but an earlier line has their serial
	newer  *reading
}

func sift(data []byte) sifting {
	s := sifting{sound: map[int]reading{}}
	for r := range readings(data) {
		switch first, seen := s.sound[r.Serial]; {
		case r.intact && r.Format > Format:
			s.newer = &r
		case !r.sound():
			s.broken = append(s.broken, r)
		case !seen:
			s.sound[r.Serial], s.last = r, max(s.last, r.Serial)
		case !bytes.Equal(first.content, r.content):
			s.rivals = append(s.rivals, r)
		}
	}
	return s
}

func (s Store) siftCopy() sifting {
	data, _ := safefile.ReadIfExists(safefile.CopyOf(s.path())) // one that cannot be read has nothing to give
	return sift(data)
}

// agreesWith is false for the copy of some other history, which must not be mixed in.
func (s sifting) agreesWith(other sifting) bool {
	for serial, r := range s.sound {
		if same, ok := other.sound[serial]; ok && !bytes.Equal(r.content, same.content) {
			return false
		}
	}
	return true
}

// tail is the broken lines after the last sound one, but for the stump of a write that was cut short.
func (s sifting) tail() []reading {
	return slices.DeleteFunc(slices.Clone(s.broken), func(r reading) bool { return r.number < s.sound[s.last].number || !r.ended })
}

func size(lines []reading) (total int) {
	for _, r := range lines {
		total += len(r.content)
	}
	return total
}
