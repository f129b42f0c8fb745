package check

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/guard"
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
	"ringi/internal/rule"
)

const rulesDir = project.MarkerDir + "/rules"

// Rules are the rules that a check applies. [Approved] and [CommittedAt] fail if there are none.
type Rules struct {
	Items      []item.Item
	Exceptions []item.Item
	Outer      []Outer  // those of the projects around this one
	Repaired   []string // the rule files that are unreadable at the revision, and that the change repairs or deletes
	NotApplied []string // the rule files on disk that are not among them
}

// Approved is the rules in force for this person, the project's, their own, and those of the projects around it.
func Approved(h home.Home, p project.Project) (Rules, error) {
	var rules Rules
	var ofProject []item.Item
	for _, key := range p.Keys() {
		inForce, err := approval.Open(h, key).InForce(item.Rule, item.Exception)
		if err != nil {
			return Rules{}, err
		}
		for _, verified := range inForce {
			rules.add(verified.Item())
			if key != project.Personal && verified.Item().Kind == item.Rule {
				ofProject = append(ofProject, verified.Item())
			}
		}
	}
	var err error
	if rules.Outer, err = outerRules(h, p); err != nil {
		return Rules{}, err
	}
	files := ruleFilesOnDisk(p)
	rules.NotApplied = notApplied(files, ofProject)
	switch {
	case len(rules.Outer) > 0:
	case len(files) > 0 && len(ofProject) == 0:
		return Rules{}, lang.Errorf("%s has rule files (%s), but none is in force on this machine, so nothing was checked",
			rulesDir, listed(files)).
			WithHint("approve them with `%s review`; in CI, use `%[1]s check --rules-from BASE`", h.Command())
	case len(rules.Items) == 0:
		return Rules{}, lang.Errorf("no rule is in force here, so nothing was checked").
			WithHint("`%s propose rule FILE`, then approve it", h.Command())
	}
	return rules, nil
}

// CommittedAt is the rule files of a revision. It reads no home, and approves nothing.
// staged says that the change to be checked is in the index, and not on disk.
func CommittedAt(ctx context.Context, h home.Home, p project.Project, revision string, staged bool) (Rules, error) {
	repo := gitrepo.At(p.Root, h.Env).Fetching()
	commit, err := commitOf(ctx, repo, p, revision)
	if err != nil {
		return Rules{}, err
	}
	items, broken, err := readCommitted(ctx, repo, item.Rule, commit, revision)
	var rules Rules
	// A rule that is left out lets its violations pass, so only the change that repairs it may go on.
	for _, file := range broken {
		if now, ok := repaired(ctx, repo, p, file.Path, staged); ok {
			items, rules.Repaired = append(items, now...), append(rules.Repaired, path.Base(file.Path))
		} else {
			err = errors.Join(err, file.Cause)
		}
	}
	if err != nil {
		return Rules{}, err
	}
	if len(items)+len(broken) == 0 {
		return Rules{}, lang.Errorf("%s has no rule files in %s, so nothing was checked", text.VisibleLine(revision), rulesDir).
			WithHint("commit the rules to that branch first, or name a revision that has them")
	}
	rules.Exceptions, _, _ = readCommitted(ctx, repo, item.Exception, commit, revision) // one that cannot be read lets nothing through
	rules.Items, rules.NotApplied = items, notApplied(ruleFilesOnDisk(p), items)
	return rules, nil
}

// readCommitted reads a commit's items of one kind, and lists those that it cannot parse.
func readCommitted(ctx context.Context, repo gitrepo.Repo, kind item.Kind, commit, revision string) (items []item.Item, broken []Unchecked, err error) {
	listing, err := repo.Run(ctx, "ls-tree", "-z", "--name-only", commit, approval.Folders()[kind]+"/")
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for file := range strings.SplitSeq(listing, "\x00") {
		if isRuleFile(path.Base(file)) {
			names = append(names, commit+":"+file)
		}
	}
	blobs, err := repo.Blobs(ctx, names)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		file := strings.TrimPrefix(name, commit+":")
		if _, err := blobText(blobs, name); err != nil {
			return nil, nil, err
		}
		if it, err := parseFile(kind, revision+":"+file, []byte(blobs[name])); err != nil {
			broken = append(broken, Unchecked{file, err})
		} else {
			items = append(items, it)
		}
	}
	return items, broken, nil
}

func isRuleFile(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".md") && !strings.HasPrefix(name, ".") && name != "readme.md"
}

func ruleFilesOnDisk(p project.Project) []string {
	entries, _ := os.ReadDir(filepath.Join(p.Root, rulesDir)) // no folder, no files
	var names []string
	for _, entry := range entries {
		if isRuleFile(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func notApplied(files []string, applied []item.Item) []string {
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		return slices.ContainsFunc(applied, func(it item.Item) bool { return strings.EqualFold(string(it.ID)+".md", name) })
	})
}

func listed(files []string) string {
	return text.VisibleLine(text.Clip(strings.Join(files, ", "), maxQuoted))
}

// Caveats lists what the check did not cover, so that a pass is not misread.
func (r Rules) Caveats(wholeTree bool) []lang.Message {
	var caveats []lang.Message
	if len(r.NotApplied) > 0 {
		caveats = append(caveats, lang.Msg("these rule files are not in force, and were not applied: %s", listed(r.NotApplied)))
	}
	if len(r.Repaired) > 0 {
		caveats = append(caveats, lang.Msg("these rule files cannot be read at that revision, and this change repairs or deletes them: %s", listed(r.Repaired)))
	}
	var leftToGuard []string
	for _, it := range r.All() {
		if !wholeTree && slices.ContainsFunc(it.Constraints, rule.Constraint.OnlyTheGuardCanJudge) {
			leftToGuard = append(leftToGuard, string(it.ID))
		}
	}
	if len(leftToGuard) > 0 {
		caveats = append(caveats, lang.Msg("a diff does not show which command wrote a file, so `path` with `unless` is left to the guard: %s", listed(leftToGuard)))
	}
	switch {
	case r.constrain(rule.FileContent), r.constrain(rule.RequiredContent), r.constrain(rule.RequiredChange), r.constrain(rule.RequiredMessage):
	case !r.constrain(rule.FilePath):
		caveats = append(caveats, lang.Msg("no rule has a `content` or `path` constraint; the others apply to tool calls only"))
	case wholeTree:
		caveats = append(caveats, lang.Msg("no rule has a `content` constraint, and `path` applies to changes only"))
	}
	return caveats
}

func (r Rules) constrain(subject rule.Kind) bool {
	return slices.ContainsFunc(r.All(), func(it item.Item) bool {
		return slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool { return c.Kind == subject })
	})
}

// New makes a checker that applies some rules, approved or not.
func New(h home.Home, p project.Project, items ...item.Item) (Checker, error) {
	rules := make([]snapshot.Rule, len(items))
	for i, it := range items {
		rules[i] = compile.Rule(it)
	}
	compiled, err := snapshot.Of(rules...)
	return Checker{Judge: guard.Judge{Home: h, Project: p, Rules: []*snapshot.Snapshot{compiled}}}, err
}
