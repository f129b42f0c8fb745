package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// streams are where a statement reads and writes, once its redirects are made.
type streams struct {
	stdin    content
	files    []output
	diverted bool // stdout does not reach the pipe
}

type output struct {
	path    string // absolute, or "" if unknown
	appends bool
	gets    stream
}

type stream uint8

const (
	nothing stream = iota // it is opened, and then stdout is sent elsewhere
	stdout
	otherStream
)

func (sc *scope) redirect(redirects []*syntax.Redirect, stdin content) streams {
	s := streams{stdin: stdin}
	for _, r := range redirects {
		onStdout := r.N == nil || r.N.Value == "1"
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			s.stdin = literal(sc.heredoc(r))
		case syntax.WordHdoc:
			s.stdin = literal(sc.text(r.Word) + "\n")
		case syntax.RdrIn:
			s.stdin = sc.read(sc.target(r), stdin)
		case syntax.DplIn:
			s.stdin = unknownText()
		case syntax.RdrInOut:
			s.send(sc.aim(sc.target(r)), true, false)
		case syntax.DplOut:
			if target := sc.target(r); strings.Trim(target, digits+"-") != "" {
				s.send(sc.aim(target), false, onStdout)
			} else if opened, ok := sc.descriptors[target]; ok {
				s.send(opened, true, onStdout)
			} else if onStdout && target != "1" {
				s.divert()
			}
		default:
			named := sc.aim(sc.target(r))
			s.send(named, strings.Contains(r.Op.String(), ">>"), onStdout)
			if !onStdout && r.N.Value != "2" {
				sc.openDescriptor(r.N.Value, named)
			}
		}
	}
	return s
}

// openDescriptor remembers the file of a 3>, for a later >&3.
func (r *reader) openDescriptor(number, named string) {
	if r.descriptors == nil {
		r.descriptors = map[string]string{}
	}
	r.descriptors[number] = named
}

func (sc *scope) target(r *syntax.Redirect) string {
	if names := sc.expandGlobs(sc.words([]*syntax.Word{r.Word})); len(names) == 1 {
		return names[0]
	}
	return Unknown
}

func (s *streams) send(path string, appends, isStdout bool) {
	gets := otherStream
	if isStdout {
		s.divert()
		gets = stdout
	}
	s.files = append(s.files, output{path, appends, gets})
}

func (s *streams) divert() {
	s.diverted = true
	for i, file := range s.files {
		if file.gets == stdout {
			s.files[i].gets = nothing
		}
	}
}

// deliver writes a statement's output where its redirects say, and gives what is left for the pipe.
func (sc *scope) deliver(s streams, out content) content {
	for _, file := range s.files {
		sc.write(file.path, [...]content{nothing: {}, stdout: out, otherStream: unknownText()}[file.gets], file.appends)
	}
	if s.diverted {
		return content{}
	}
	return out
}

func (sc *scope) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	stop := r.Word.Lit()
	verbatim := stop == "" || strings.Contains(stop, `\`)
	pieces := make([]string, len(r.Hdoc.Parts))
	for i, part := range r.Hdoc.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			pieces[i] = strings.Join(sc.values(part), " ")
			continue
		}
		if pieces[i] = lit.Value; r.Op == syntax.DashHdoc {
			pieces[i] = stripTabs(pieces[i], i == 0)
		}
		if !verbatim {
			pieces[i] = unescape(pieces[i], "$`\\")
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
