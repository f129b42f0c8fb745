package rule

import (
	"strings"

	"ringi/internal/base/lang"
)

// pathKind forbids acts on the files that match a glob.
var pathKind = definition{
	name:    "path",
	section: Forbid,
	keys: []key{
		{name: "path", subject: true, read: func(c *Constraint, v Value) { c.Path = v.PathGlob() }},
		{name: "when", read: func(c *Constraint, v Value) { c.When = readWhen(v) }},
		{name: "unless", read: func(c *Constraint, v Value) { c.Unless = readTexts(v) }},
	},
	defaults: Constraint{Action: Deny, When: Write},
	patterns: func(c Constraint) Patterns { return Patterns{Runs: c.Unless} },

	on: OnFile,
	index: func(c Constraint, _ Scope) Index {
		return Index{Glob: c.Path, When: c.When, HasUnless: len(c.Unless) > 0}
	},
	match: Matcher.MatchPath,

	describe: func(c Constraint) []Clause {
		clauses := []Clause{{Words: describeWhen(c.When), Values: []string{c.Path}}}
		if len(c.Unless) > 0 {
			clauses = append(clauses, Clause{Words: lang.Msg("except by running, on its own,"), Values: c.Unless})
		}
		return clauses
	},
	example: func(c Constraint, path string) ExampleCall {
		firstAct := c.When & -c.When
		return ExampleCall{
			Constraint: c, Path: strings.TrimPrefix(path, "./"), Act: firstAct,
			Hint: lang.Msg("an example here is a file's path from the project's root"),
		}
	},
}

// OnlyTheGuardCanJudge reports whether the constraint depends on which command wrote a file, which a diff does not show.
func (c Constraint) OnlyTheGuardCanJudge() bool { return c.Kind == FilePath && len(c.Unless) > 0 }

func readWhen(v Value) When {
	acts := map[string]When{"create": Create, "change": Change, "delete": Delete, "read": Read}
	var when When
	for _, act := range v.List() {
		when |= acts[oneOf(act, "create", "change", "delete", "read")]
	}
	return when
}

func describeWhen(when When) lang.Message {
	var listed lang.Message
	for _, act := range []struct {
		when When
		name lang.Message
	}{{Create, lang.Msg("creating")}, {Change, lang.Msg("changing")}, {Delete, lang.Msg("deleting")}, {Read, lang.Msg("reading")}} {
		switch {
		case when&act.when == 0:
		case listed.IsZero():
			listed = act.name
		default:
			listed = lang.Msg("{acts}%s, %s", listed, act.name)
		}
	}
	return lang.Msg("{acts on files}%s", listed)
}
