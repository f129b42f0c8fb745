package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// actsOnFiles reports whether it is worth looking at the disk to learn which files a command is given.
func actsOnFiles(words []word) bool {
	texts := textsOf(words)
	return slices.ContainsFunc(texts, func(text string) bool {
		name := programName(text)
		inPlace := listed("sed gsed perl", name) && slices.ContainsFunc(texts, func(s string) bool { return strings.HasPrefix(s, "-") && strings.Contains(s, "i") })
		return inPlace || listed("rm unlink shred mv cp truncate touch tee cat", name)
	})
}

func (c call) xargs() content {
	o := grammar{
		valued:   "-I -J -n -L -P -s -d -E -a --max-args --max-procs --delimiter --arg-file",
		attached: "-i -l -e", same: "-I=-i=-J=--replace -0=--null -d=--delimiter -a=--arg-file -n=--max-args", closed: true, ordered: true,
	}.parse(c.args())
	words := c.words[len(c.words)-len(o.operands):]
	if len(words) == 0 {
		words = plainWords("echo")
	}
	source := c.readAll(o.values("-a"), c.stdin)
	input := source.typed()
	if actsOnFiles(words) {
		input = source.text()
	}
	items := xargsItems(input, o)
	c.stdin = content{}
	if len(items) == 0 || o.has("-I") || o.value("-n") == "1" {
		mark := ""
		if o.has("-I") {
			mark = cmp.Or(o.value("-I"), "{}")
		}
		return c.unroll(items, func(item string) content { return c.with(filledIn(words, mark, item)).run() })
	}
	c.spend(Words, len(items))
	most, _ := strconv.Atoi(o.value("-n"))
	var out []content
	for batch := range slices.Chunk(items, cmp.Or(max(most, 0), len(items))) {
		out = append(out, c.with(slices.Concat(words, plainWords(batch...))).run())
	}
	return concat(out...)
}

func xargsItems(input string, o options) []string {
	separators := " \t\n"
	switch {
	case o.has("-0"):
		separators = "\x00"
	case o.has("-d"):
		separators = unescapeC(o.value("-d"))
	case o.has("-I"):
		separators = "\n"
	default:
		items, _ := splitOutsideQuotes(input, separators)
		for i, item := range items {
			items[i] = dropQuotes(item)
		}
		return slices.DeleteFunc(items, func(item string) bool { return item == "" })
	}
	return strings.FieldsFunc(input, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// filledIn puts an item in the place of each mark, or at the end if there is no mark.
func filledIn(words []word, mark, item string) []word {
	if mark == "" {
		return append(slices.Clip(words), word{text: item})
	}
	filled := slices.Clone(words)
	for i, w := range filled {
		if strings.Contains(w.text, mark) {
			filled[i] = word{text: replaced(w.text, word{text: mark}, item, true)}
		}
	}
	return filled
}

// parallel reads GNU parallel, which gives its command to a shell.
func (c call) parallel() content {
	words := grammar{valued: "-j -n -N -S -a --jobs --colsep --joblog", closed: true, ordered: true}.parse(c.args()).words()
	items := []string{Unknown}
	if at := slices.Index(words, ":::"); at >= 0 {
		words, items = words[:at], words[at+1:]
	}
	template := strings.Join(words, " ")
	if !strings.Contains(template, "{}") {
		template += " {}"
	}
	err := c.err
	c.unroll(items, func(item string) content {
		return c.newShell(nil).bash(strings.ReplaceAll(template, "{}", item), content{})
	})
	c.err = err // it has marks of its own, which no shell could read
	return c.unforeseen()
}
