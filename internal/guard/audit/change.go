package audit

import (
	"cmp"
	"context"

	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A change is a candidate with what it holds now.
type change struct {
	*candidate
	file   string
	now    version
	hits   []Hit
	onAct  []Hit
	act    rule.When
	record record // from the last audit; the scan adds to it
	known  bool   // there is such a record
}

func (s *scan) read(c *candidate) (ch *change, err error) {
	ch = &change{candidate: c, file: s.file(c.path)}
	ch.record, ch.known = s.old.Files[c.path]
	if ch.now, err = readVersion(ch.file); err == nil && !c.byPath {
		ch.hits, err = s.hitsIn(ch, ch.now)
	}
	return ch, err
}

func (s *scan) hitsIn(ch *change, v version) ([]Hit, error) {
	switch {
	case v.text == "":
		return nil, nil
	case ch.ignored:
		return s.Rules.InIgnoredText(ch.file, v.text)
	}
	return s.Rules.InText(ch.file, v.text)
}

// keep records a file as it is now, unless git can give that back.
func (s *scan) keep(ch *change) {
	if !ch.differs {
		s.forget(ch.candidate)
		return
	}
	r := ch.record
	r.Stamp, r.Digest, r.Hits, r.Tracked = ch.stamp, ch.now.digest, ch.hits, ch.tracked
	s.next.Files[ch.path] = r
}

func (s *scan) forget(c *candidate) {
	if !s.turn.Stashed {
		delete(s.next.Files, c.path)
	}
}

// judgeAll judges a batch of files. It asks git for older versions only of those that break a rule as they are.
func (s *scan) judgeAll(ctx context.Context, batch []*candidate) error {
	var suspects []*change
	for _, c := range batch {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		ch, err := s.read(c)
		if err == nil {
			ch.act = actOf(ch)
			ch.onAct, err = s.Rules.OnAct(ch.file, ch.act)
		}
		if ch.now.tooLarge && !c.byPath && ch.now.digest != ch.record.Digest {
			s.gap(toolcall.TooLarge(ch.file))
		}
		switch s.gap(err); {
		case err != nil:
		case len(ch.hits)+len(ch.onAct) > 0 || ch.act == rule.Delete || s.leftBehind(c):
			suspects = append(suspects, ch)
		default:
			s.keep(ch)
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	older, err := s.loadVersions(ctx, suspects)
	for _, ch := range suspects {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if problem := s.judge(ch, older); problem != nil {
			s.gap(problem)
		} else {
			s.keep(ch)
		}
	}
	return nil
}

// leftBehind reports whether the turn committed a file and then moved HEAD, so that the disk no longer shows that work.
func (s *scan) leftBehind(c *candidate) bool {
	return c.committed && !c.differs && c.lastMove < len(s.moves)
}

func actOf(ch *change) rule.When {
	switch {
	case ch.now.digest == "":
		return rule.Delete
	case ch.known && ch.record.Digest != "", !ch.known && ch.blob != "":
		return rule.Change
	}
	return rule.Create
}
