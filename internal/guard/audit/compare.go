package audit

import (
	"context"
	"errors"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/rule"
)

// versions holds what git has of some files, by the id of a blob or by REV:PATH.
type versions map[string]version

func (s source) names(path string) (base, tip string) { return s.Base + ":" + path, s.Tip + ":" + path }

// loadVersions reads every older version that the changes are compared with.
func (s *scan) loadVersions(ctx context.Context, changes []*change) (versions, error) {
	if !s.worktree.InGit() {
		return versions{}, nil
	}
	if len(s.named) > 0 {
		s.sources, s.named = s.resolve(ctx, s.named), nil
	}
	paths := map[string]string{}
	for _, ch := range changes {
		paths[ch.blob], paths[ch.lastBlob] = ch.path, ch.path
		for _, from := range slices.Concat(s.moves, s.sources) {
			base, tip := from.names(ch.path)
			paths[base], paths[tip] = ch.path, ch.path
		}
	}
	delete(paths, "")
	blobs, err := s.repo.CheckedOut(ctx, paths)
	older := make(versions, len(blobs))
	for name, blob := range blobs {
		older[name] = versionOf([]byte(blob))
	}
	return older, err
}

// A comparison works out how much of a file is older work.
type comparison struct {
	*scan
	*change
	older versions
	err   error

	byGit bool // git, and not the turn, has made the file what it is
}

// judge reports what is new in a change.
func (s *scan) judge(ch *change, older versions) error {
	c := &comparison{scan: s, change: ch, older: older}
	moves, f := s.moves, Finding{File: ch.file, Was: older[ch.blob].digest, Agent: s.Call.AgentID}
	if s.leftBehind(ch.candidate) {
		moves, ch.now = moves[:ch.lastMove], older[ch.lastBlob]
		f.Root, f.Blob = s.worktree.Root, ch.lastBlob
		ch.act, ch.hits = actOf(ch), c.hitsOf(ch.lastBlob)
		onAct, err := s.Rules.OnAct(ch.file, ch.act)
		ch.onAct, c.err = onAct, errors.Join(c.err, err)
	}
	f.Act = ch.act
	same := ch.now.digest == f.Was && (ch.tracked || !ch.known)
	if ch.known {
		same = same || ch.now.digest == ch.record.Digest
	}
	old := c.oldHits(moves)
	switch ch.act {
	case rule.Delete:
		s.gone = append(s.gone, old...)
	case rule.Create:
		f.InText, s.gone = pairOff(without(ch.hits, old), s.gone, Hit.anywhere)
	default:
		f.InText = without(ch.hits, old)
	}
	if !c.byGit && (ch.act != rule.Delete || !ch.record.Illicit) {
		f.OnAct = s.unwaived(ch, s.uncredited(ch.file, ch.onAct))
	}
	if f.InText = s.uncredited(ch.file, f.InText); same || c.err != nil || len(f.InText)+len(f.OnAct) == 0 {
		return c.err
	}
	if ch.known && !ch.tracked && !ch.record.Illicit {
		f.Was = ch.record.Digest
	}
	ch.record.Illicit = ch.record.Illicit || ch.act == rule.Create && len(f.OnAct) > 0
	f.Kept = without(ch.hits, f.InText)
	objections, err := s.Rules.Object(f, ch.now.text)
	s.found.findings, s.found.objections = append(s.found.findings, f), append(s.found.objections, objections...)
	return err
}

func (c *comparison) hitsOf(name string) []Hit {
	hits, err := c.hitsIn(c.change, c.older[name])
	c.err = errors.Join(c.err, err)
	return hits
}

// oldHits lists the hits that the file had at the last audit or in git, with those that git has brought since.
func (c *comparison) oldHits(moves []source) []Hit {
	recorded, inGit := c.record.Hits, c.hitsOf(c.blob)
	for i, move := range moves {
		if gained, touched := c.gainFrom(move); touched {
			recorded = slices.Concat(recorded, gained)
			c.byGit = c.byGit || c.known
			if c.committed && i >= c.firstMove {
				inGit = append(inGit, gained...)
			}
		}
	}
	old := inGit
	if c.known {
		old = union(recorded, inGit)
	}
	for _, from := range c.sources {
		if slices.Contains(c.record.Sources, from.id()) {
			continue
		}
		if gained, touched := c.gainFrom(from); touched {
			old, c.record.Sources = append(old, gained...), append(c.record.Sources, from.id())
			c.byGit = c.byGit || c.asGitLeftIt
		}
	}
	return old
}

// gainFrom lists the hits that a source adds to the file, and reports whether it changes the file at all.
func (c *comparison) gainFrom(from source) (gained []Hit, touched bool) {
	base, tip := from.names(c.path)
	if c.older[base].digest == c.older[tip].digest {
		return nil, false
	}
	c.byGit = c.byGit || c.now.digest == c.older[tip].digest
	return without(c.hitsOf(tip), c.hitsOf(base)), true
}

// uncredited leaves out the hits that the guard let through.
func (s *scan) uncredited(file string, hits []Hit) []Hit {
	left := map[string]int{}
	for _, c := range s.turn.Credits {
		if project.Within(c.Path, file) && c.isUsed() {
			left[c.Constraint] += c.Count
		}
	}
	return slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool {
		left[h.Constraint]--
		return left[h.Constraint] >= 0
	})
}
