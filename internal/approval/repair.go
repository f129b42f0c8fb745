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

// A Salvage is what can be recovered from a damaged ledger and its copy.
type Salvage struct {
	Damage  *lang.FileError
	Missing int           // the number of entries that are in neither file
	Dropped []DamagedLine // damaged lines that may have held an entry which the salvage lacks
	Ledger  *Ledger       // the state after the recovered entries

	lines   []line
	damaged []byte
}

// A DamagedLine is a line of the ledger's file that cannot be used.
type DamagedLine struct {
	Number int
	Text   string
}

// Complete reports whether every entry was recovered.
func (s *Salvage) Complete() bool { return s.Missing == 0 && len(s.Dropped) == 0 }

// Inspect returns what can be recovered from a damaged ledger. If the ledger is not damaged, Inspect updates its copy
// and returns nil.
func (s Store) Inspect() (found *Salvage, err error) {
	if !safefile.Exists(s.path()) && !safefile.Exists(safefile.CopyOf(s.path())) {
		return nil, nil
	}
	err = s.locked(func() error {
		c, err := s.read()
		damage, ok := errors.AsType[damageError](err)
		if err == nil {
			_ = safefile.KeepCopy(s.path(), normalize(c.committed)) // doctor reports a read-only home separately
		}
		if ok {
			found, err = s.salvage(damage)
		}
		return err
	})
	return found, err
}

// Restore replaces a damaged ledger with its salvage, and returns the new name of the damaged file. Only a person can
// accept an incomplete salvage, since a lost entry may be an approval or a retirement.
func (s Store) Restore(salvage *Salvage, by Actor) (keptAs string, err error) {
	if !salvage.Complete() && !by.CanDecide() {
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
	own, copied := indexLines(data), s.indexCopy()
	if newer := own.newer; newer != nil {
		return nil, s.problemAt(*newer)
	}
	all := maps.Clone(own.valid)
	if own.agreesWith(copied) {
		maps.Copy(all, copied.valid)
	}
	serials := slices.Sorted(maps.Keys(all))
	// Drop a final write that was interrupted. If the copy or a damaged tail shows that it was once complete, keep
	// what is left of it.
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
	// If no serial is missing, an entry can only have been lost in a conflicting line, or after the last valid one.
	dropped := own.conflicts
	switch {
	case found.Missing > 0:
		dropped = slices.Concat(own.conflicts, own.broken)
	case size(own.tail()) > supplied+min(supplied, typicalLineSize/2): // the tail is longer than the lines recovered from the copy
		dropped = slices.Concat(own.conflicts, own.tail())
	}
	for _, r := range dropped {
		found.Dropped = append(found.Dropped, DamagedLine{r.number, string(r.content)})
	}
	return found, nil
}

// add appends a recovered line. If the proposal that a decision needs was lost, it adds one, so that the decision
// still applies.
func (s *Salvage) add(l line) {
	if s.Missing > 0 && (l.Act.Enacts() || l.Act == Erase) && s.Ledger.Record(l.Item).Version(l.Digest) == nil {
		proposal := l.Entry
		proposal.Act, proposal.Actor, proposal.Reason = Propose, Ringi(Upkeep), "its proposal was lost"
		s.add(line{Entry: proposal})
	}
	_ = s.Ledger.apply(l.Entry) // as in Fold, an entry that is not allowed is skipped
	s.lines = append(s.lines, l)
}

// A lineIndex classifies the lines of a file that may be damaged anywhere.
type lineIndex struct {
	valid     map[int]parsedLine // by serial
	last      int                // the greatest serial
	broken    []parsedLine
	conflicts []parsedLine // valid, but different from an earlier line with the same serial
	newer     *parsedLine
}

func indexLines(data []byte) lineIndex {
	s := lineIndex{valid: map[int]parsedLine{}}
	for r := range parseLines(data) {
		switch first, seen := s.valid[r.Serial]; {
		case r.intact && r.Format > Format:
			s.newer = &r
		case !r.valid():
			s.broken = append(s.broken, r)
		case !seen:
			s.valid[r.Serial], s.last = r, max(s.last, r.Serial)
		case !bytes.Equal(first.content, r.content):
			s.conflicts = append(s.conflicts, r)
		}
	}
	return s
}

func (s Store) indexCopy() lineIndex {
	data, _ := safefile.ReadIfExists(safefile.CopyOf(s.path())) // an unreadable copy counts as empty
	return indexLines(data)
}

// agreesWith reports whether both files have the same line for each serial that they share. If not, the copy belongs
// to another ledger and must not be used.
func (s lineIndex) agreesWith(other lineIndex) bool {
	for serial, r := range s.valid {
		if same, ok := other.valid[serial]; ok && !bytes.Equal(r.content, same.content) {
			return false
		}
	}
	return true
}

// tail lists the broken lines after the last valid one. It leaves out an unfinished last line, which is only an
// interrupted write.
func (s lineIndex) tail() []parsedLine {
	return slices.DeleteFunc(slices.Clone(s.broken), func(r parsedLine) bool { return r.number < s.valid[s.last].number || !r.ended })
}

func size(lines []parsedLine) (total int) {
	for _, r := range lines {
		total += len(r.content)
	}
	return total
}
