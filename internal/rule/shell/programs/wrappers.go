package programs

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// unwrap reads what a wrapper or a shell would run.
func (c Command) unwrap() (sim.Content, bool) {
	program := c.program()
	if w, ok := argv.WrapperOf(program); ok {
		return c.runWrapped(w, c.Words[1:]), true
	}
	if run, ok := argv.RunOf(program, c.args()); ok {
		c.MarkUnforeseen() // a runner may install things
		return c.inFolderOf(run.Wrapper, run.Before).runWrapped(run.Wrapper, c.Words[1+run.Next:]), true
	}
	// git-push is git push. A name with a dot is a script of that name.
	if verb, ok := strings.CutPrefix(program, "git-"); ok && !strings.Contains(verb, ".") && !strings.HasPrefix(c.Words[0].Text, ".") {
		return c.With(slices.Concat(sim.PlainWords("git", verb), c.Words[1:])).Run(), true
	}
	if len(c.Words) > 2 {
		if c.Words[1].Text == "-m" && scan.InList("python py", strings.TrimRight(program, scan.Digits+".")) {
			c.Managed = true
			return sim.Concat(c.With(c.Words[2:]).Run(), c.MarkUnforeseen()), true
		}
	}
	switch program {
	case "bash", "sh", "zsh", "dash", "ksh", "ash", "mksh":
		return c.posixShell(), true
	case "fish", "csh", "tcsh", "concurrently":
		return c.otherShell(), true
	case "eval":
		return c.RunBash(strings.Join(c.args(), " "), c.Stdin), true
	case "source", ".":
		return c.sourceFile(), true
	case "trap":
		if o := c.parse(); len(o.Operands) > 1 {
			c.Subshell().RunBash(o.First(), sim.Content{})
		}
		return sim.Content{}, true
	case "at", "batch":
		return c.runScript(c.NewShell(nil), c.Stdin), true
	case "rtk":
		return c.rtk(), true
	case "xargs":
		return c.xargs(), true
	case "parallel":
		return c.parallel(), true
	case "tmux":
		return c.tmux(), true
	case "pwsh", "powershell":
		return c.pwsh(), true
	case "cmd":
		return c.cmd(), true
	}
	return sim.Content{}, false
}

func (c Command) runWrapped(w argv.Wrapper, words []sim.Word) sim.Content {
	if w.After != "" {
		return c.runAfterMarker(w, words)
	}
	texts := sim.TextsOf(words)
	g := argv.Grammar{Valued: w.Valued, Complete: true, Ordered: true}
	if c.program() == "pnpm" { // its -w takes no value, unlike npm's
		g.Valued = strings.Replace(g.Valued, " -w ", " ", 1)
	}
	o := g.Parse(texts)
	rest := words[len(words)-len(o.Operands):]
	if w.OwnOperands > 0 && len(rest) > 0 || c.program() == "su" || c.program() == "sg" {
		// Their flags may follow their own operands, as in `su root -c …`.
		skip := min(max(w.OwnOperands, 1), len(rest))
		if len(rest) > 1 && rest[0].Text == "-" {
			skip++
		}
		more := g.Parse(sim.TextsOf(rest[skip:]))
		o.Flags, rest = append(o.Flags, more.Flags...), rest[len(rest)-len(more.Operands):]
	}
	c = c.inFolderOf(w, o)
	c.Managed = c.Managed || w.Managed
	rest = c.takeAssigns(rest)
	switch {
	case o.Has(w.NoRun):
		return whichOutput(sim.TextsOf(rest))
	case o.Has(w.Script) || w.Joins:
		return c.NewShell(nil).RunBash(strings.Join(append(o.Values(w.Script), sim.TextsOf(rest)...), " "), c.Stdin)
	case len(rest) == 0 && (scan.InList("su script", c.program()) || scan.InList("sudo doas", c.program()) && o.Has("-s -i")):
		return c.runScript(c.NewShell(nil), c.Stdin)
	case len(rest) > 0 && w.Fetches:
		c.MarkUnforeseen()
		if at := strings.LastIndexByte(rest[0].Text, '@'); at > 0 {
			rest = slices.Concat(sim.PlainWords(rest[0].Text[:at]), rest[1:])
		}
	}
	return c.With(rest).Run()
}

// inFolderOf returns the command in the folder that a wrapper's flags choose.
func (c Command) inFolderOf(w argv.Wrapper, o argv.Options) Command {
	switch {
	case o.Has(w.Elsewhere):
		return c.In(scan.Unknown)
	case o.Has(w.Chdir):
		return c.In(o.Value(w.Chdir))
	}
	return c
}

// rtk reads the proxy that shortens a command's output. A few of its subcommands stand for other programs.
func (c Command) rtk() sim.Content {
	o := argv.Grammar{Complete: true, Ordered: true}.Parse(c.args())
	words := c.Words[len(c.Words)-len(o.Operands):]
	switch o.First() {
	case "read", "smart", "json", "log":
		c.ReadAll(argv.Grammar{Valued: "-l -m -d --level --max-lines --tail-lines --depth", Complete: true}.Parse(c.ExpandGlobs(words[1:])).Words(), c.Stdin)
	case "grep":
		c.With(slices.Concat(sim.PlainWords("grep", "-r"), words[1:])).Run()
	default:
		c.With(words).Run()
	}
	return sim.UnknownText()
}

// runAfterMarker reads the command that follows a wrapper's marker, such as --.
func (c Command) runAfterMarker(w argv.Wrapper, words []sim.Word) sim.Content {
	mark := slices.IndexFunc(words, func(arg sim.Word) bool { return scan.InList(w.After, arg.Text) })
	rest := words[mark+1:]
	switch {
	case mark < 0 && w.AddsNames:
		return sim.UnknownText()
	case mark < 0:
		return c.MarkUnforeseen()
	case w.Joins:
		return c.NewShell(nil).RunBash(strings.Join(sim.TextsOf(rest), " "), c.Stdin)
	case w.AddsNames:
		rest = filledIn(filledIn(rest, "{}", scan.Unknown), "", scan.Unknown)
	}
	return c.With(rest).Run()
}

// takeAssigns takes the NAME=value words that env and sudo allow before a command.
func (c *Command) takeAssigns(words []sim.Word) []sim.Word {
	for len(words) > 0 {
		name, _, assigns := strings.Cut(words[0].Text, "=")
		if assigns && syntax.ValidName(name) {
			c.Assigns = append(slices.Clip(c.Assigns), words[0].Text)
		} else if words[0].Text != "-" {
			break
		}
		words = words[1:]
	}
	return words
}

// whichOutput returns what `which` prints: an unknown folder and the program's name.
func whichOutput(names []string) sim.Content {
	if len(names) != 1 {
		return sim.UnknownText()
	}
	return sim.Literal(scan.Unknown + "/" + names[0] + "\n")
}
