package programs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// actsOnFiles reports whether it is worth looking at the disk to learn which files a command is given.
func actsOnFiles(words []sim.Word) bool {
	texts := sim.TextsOf(words)
	return slices.ContainsFunc(texts, func(text string) bool {
		name := scan.ProgramName(text)
		inPlace := scan.InList("sed gsed perl", name) && slices.ContainsFunc(texts, func(s string) bool { return strings.HasPrefix(s, "-") && strings.Contains(s, "i") })
		return inPlace || scan.InList("rm unlink shred mv cp truncate touch tee cat", name)
	})
}

func (c Command) xargs() sim.Content {
	o := argv.Grammar{
		Valued:   "-I -J -n -L -P -R -S -s -d -E -a --max-chars --process-slot-var --max-args --max-procs --delimiter --arg-file",
		Attached: "-i -l -e", Synonyms: "-I=-i=-J=--replace -0=--null -d=--delimiter -a=--arg-file -n=--max-args", Complete: true, Ordered: true,
	}.Parse(c.args())
	words := c.Words[len(c.Words)-len(o.Operands):]
	if len(words) == 0 {
		words = sim.PlainWords("echo")
	}
	source := c.ReadAll(o.Values("-a"), c.Stdin)
	input := source.InlineText()
	if actsOnFiles(words) {
		input = source.Text()
	}
	items := xargsItems(input, o)
	c.Stdin = sim.Content{}
	if len(items) == 0 || o.Has("-I") || o.Value("-n") == "1" {
		mark := ""
		if o.Has("-I") {
			mark = cmp.Or(o.Value("-I"), "{}")
		}
		return c.Unroll(items, func(item string) sim.Content { return c.With(filledIn(words, mark, item)).Run() })
	}
	c.Spend(sim.Words, len(items))
	most, _ := strconv.Atoi(o.Value("-n"))
	var out []sim.Content
	for batch := range slices.Chunk(items, cmp.Or(max(most, 0), len(items))) {
		out = append(out, c.With(slices.Concat(words, sim.PlainWords(batch...))).Run())
	}
	return sim.Concat(out...)
}

func xargsItems(input string, o argv.Options) []string {
	separators := " \t\n"
	switch {
	case o.Has("-0"):
		separators = "\x00"
	case o.Has("-d"):
		separators = scan.UnescapeC(o.Value("-d"))
	case o.Has("-I"):
		separators = "\n"
	default:
		items, _ := scan.SplitOutsideQuotes(input, separators)
		for i, item := range items {
			items[i] = scan.DropQuotes(item)
		}
		return slices.DeleteFunc(items, func(item string) bool { return item == "" })
	}
	return strings.FieldsFunc(input, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// filledIn puts an item in the place of each mark, or at the end if there is no mark.
func filledIn(words []sim.Word, mark, item string) []sim.Word {
	if mark == "" {
		return append(slices.Clip(words), sim.Word{Text: item})
	}
	filled := slices.Clone(words)
	for i, w := range filled {
		if strings.Contains(w.Text, mark) {
			filled[i] = sim.Word{Text: sim.ReplaceFixed(w.Text, sim.Word{Text: mark}, item, true)}
		}
	}
	return filled
}

// parallel reads GNU parallel, which gives its command to a shell.
func (c Command) parallel() sim.Content {
	words := argv.Grammar{Valued: "-j -n -N -S -a --jobs --colsep --joblog", Complete: true, Ordered: true}.Parse(c.args()).Words()
	items := []string{scan.Unknown}
	if at := slices.Index(words, ":::"); at >= 0 {
		words, items = words[:at], words[at+1:]
	} else if input := c.Stdin.InlineText(); input != "" && actsOnFiles(sim.PlainWords(strings.Fields(strings.Join(words, " "))...)) {
		items = nil
		for line := range strings.Lines(input) {
			items = append(items, "'"+strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "'", `'\''`)+"'")
		}
	}
	template := strings.Join(words, " ")
	if !strings.Contains(template, "{}") {
		template += " {}"
	}
	err := c.Err
	c.Unroll(items, func(item string) sim.Content {
		return c.NewShell(nil).RunBash(strings.ReplaceAll(template, "{}", item), sim.Content{})
	})
	c.Err = err // parallel has placeholders of its own, which are not shell syntax
	return c.MarkUnforeseen()
}
