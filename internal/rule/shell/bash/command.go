package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

func (ev evaluator) simple(c *syntax.CallExpr, stdin sim.Content) sim.Content {
	words := ev.words(c.Args)
	if len(words) == 0 {
		ev.Spend(sim.Commands, 1)
		for _, a := range c.Assigns {
			ev.assign(a)
		}
		return sim.Content{}
	}
	if ev.Zsh && len(words[0].Text) > 1 && words[0].Text[0] == '=' { // =git is the path of git
		words[0].Text = scan.Unknown + "/" + words[0].Text[1:]
	}
	if ev.Zsh && words[0].Text == "noglob" {
		words = sim.PlainWords(sim.TextsOf(words)...)
	}
	next := programs.Command{Shell: ev.Shell, Words: words, Assigns: slices.Clip(ev.Exports), Stdin: stdin, FileWords: ev.fileWords(c.Args)}
	defer ev.Set("_", words[len(words)-1].Text)
	for _, a := range c.Assigns {
		if a.Name != nil {
			next.Assigns = append(next.Assigns, a.Name.Value+"="+ev.text(a.Value))
		}
	}
	if f := ev.function(words[0].Text); f != nil {
		next.Record(true)
		return ev.invoke(f, ev.ExpandGlobs(words), stdin)
	}
	if meaning, ok := ev.Aliases[words[0].Text]; ok {
		delete(ev.Aliases, words[0].Text) // an alias may use its own name
		defer func() { ev.Aliases[words[0].Text] = meaning }()
		sh := next.NewShell(sim.TextsOf(words))
		sh.Options = ev.Options
		return sh.RunBash(meaning+` "$@"`, stdin)
	}
	return next.Run()
}

func (ev evaluator) assign(a *syntax.Assign) {
	name := a.Name.Value
	var values []string
	if a.Append {
		values, _ = ev.Lookup(name)
	}
	switch {
	case a.Array != nil:
		values = slices.Clip(values)
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				values = append(values, ev.ExpandGlobs(ev.words([]*syntax.Word{element.Value}))...)
			}
		}
		ev.Spend(sim.Words, len(values))
	case a.Index != nil:
		ev.nestedCommands(a, sim.Content{})
		values = []string{scan.Unknown}
	default:
		values = []string{strings.Join(values, " ") + ev.text(a.Value)}
		ev.Spend(sim.Size, len(values[0]))
	}
	// The later value is taken, though it may be set in a branch that does not run. The audit covers that case.
	if old, ok := ev.Local(name); ok && !a.Append && !slices.Equal(old, values) {
		ev.MarkUnforeseen()
	}
	ev.Set(name, values...)
	if ev.IsExported(name) {
		ev.Export(name)
	}
}

// declare reads export, local and the other declarations.
func (ev evaluator) declare(c *syntax.DeclClause) {
	words := []sim.Word{{Text: c.Variant.Value}}
	exported := c.Variant.Value == "export"
	for _, a := range c.Args {
		if a.Name == nil {
			flag := ev.text(a.Value)
			words, exported = append(words, sim.Word{Text: flag}), exported || flag == "-x"
			continue
		}
		name := a.Name.Value
		shown := name
		if !a.Naked {
			ev.assign(a)
			shown += "=" + ev.Variable(name)
		}
		if words = append(words, sim.Word{Text: shown}); exported {
			ev.Export(name)
		}
	}
	programs.Command{Shell: ev.Shell, Words: words, Assigns: slices.Clip(ev.Exports)}.Record(false)
}
