package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/guard/audit"
	"ringi/internal/guard/objection"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// auditRules is the [audit.Rules]. It judges each file by the projects that would judge an edit of it.
type auditRules struct {
	*projects
	verdict verdict // collects what is reported, for the log
	version string
}

func (r *auditRules) Worktrees(folders []string) []project.Project { return r.toAudit(folders) }

func (r *auditRules) Version() string {
	if r.version == "" {
		for _, key := range append(r.session.Keys(), r.session.Inherited()...) {
			stamp, _ := snapshot.StampOf(r.home, key) // the loader reports a ledger that cannot be read
			r.version += fmt.Sprint(stamp)
		}
	}
	return r.version
}

// each calls do for each project that judges a file, with the file's path in it.
func (r *auditRules) each(file string, do func(ev *evaluation, path string)) *outcome {
	found := &outcome{}
	for _, p := range r.forFile(toolcall.File{Path: file}, r.atFolder("")) {
		ev := r.judgeFor(p).evaluate(found)
		if path, within := ev.globs.rel(file); within {
			do(ev, path)
		}
	}
	return found
}

func (r *auditRules) Watches(file string) (watched bool) {
	r.each(file, func(ev *evaluation, path string) { watched = watched || ev.Watches(path) })
	return watched
}

func (r *auditRules) Protects(file string, folder bool) (protected bool) {
	r.each(file, func(ev *evaluation, path string) {
		for _, table := range ev.fileTables() {
			for n := range table.Len() {
				switch entry := table.Entry(n); {
				case entry.When&rule.Write == 0:
				case folder: // a glob that can match anywhere does not name the folder
					protected = protected || ev.globs.names(entry.Key, path) || ev.globs.base(entry.Key) != "" && ev.globs.reaches(entry.Key, path)
				default:
					protected = protected || ev.globs.match(entry.Key, path)
				}
			}
		}
	})
	return protected
}

func (r *auditRules) Scopes(file string, folder bool) (named bool) {
	r.each(file, func(ev *evaluation, path string) {
		for _, s := range ev.Rules {
			table := ev.tableOf(s, rule.FileContent)
			for n := range table.Len() {
				scope := table.Entry(n).Scope(nil)
				if folder { // src/** does not name src/build
					named = named || slices.ContainsFunc(scope.Included(), func(glob string) bool { return ev.globs.names(glob, path) })
				} else {
					named = named || !scope.Everywhere() && ev.globs.covers(table.Entry(n), path)
				}
			}
		}
	})
	return named
}

// objections lists those of the `path` constraints to an act, or else those of the others to a new file with a text.
// They are not yet hidden for the sake of another constraint's secret, so a match gives the same hit each time.
func (r *auditRules) objections(file string, act rule.When, content string, byPath bool) (objections []Objection, err error) {
	err = r.retryIfCorrupt(func() error {
		found := r.each(file, func(ev *evaluation, path string) {
			ev.change(change{path: path, act: act, before: toolcall.Given(""), after: toolcall.Given(content), whole: toolcall.OnDisk(file)})
		})
		objections = found.objections
		return found.problem
	})
	return slices.DeleteFunc(objections, func(o Objection) bool { return (o.Constraint.Kind == rule.FilePath) != byPath }), err
}

func (r *auditRules) InText(file, content string) ([]audit.Hit, error) {
	objections, err := r.objections(file, rule.Create, content, false)
	return hitsOf(objections, content), err
}

func (r *auditRules) InIgnoredText(file, content string) ([]audit.Hit, error) {
	objections, err := r.objections(file, rule.Create, content, false)
	return hitsOf(slices.DeleteFunc(objections, func(o Objection) bool {
		return o.Constraint.Kind != rule.FileContent || o.Rule.Scope.Everywhere()
	}), content), err
}

func (r *auditRules) OnAct(file string, act rule.When) ([]audit.Hit, error) {
	objections, err := r.objections(file, act, "", true)
	return hitsOf(objections, ""), err
}

func (r *auditRules) Object(f audit.Finding, content string) ([]audit.Objection, error) {
	inText, textErr := r.objections(f.File, rule.Create, content, false)
	onAct, actErr := r.objections(f.File, f.Act, "", true)
	objections, _ := (&outcome{objections: slices.Concat(narrowed(inText, content, f.InText), narrowed(onAct, "", f.OnAct))}).result()
	if len(objections) > 0 && !f.Repeated {
		r.verdict.objections = append(r.verdict.objections, objections...)
		rememberReported(r.verdict.call.Session(), f.File)
	}
	worded := make([]audit.Objection, len(objections))
	for i, o := range objections {
		worded[i] = audit.Objection{Text: o.In(r.home.Language()), Warns: o.Constraint.Action == rule.Warn}
	}
	return worded, errors.Join(textErr, actErr)
}

// constraintOf names an objection's constraint in a way that outlasts a change to the rest of its rule.
func constraintOf(o Objection) string { return o.Rule.ID + ":" + objection.Mark(o.Constraint) }

// matchesOf lists an objection's matches. One to a whole file has a single match, which is empty.
func matchesOf(o Objection) []regex.Match {
	return append([]regex.Match{{Text: o.Match, Line: o.Line}}, o.Others...)
}

// hitsOf has a hit for each match of each objection, in their order.
func hitsOf(objections []Objection, content string) (hits []audit.Hit) {
	if len(objections) == 0 {
		return nil
	}
	const longestLine = 400 // a minified file is one line, with any number of matches
	lines := append([]string{""}, strings.Split(content, "\n")...)
	for _, o := range objections {
		constraint := constraintOf(o)
		for _, m := range matchesOf(o) {
			line := lines[min(m.Line, len(lines)-1)]
			hits = append(hits, audit.NewHit(constraint, m.Text, line[:min(len(line), longestLine)]))
		}
	}
	return hits
}

// narrowed cuts objections down to the wanted hits. Of equal hits it keeps the last, as text is mostly added below.
func narrowed(objections []Objection, content string, wanted []audit.Hit) (kept []Objection) {
	left := map[audit.Hit]int{}
	for _, hit := range wanted {
		left[hit]++
	}
	for _, o := range objections {
		all := matchesOf(o)
		var matches []regex.Match
		for i, hit := range slices.Backward(hitsOf([]Objection{o}, content)) {
			if left[hit]--; left[hit] >= 0 {
				matches = append(matches, all[i])
			}
		}
		if slices.Reverse(matches); len(matches) > 0 {
			o.Match, o.Line, o.Others = matches[0].Text, matches[0].Line, matches[1:]
			kept = append(kept, o)
		}
	}
	return kept
}
