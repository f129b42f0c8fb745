package check

import (
	"context"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

func (c Checker) has(kind rule.Kind) bool {
	return slices.ContainsFunc(c.Judge.Rules, func(s *snapshot.Snapshot) bool { return s.Has(kind) })
}

// together adds to a report the files that should have changed with a diff. Their texts are read only for a rule with `if`.
func (c Checker) together(ctx context.Context, report *Report, differences []gitrepo.Difference) {
	if !c.has(rule.RequiredChange) {
		return
	}
	var changes []require.Change
	for _, d := range differences {
		change := require.Change{Path: d.Path, Act: rule.Change, Before: c.textOf(ctx, d.Before, ""), After: c.textOf(ctx, d.After, d.Path)}
		switch {
		case d.Deleted:
			change.Act = rule.Delete
		case d.From != "":
			changes = append(changes, require.Change{Path: d.From, Act: rule.Delete, Before: change.Before})
			change.Act = rule.Create
		case d.Before == "":
			change.Act = rule.Create
		}
		changes = append(changes, change)
	}
	objections, err := c.Judge.Together(changes, c.oneCommit)
	report.add(".", objections, err)
}

// textOf reads a blob or, if there is no id, a file on disk.
func (c Checker) textOf(ctx context.Context, id, path string) toolcall.Text {
	return func() (string, error) {
		if id == "" {
			content, err := ReadText(c.Judge.Project, path)
			return text.Normalize(content), err
		}
		blobs, err := c.repo().Blobs(ctx, []string{id})
		return text.Normalize(textOf([]byte(blobs[id]))), err
	}
}

// messages adds to a report the commits whose messages break a rule. revisions select them, as for `git log`.
// Git words the message of a merge, so that is not judged.
func (c Checker) messages(ctx context.Context, report *Report, revisions ...string) error {
	if !c.has(rule.RequiredMessage) {
		return nil
	}
	log, err := c.repo().Run(ctx, slices.Concat([]string{"log", "-z", "--no-merges", "--no-show-signature", "--format=%H%n%B"}, revisions, []string{"--"})...)
	for entry := range strings.SplitSeq(log, "\x00") {
		if id, message, ok := strings.Cut(entry, "\n"); ok {
			c.message(report, id, message)
		}
	}
	return err
}

func (c Checker) message(report *Report, id, message string) {
	const shortID = 8
	place := "commit " + id[:min(len(id), shortID)]
	objections, err := c.Judge.CommitMessage(message)
	for i := range objections {
		objections[i].Path = place
	}
	report.add(place, objections, err)
}

// LeftToGuard names the rules with a requirement that this check could not judge, or is the zero message.
func (r Rules) LeftToGuard(s Selection) lang.Message {
	var left []string
	for _, it := range r.All() {
		if slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool {
			switch c.Kind {
			case rule.RequiredContent:
				return s.All
			case rule.RequiredChange:
				return s.All || s.Staged && !guard.StandsBeforeCommit(c)
			case rule.RequiredMessage:
				return s.Since == "" || !guard.StandsBeforeCommit(c)
			}
			return c.Kind.IsRequirement()
		}) {
			left = append(left, string(it.ID))
		}
	}
	if left == nil {
		return lang.Message{}
	}
	return lang.Msg("this check cannot judge all that these rules require, and leaves that to the guard: %s", strings.Join(left, ", "))
}
