package shell

import (
	"regexp"
	"slices"
	"strings"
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

func (c call) sed() content {
	args := c.expandGlobs(c.words[1:])
	// BSD sed takes the backup's suffix as a word of its own.
	if i := slices.IndexFunc(args, func(arg string) bool { return listed("-i -I -Ei -ni", arg) }); i >= 0 && i+1 < len(args) {
		if next := args[i+1]; next == "" || listed(".bak .orig .tmp .old .backup", next) {
			args = slices.Replace(args, i, i+2, args[i]+next)
		}
	}
	o := grammarOf("sed").parse(args)
	scripts, names := o.values("-e"), o.words()
	for _, name := range o.values("-f") {
		scripts = append(scripts, c.read(name, c.stdin).typed())
	}
	if scripts == nil && len(names) > 0 {
		scripts, names = names[:1], names[1:]
	}
	script := strings.Join(scripts, "\n")
	e, ok := parseSed(script, o.has("-E"))
	if !ok || !known(script) {
		c.unforeseen()
	}
	c.readAll(e.reads, content{})
	for _, name := range e.writes {
		c.write(c.aim(name), unknownText(), false)
	}
	e.quiet, e.slurp = o.has("-n"), o.has("-z")
	return c.runEditor(e, ok, o, names)
}

func (c call) perl() content {
	o := c.parse()
	if !o.has("-e") || !o.has("-p -n") {
		return c.unforeseen()
	}
	script := strings.Join(o.values("-e"), ";")
	e, ok := parsePerl(script)
	if ok = ok && c.program() == "perl" && o.has("-p"); !ok || !known(script) {
		c.unforeseen()
	}
	e.slurp = o.has("-0 -0777")
	return c.runEditor(e, ok, o, o.words())
}

func (c call) runEditor(e editor, understood bool, o options, names []string) content {
	edit := func(old content) content { return unless(!understood, old.through(e.apply)) }
	if !o.has("-i") {
		return edit(c.readAll(names, c.stdin))
	}
	for _, name := range names {
		named := c.aim(name)
		if named != "" {
			old := c.disk.at(c.disk.resolve(named))
			if unmatched(name, old) {
				continue
			}
			if suffix := o.value("-i"); suffix != "" && old.kind == file {
				old.moved = true // the backup is the old file under a new name, and adds nothing
				c.place(c.disk.resolveParent(named+suffix), named+suffix, old)
			}
		}
		c.edit(named, edit)
	}
	return content{}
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
		if run.out.Len() > maxText {
			return Unknown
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
		if len(out) > maxText {
			return Unknown
		}
	}
	return string(out) + line[end:]
}
