package check

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/team"
)

// A Selection says what to check. The zero value is all that is uncommitted.
type Selection struct {
	Staged, All bool
	Since       string
}

// Run checks what is selected.
func (c Checker) Run(ctx context.Context, s Selection) (Report, error) {
	switch {
	case s.Staged:
		return c.Staged(ctx)
	case s.All:
		return c.Tree(ctx)
	case s.Since != "":
		return c.Since(ctx, s.Since)
	}
	return c.Uncommitted(ctx)
}

// WithExceptions lists the rules and the exceptions to them, for [New].
func (r Rules) WithExceptions() []item.Item { return slices.Concat(r.Items, r.Exceptions) }

// add files an item under the rules or the exceptions.
func (r *Rules) add(it item.Item) {
	if it.Kind == item.Exception {
		r.Exceptions = append(r.Exceptions, it)
	} else {
		r.Items = append(r.Items, it)
	}
}

// AddSigned applies a team's decisions on exceptions. With the history that [Team.Change] has verified,
// a change may bring the exception that it needs, but only with the team's signature.
func (r *Rules) AddSigned(history *team.History) (err error) {
	if history == nil {
		return nil
	}
	verdicts := history.Verdicts()
	for _, id := range slices.Sorted(maps.Keys(verdicts)) {
		if v := verdicts[id]; v.Kind == item.Exception {
			r.Exceptions = slices.DeleteFunc(r.Exceptions, func(it item.Item) bool { return it.ID == id })
			if v.InForce() {
				it, readErr := v.Approved()
				r.Exceptions, err = append(r.Exceptions, it), errors.Join(err, readErr)
			}
		}
	}
	return err
}

// Exceptions lists those that would let the report's violations through.
func (r Report) Exceptions() []objection.Grantable {
	var all []objection.Grantable
	for i, v := range r.Violations {
		if v.Exception != nil && (i == 0 || r.Violations[i-1].Exception != v.Exception) {
			all = append(all, *v.Exception)
		}
	}
	return all
}

// HowToAllow tells a person the command that grants the exceptions. It is zero if none would help.
func (r Report) HowToAllow(program string, s Selection) lang.Message {
	const mostFiles = 5
	var files []string
	for _, g := range r.Exceptions() {
		if file := shellWord(g.File); !slices.Contains(files, file) && len(files) < mostFiles {
			files = append(files, file)
		}
	}
	words := []string{program, "allow-once"}
	switch {
	case len(files) == 0:
		return lang.Message{}
	case s.Staged:
		words = append(words, "--staged")
	case s.All:
		words = append(words, "--all")
	case s.Since != "":
		words = append(words, "--since", shellWord(s.Since))
	}
	return lang.Msg("if a change is right as it is, a person can grant an exception: %s", text.VisibleLine(strings.Join(append(words, files...), " ")))
}

// shellWord quotes a name, so that pasting it into a shell runs nothing.
func shellWord(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if strings.ContainsAny(name, " \t\n'\"\\$`!&|;<>()[]{}*?#~^") {
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return name
}
