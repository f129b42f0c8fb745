package check

import (
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/guard"
	"ringi/internal/rule"
)

const maxQuoted = 200 // characters of a match

// A Report is the outcome of one check.
type Report struct {
	Files      int // how many were in the diff or the tree
	Violations []Violation
	Unchecked  []Unchecked
}

// A Violation is one match, or one act on a file, that a constraint forbids.
type Violation struct {
	Rule    string
	Action  rule.Action
	Path    string
	Line    int    // 0 for an act on the file
	Match   string // "" for an act, and for a secret constraint
	Message lang.Message
	Instead string
}

// Unchecked is a file that could not be judged in full.
type Unchecked struct {
	Path  string
	Cause error
}

// Failed reports whether anything more than a warning was found. Nobody is there to ask, so `ask` fails too.
func (r Report) Failed() bool {
	for _, v := range r.Violations {
		if v.Action > rule.Warn {
			return true
		}
	}
	return len(r.Unchecked) > 0
}

func (r *Report) add(path string, objections []guard.Objection, err error) {
	if err != nil {
		r.Unchecked = append(r.Unchecked, Unchecked{path, err})
	}
	for _, o := range objections {
		v := Violation{Rule: o.Rule.ID, Action: o.Constraint.Action, Path: o.Path, Instead: text.OneLine(o.Constraint.Instead)}
		if o.Line == 0 { // the objection is to the file as a whole
			v.Message = o.Breach()
			r.Violations = append(r.Violations, v)
			continue
		}
		r.Violations = append(r.Violations, v.at(o.Line, o.Match))
		for _, m := range o.Others {
			r.Violations = append(r.Violations, v.at(m.Line, m.Text))
		}
	}
}

// at returns the violation for one match. It always masks secrets, because reports end up in CI logs.
func (v Violation) at(line int, match string) Violation {
	v.Line, v.Match = line, text.Clip(secrets.Mask(match), maxQuoted)
	v.Message = lang.Msg("`%s`", text.VisibleLine(v.Match))
	if match == "" {
		v.Message = lang.Msg("a match that is not shown")
	}
	return v
}
