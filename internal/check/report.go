package check

import (
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/guard"
	"ringi/internal/guard/objection"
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

	// Exception would let it through, with the constraint's other matches in the file. It is nil if none can or need.
	Exception *objection.Grantable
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
		if o.Constraint.OnlyTheGuardCanJudge() {
			continue
		}
		v := violationOf(o)
		if g, ok := o.Exception(); ok && v.Action > rule.Warn {
			v.Exception = &g
		}
		if o.Line == 0 { // the objection is to the file as a whole
			v.Message = o.Breach()
			r.Violations = append(r.Violations, v)
			continue
		}
		for _, m := range o.MaskedMatches() {
			r.Violations = append(r.Violations, v.at(m.Line, m.Text))
		}
	}
}

func violationOf(o guard.Objection) Violation {
	return Violation{Rule: o.Rule.ID, Action: o.Constraint.Action, Path: o.Path, Instead: text.OneLine(o.Constraint.Instead)}
}

// ofMessage returns the violation for a match in a commit's message.
func (v Violation) ofMessage(match string) Violation {
	v = v.at(0, match)
	v.Path, v.Message = "COMMIT_EDITMSG", lang.Msg("the message has %s", v.Message)
	return v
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
