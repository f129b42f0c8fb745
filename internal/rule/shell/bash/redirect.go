package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

func (ev evaluator) redirect(redirects []*syntax.Redirect, stdin sim.Content) sim.Streams {
	s := sim.Streams{Stdin: stdin, Tees: ev.Zsh}
	for _, r := range redirects {
		onStdout := r.N == nil || r.N.Value == "1"
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			s.Stdin = sim.Literal(ev.heredoc(r))
		case syntax.WordHdoc:
			s.Stdin = sim.Literal(ev.text(r.Word) + "\n")
		case syntax.RdrIn:
			s.Stdin = ev.ReadAll(ev.targets(r), stdin)
		case syntax.DplIn:
			s.Stdin = sim.UnknownText()
		case syntax.RdrInOut:
			s.Send(ev.AbsTarget(ev.target(r)), true, false)
		case syntax.DplOut:
			if target := ev.target(r); strings.Trim(target, scan.Digits+"-") != "" {
				s.Send(ev.AbsTarget(target), false, onStdout)
			} else if opened, ok := ev.descriptors[target]; ok {
				s.Send(opened, true, onStdout)
			} else if onStdout && target != "1" {
				s.Divert()
			}
		default:
			for _, target := range ev.targets(r) {
				named := ev.AbsTarget(target)
				s.Send(named, strings.Contains(r.Op.String(), ">>"), onStdout)
				if !onStdout && r.N.Value != "2" {
					ev.openDescriptor(r.N.Value, named)
				}
			}
		}
	}
	return s
}

// openDescriptor remembers the file of a 3>, for a later >&3.
func (ev evaluator) openDescriptor(number, named string) {
	if ev.descriptors == nil {
		ev.descriptors = map[string]string{}
	}
	ev.descriptors[number] = named
}

// targets lists the files of a redirect. Only zsh takes several.
func (ev evaluator) targets(r *syntax.Redirect) []string {
	names := ev.ExpandGlobs(ev.words([]*syntax.Word{r.Word}))
	if len(names) == 0 || len(names) > 1 && !ev.Zsh {
		return []string{scan.Unknown}
	}
	if strings.HasPrefix(names[0], "!") { // this is zsh's >!, if the shell is zsh after all
		ev.MarkUnforeseen()
	}
	return names
}

func (ev evaluator) target(r *syntax.Redirect) string { return ev.targets(r)[0] }

func (ev evaluator) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	stop := r.Word.Lit()
	verbatim := stop == "" || strings.Contains(stop, `\`)
	pieces := make([]string, len(r.Hdoc.Parts))
	for i, part := range r.Hdoc.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			pieces[i] = strings.Join(ev.values(part), " ")
			continue
		}
		if pieces[i] = lit.Value; r.Op == syntax.DashHdoc {
			pieces[i] = stripTabs(pieces[i], i == 0)
		}
		if !verbatim {
			pieces[i] = scan.Unescape(pieces[i], "$`\\")
		}
	}
	return strings.Join(pieces, "")
}

func stripTabs(text string, atLineStart bool) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 || atLineStart {
			lines[i] = strings.TrimLeft(line, "\t")
		}
	}
	return strings.Join(lines, "\n")
}
