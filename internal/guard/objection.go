package guard

import (
	"cmp"
	"fmt"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/guard/snapshot"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
)

const (
	maxObjections = 200 // for one call; after that many, only a stronger one is added
	maxQuoted     = 200 // characters of a match
)

// An Objection is what one constraint has against one file, command or tool.
type Objection struct {
	Rule       snapshot.Rule
	Constraint rule.Constraint

	Path string // of a file, from the project's root
	Act  rule.When

	Program, Tool string

	// Match is the first text that `content` matched, or else the command or the tool's name.
	// It is empty for a path, and for a constraint that is secret.
	Match  string
	Line   int           // of that match in a file; 0 for a path, a command or a tool
	Others []regex.Match // the matches after the first; a secret one has only its position

	source   string // the text of the file that the matches are in
	doubtful bool   // the match may be something else, so the action is at most to ask

	// breach describes what the call does. It is called only when the objection is shown,
	// so that it cannot quote a match that was hidden.
	breach func(Objection) lang.Message

	except   func(Objection) rule.Exception // the lines or the result that an exception would name; nil where there can be none
	root     string                         // of the project that Path starts from
	repeated bool                           // the call acts on the file more than once
}

// Strongest is the strongest action among the objections. With none it is zero, which prints as "pass".
func Strongest(objections []Objection) rule.Action {
	var strongest rule.Action
	for _, o := range objections {
		strongest = max(strongest, o.Constraint.Action)
	}
	return strongest
}

func (o Objection) secret() bool { return o.Constraint.Secret || o.Constraint.Kind == rule.Sends }

// hide drops the matches of a secret constraint, so that no caller can show them by mistake.
func (o *Objection) hide() {
	o.Match = ""
	for i := range o.Others {
		o.Others[i].Text = ""
	}
}

// MaskedMatches lists the matches, masked where their lines show that they are secrets.
func (o Objection) MaskedMatches() []regex.Match {
	lines, matches := strings.Split(o.source, "\n"), matchesOf(o)
	for i, m := range matches {
		matches[i].Text = secrets.MaskPart(m.Text, lines[max(min(m.Line, len(lines))-1, 0)])
	}
	return matches
}

// sameAs reports whether two objections are by the same constraint and about the same file.
func (o Objection) sameAs(other Objection) bool {
	return o.Rule.ID == other.Rule.ID && o.Rule.Ledger == other.Rule.Ledger && o.Path == other.Path && o.Constraint.Line == other.Constraint.Line &&
		o.Constraint.Action == other.Constraint.Action && objection.Mark(o.Constraint) == objection.Mark(other.Constraint)
}

// In describes the objection in l: the rule, what breaks it, what to do instead, and who approved it.
func (o Objection) In(l lang.Language) string {
	name := o.Rule.ID
	if o.Rule.Title != "" && o.Rule.Title != name {
		name += " (" + text.VisibleLine(o.Rule.Title) + ")"
	}
	return l.Sprintf("Rule %s: %s\nInstead: %s\n%s", name, o.Breach(), strings.TrimSpace(o.Constraint.Instead), o.origin())
}

func (o Objection) origin() lang.Message {
	source := fmt.Sprintf("%s:%d", text.VisibleLine(cmp.Or(o.Rule.File, o.Rule.ID)), o.Constraint.Line)
	if o.Rule.ApprovedBy == "" {
		return lang.Msg("(%s)", source)
	}
	return lang.Msg("(%s, approved by %s)", source, text.VisibleLine(o.Rule.ApprovedBy))
}

// Breach says what the call does that breaks the constraint.
func (o Objection) Breach() lang.Message { return o.breach(o) }

func (o Objection) quoted() lang.Message {
	first := lang.Msg("`%s`", strings.ReplaceAll(text.VisibleLine(text.Clip(o.Match, maxQuoted)), shell.Unknown, "…"))
	if o.Match == "" {
		first = lang.Msg("a match that is not shown")
	}
	if len(o.Others) > 0 {
		return lang.Msg("%s and %d more", first, len(o.Others))
	}
	return first
}
