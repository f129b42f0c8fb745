package bash

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// braces expands a{b,c} and {1..3}.
func (ev evaluator) braces(w *syntax.Word) [][]syntax.WordPart {
	split := *w // a loop reads the same word again
	if !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{w.Parts}
	}
	return ev.product(split.Parts)
}

func (ev evaluator) product(parts []syntax.WordPart) [][]syntax.WordPart {
	defer ev.Nest()()
	all := [][]syntax.WordPart{nil}
	for _, part := range parts {
		choices := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			choices = ev.choices(brace)
		}
		ev.Spend(sim.Words, len(all)*len(choices))
		ev.Spend(sim.Size, len(all)*len(choices)*len(all[0]))
		var longer [][]syntax.WordPart
		for _, start := range all {
			for _, choice := range choices {
				longer = append(longer, slices.Concat(start, choice))
			}
		}
		all = longer
	}
	return all
}

func (ev evaluator) choices(brace *syntax.BraceExp) [][]syntax.WordPart {
	var choices [][]syntax.WordPart
	if !brace.Sequence {
		for _, element := range brace.Elems {
			choices = append(choices, ev.product(element.Parts)...)
		}
		return choices
	}
	for _, item := range sequence(brace.Elems) {
		choices = append(choices, []syntax.WordPart{&syntax.Lit{Value: item}})
	}
	return choices
}

// sequence expands {1..3}, {01..03} or {a..c}. Any other sequence, or a long one, is unknown.
func sequence(ends []*syntax.Word) []string {
	const longest = 200
	first, last := ends[0].Lit(), ends[1].Lit()
	from, err := strconv.ParseInt(first, 10, 32)
	to, _ := strconv.ParseInt(last, 10, 32)
	letters := err != nil && len(first) == 1 && len(last) == 1
	if letters {
		from, to = int64(first[0]), int64(last[0])
	}
	if len(ends) > 2 || from < 0 || to < from || to-from > longest {
		return []string{scan.Unknown}
	}
	var items []string
	for n := from; n <= to; n++ {
		item := strconv.FormatInt(n, 10)
		if letters {
			item = string(rune(n))
		} else if first[0] == '0' && len(first) > 1 {
			item = strings.Repeat("0", max(0, max(len(first), len(last))-len(item))) + item
		}
		items = append(items, item)
	}
	return items
}
