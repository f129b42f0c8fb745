package programs

import (
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// An editor is a sed script, or the substitutions of a Perl one-liner.
type editor struct {
	steps []editStep
	quiet bool // sed -n
	slurp bool // the whole file is one line

	reads, writes []string // the files of r and w
}

type editStep struct {
	from, to *address
	negated  bool
	verb     byte
	text     string // of a, i and c; or the template of s
	pattern  *regexp.Regexp
	nth      int
	global   bool
	prints   bool
	blockEnd int // of {, the index of the step after its }
}

type address struct {
	line    int // 0 with no pattern is the last
	pattern *regexp.Regexp
}

func (a *address) matches(number int, line string, last bool) bool {
	if a.pattern != nil {
		return a.pattern.MatchString(line)
	}
	return number == a.line || a.line == 0 && last
}

func (c Command) sed() sim.Content {
	o := argv.GrammarOf("sed").Parse(c.withSuffixAttached(c.ExpandGlobs(c.Words[1:])))
	scripts, names := o.Values("-e"), o.Words()
	for _, name := range o.Values("-f") {
		scripts = append(scripts, c.Read(name, c.Stdin).InlineText())
	}
	if scripts == nil && len(names) > 0 {
		scripts, names = names[:1], names[1:]
	}
	script := strings.Join(scripts, "\n")
	e, ok := parseSed(script, o.Has("-E"))
	if !ok || !scan.IsKnown(script) {
		c.MarkUnforeseen()
	}
	c.ReadAll(e.reads, sim.Content{})
	for _, name := range e.writes {
		c.Write(c.AbsTarget(name), sim.UnknownText(), false)
	}
	e.quiet, e.slurp = o.Has("-n"), o.Has("-z")
	return c.runEditor(e, ok, o, names)
}

// withSuffixAttached joins sed's -i to the backup's suffix, which BSD sed takes as a word of its own.
func (c Command) withSuffixAttached(args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool {
		flags, isFlag := strings.CutPrefix(arg, "-")
		return isFlag && scan.InList("i I", strings.TrimLeft(flags, "Eanrsuz"))
	})
	if i < 0 || i+2 >= len(args) {
		return args
	}
	// No script starts with one of these signs, but GNU sed may be given a file that does.
	next := args[i+1]
	if next == "" || strings.ContainsAny(next[:1], "._~") && !strings.Contains(next, "/") && c.KindOf(next) == sim.Missing {
		return slices.Replace(args, i, i+2, args[i]+next)
	}
	return args
}

func (c Command) perl() sim.Content {
	o := c.parse()
	if !o.Has("-e") || !o.Has("-p -n") {
		return c.MarkUnforeseen()
	}
	script := strings.Join(o.Values("-e"), ";")
	e, ok := parsePerl(script)
	if ok = ok && c.program() == "perl" && o.Has("-p"); !ok || !scan.IsKnown(script) {
		c.MarkUnforeseen()
	}
	e.slurp = o.Has("-0 -0777")
	return c.runEditor(e, ok, o, o.Words())
}

func (c Command) runEditor(e editor, understood bool, o argv.Options, names []string) sim.Content {
	edit := func(old sim.Content) sim.Content { return sim.UnknownIf(!understood, old.Filter(e.apply)) }
	if !o.Has("-i") {
		return edit(c.ReadAll(names, c.Stdin))
	}
	for _, name := range names {
		named := c.AbsTarget(name)
		if named != "" {
			old := c.Disk.At(c.Disk.Resolve(named))
			if sim.IsUnmatchedGlob(name, old) {
				continue
			}
			if suffix := o.Value("-i"); suffix != "" && old.Kind == sim.File {
				old.Moved = true // the backup is the old file under a new name, and adds nothing
				c.Place(c.Disk.ResolveParent(named+suffix), named+suffix, old)
			}
		}
		c.Edit(named, edit)
	}
	return sim.Content{}
}

func (e editor) apply(text string) string {
	body, ended := strings.CutSuffix(text, "\n")
	lines := strings.Split(body, "\n")
	switch {
	case text == "":
		return ""
	case e.slurp:
		lines, ended = []string{text}, false
	}
	run := editRun{editor: e, inRange: make([]bool, len(e.steps))}
	for i, line := range lines {
		if !run.line(i+1, line, i == len(lines)-1) {
			break
		}
		if run.out.Len() > sim.MaxText {
			return scan.Unknown
		}
	}
	if !ended {
		return strings.TrimSuffix(run.out.String(), "\n")
	}
	return run.out.String()
}

type editRun struct {
	editor
	inRange []bool
	out     strings.Builder
}

func (r *editRun) print(line string) {
	r.out.WriteString(line)
	r.out.WriteByte('\n')
}

// line edits one line, and reports whether to go on to the next.
func (r *editRun) line(number int, line string, last bool) bool {
	var appended []string
	deleted, quit := false, false
	for i := 0; i < len(r.steps) && !deleted && !quit; i++ {
		step := r.steps[i]
		if r.selects(i, number, line, last) == step.negated {
			i = max(i, step.blockEnd-1)
			continue
		}
		switch step.verb {
		case 's':
			before := line
			if line = step.substitute(line); step.prints && step.pattern.MatchString(before) {
				r.print(line)
			}
		case 'a':
			appended = append(appended, step.text)
		case 'i':
			r.print(step.text)
		case 'c':
			if deleted = true; !r.inRange[i] {
				r.print(step.text)
			}
		case 'p':
			r.print(line)
		case 'd', 'q':
			deleted, quit = step.verb == 'd', step.verb == 'q'
		}
	}
	if !deleted && !r.quiet {
		r.print(line)
	}
	for _, text := range appended {
		r.print(text)
	}
	return !quit
}

func (r *editRun) selects(i, number int, line string, last bool) bool {
	step := r.steps[i]
	switch {
	case step.from == nil:
		return true
	case r.inRange[i]:
		r.inRange[i] = !step.to.matches(number, line, last)
		return true
	case !step.from.matches(number, line, last):
		return false
	}
	r.inRange[i] = step.to != nil && (step.to.line == 0 || step.to.line > number)
	return true
}

func (s editStep) substitute(line string) string {
	var out []byte
	end := 0
	for i, match := range s.pattern.FindAllStringSubmatchIndex(line, -1) {
		if i+1 == s.nth || s.global && i+1 > s.nth {
			out = s.pattern.ExpandString(append(out, line[end:match[0]]...), s.text, line, match)
			end = match[1]
		}
		if len(out) > sim.MaxText {
			return scan.Unknown
		}
	}
	return string(out) + line[end:]
}

// ReplaceRegexp replaces every match of a Perl-style regular expression in each line, as PowerShell's -replace does.
func ReplaceRegexp(lines sim.Content, pattern, replacement string, exactCase bool) sim.Content {
	p := sedParser{syntax: perlSyntax}
	flags := "i"
	if exactCase {
		flags = ""
	}
	step := editStep{verb: 's', nth: 1, global: true, pattern: p.compile(pattern, "", flags), text: p.template(text.BackslashBefore(replacement, `\`))}
	return sim.UnknownIf(p.Failed, lines.Filter(editor{steps: []editStep{step}}.apply))
}
