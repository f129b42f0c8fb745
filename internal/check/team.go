package check

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/team"
)

// A Team checks what a change does to a team's statements. It reads no home.
type Team struct {
	Home    home.Home
	Project project.Project
	Pin     string // the founder's key or the team's id; if "", the team at the base revision is trusted
}

func (t Team) repo() gitrepo.Repo { return gitrepo.At(t.Project.Root, t.Home.Env).Fetching() }

// Rules returns the rules that the team had signed at a revision. It ignores the rule files.
func (t Team) Rules(ctx context.Context, revision string) (Rules, *team.History, error) {
	commit, err := commitOf(ctx, t.repo(), t.Project, revision)
	if err != nil {
		return Rules{}, nil, err
	}
	base, err := teamFilesAt(ctx, t.repo(), commit)
	if err != nil {
		return Rules{}, nil, err
	}
	history, _, err := team.Verify(t.Home.Env, base.statements(), t.Pin, nil)
	if err != nil {
		return Rules{}, nil, lang.Errorf("%s: %w", text.VisibleLine(revision), err)
	}
	var rules Rules
	verdicts := history.Verdicts()
	for _, id := range slices.Sorted(maps.Keys(verdicts)) {
		if v := verdicts[id]; v.InForce() && v.Kind.Traits().Enforced {
			it, readErr := v.Approved()
			rules.add(it)
			err = errors.Join(err, readErr)
		}
	}
	rules.NotApplied = notApplied(ruleFilesOnDisk(t.Project), rules.Items)
	return rules, history, err
}

// A TeamChange is what a change does to a team's statements and items.
type TeamChange struct {
	Violations []Violation
	History    *team.History // as it will be after the change; nil if the change leaves the team's files alone
}

// Change checks the worktree, or the index if staged, against a revision. If history is nil, it verifies the
// revision's statements first.
func (t Team) Change(ctx context.Context, revision string, staged bool, history *team.History) (TeamChange, error) {
	if !t.Project.InGit() {
		return TeamChange{}, nil
	}
	tip, err := t.repo().Commit(ctx, cmp.Or(revision, "HEAD"))
	if err != nil {
		return TeamChange{}, nil // there is no commit yet; a wrong revision is reported with the diff
	}
	base, err := teamFilesAt(ctx, t.repo(), tip)
	if err != nil || len(base.statements()) == 0 {
		return TeamChange{}, err
	}
	before := base
	if fork := forkPoint(ctx, t.repo(), t.Home, t.Project, tip); fork != tip {
		if before, err = teamFilesAt(ctx, t.repo(), fork); err != nil {
			return TeamChange{}, err
		}
	}
	after, err := teamFilesAt(ctx, t.repo(), "")
	if err == nil && !staged {
		err = after.addUnstaged(ctx, t.repo(), t.Project.Root)
	}
	if err != nil || maps.Equal(before, after) {
		return TeamChange{}, err
	}
	if history == nil {
		if history, _, err = team.Verify(t.Home.Env, base.statements(), t.Pin, nil); err != nil {
			return TeamChange{}, err
		}
	}
	// Include the statements added to the base since the fork, so that a removed member cannot sign on an old branch.
	merged, refused, err := team.VerifyNew(t.Home.Env, history.ID, history.Known(), after.statements())
	if err != nil {
		return TeamChange{}, err
	}
	return TeamChange{History: merged, Violations: slices.Concat(t.lostStatements(history, merged, before, after), t.badStatements(refused, before, after),
		t.lapsedStatements(merged), t.unsignedItems(history, merged, before, after))}, nil
}

func (t Team) violation(action rule.Action, file string, message, hint lang.Message) Violation {
	return Violation{Rule: "team", Action: action, Path: file, Message: message, Instead: hint.In(t.Home.Language())}
}

func (t Team) lostStatements(base, merged *team.History, before, after teamFiles) (found []Violation) {
	for _, s := range slices.DeleteFunc(base.Known(), func(s *team.Signed) bool { return !merged.Counts(s.ID) }) {
		statement := path.Join(team.Folder, s.FileName())
		signature := statement + team.SignatureSuffix
		// A signature that is new to this branch, and is not the base's, would replace the base's.
		_, had := before[statement]
		if _, has := after[statement]; (had || has) && (after[statement] != s.Message || after[signature] != s.Signature) {
			found = append(found, t.violation(rule.Deny, statement,
				lang.Msg("a signed statement (%s) or its signature was deleted or altered", s.Act),
				lang.Msg("Restore it. Only a later signed decision undoes one.")))
		}
	}
	return found
}

func (t Team) badStatements(refused []team.Refusal, before, after teamFiles) (found []Violation) {
	for _, r := range refused {
		statement := path.Join(team.Folder, r.File)
		signature := statement + team.SignatureSuffix
		if _, had := before[statement]; !had || before[statement] != after[statement] || before[signature] != after[signature] {
			found = append(found, t.violation(rule.Deny, statement, lang.Msg("this statement is invalid: %s", r.Problem),
				lang.Msg("Delete it, and have an owner or admin decide.")))
		}
	}
	return found
}

// lapsedStatements finds what counts at the base, and will not once the change's removals are merged.
func (t Team) lapsedStatements(merged *team.History) (found []Violation) {
	for _, r := range merged.Voided() {
		found = append(found, t.violation(rule.Warn, path.Join(team.Folder, r.File), lang.Msg("this will no longer count: %s", r.Problem),
			lang.Msg("To keep it, have an owner or admin decide it again on this branch.")))
	}
	return found
}

// unsignedItems finds item files that, after the change, differ from what the team has signed.
func (t Team) unsignedItems(base, merged *team.History, before, after teamFiles) (found []Violation) {
	earlier, verdicts := base.Verdicts(), merged.Verdicts()
	for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.paths(), after.paths())))) {
		kind, id, isItem := approval.ItemAt(file)
		content, exists := after[file]
		v, changed := verdicts[id], before[file] != content
		if !isItem || !changed && earlier[id].Signed == v.Signed {
			continue
		}
		switch signed := v.InForce() && v.Kind == kind; {
		case signed && item.DigestOf(content) == v.Digest:
		case signed && changed:
			found = append(found, t.violation(rule.Deny, file, lang.Msg("the team's item was changed or deleted with no signed decision"),
				lang.Msg("Have an owner or admin approve the change, or retire the item, on this branch.")))
		case !changed:
			found = append(found, t.violation(rule.Warn, file, lang.Msg("the team's decision on this item changes, but its file does not"),
				lang.Msg("Commit the file with the decision.")))
		case exists && !kind.LoadedByHost(): // a project may have skills that ringi does not manage
			found = append(found, t.violation(rule.Warn, file, lang.Msg("this is only a proposal: the team has not signed it"),
				lang.Msg("Have an owner or admin approve it.")))
		}
	}
	return found
}
