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

// A filePatch is what a unified diff does to one file.
type filePatch struct {
	from, to string // as the diff spells them; /dev/null for none
	hunks    []hunk
}

// A hunk replaces some lines, at or near a line.
type hunk struct {
	line     int // from 0
	old, new []string
}

// patch models the program patch.
func (c Command) patch(o argv.Options) sim.Content {
	diff := c.Stdin
	if names := append(o.Values("-i"), o.Words()[min(1, len(o.Operands)):]...); len(names) > 0 {
		diff = c.Read(names[0], c.Stdin)
	}
	strip, err := strconv.Atoi(o.Value("-p"))
	switch {
	case o.Has("--dry-run"):
		return sim.UnknownText()
	case o.Has("-R -o -d") || err != nil && o.First() == "":
		return c.MarkUnforeseen()
	}
	return c.applyDiff(diff, func(name string) string { return cmp.Or(o.First(), withoutFolders(name, strip)) })
}

func (c Command) gitApply(o argv.Options) sim.Content {
	strip, _ := strconv.Atoi(cmp.Or(o.Value("-p"), "1"))
	switch diff := c.ReadAll(o.Words(), c.Stdin); {
	case o.Has("--check --stat --numstat --summary --cached") && !o.Has("--apply"):
		return sim.UnknownText()
	case o.Has("-R --reverse --directory --include --exclude") || c.topLevel() != c.Variable("PWD"):
		return c.MarkUnforeseen()
	default:
		return c.applyDiff(diff, func(name string) string { return withoutFolders(name, strip) })
	}
}

// applyDiff applies a diff that the command line spells out. The real tools accept more than is parsed here, so
// the audit also runs afterwards.
func (c Command) applyDiff(diff sim.Content, nameOf func(string) string) sim.Content {
	for _, p := range parseDiff(diff.InlineText()) {
		switch {
		case p.to == "/dev/null":
			c.Remove(nameOf(p.from), false)
		case p.from == "/dev/null":
			c.Write(c.AbsTarget(nameOf(p.to)), sim.Literal(p.apply("")), false)
		default:
			c.Edit(c.AbsTarget(nameOf(p.to)), func(old sim.Content) sim.Content { return old.Filter(p.apply) })
		}
	}
	return c.MarkUnforeseen()
}

func withoutFolders(name string, count int) string {
	for ; count > 0 && strings.Contains(name, "/"); count-- {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}

// parseDiff goes by the first character of each line, since the line counts in a hand-written diff are often
// wrong.
func parseDiff(diff string) []filePatch {
	var patches []filePatch
	var open *hunk
	lines := slices.Collect(strings.Lines(diff))
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			patches, open = append(patches, filePatch{from: nameInHeader(line), to: nameInHeader(lines[i+1])}), nil
			i++
		case strings.HasPrefix(line, "@@ -") && patches != nil:
			p := &patches[len(patches)-1]
			header := scan.Cursor{Rest: line[len("@@ -"):]}
			start, _ := strconv.Atoi(header.Span(scan.Digits))
			if !header.Take(",0") {
				start--
			}
			p.hunks = append(p.hunks, hunk{line: start})
			open = &p.hunks[len(p.hunks)-1]
		case open != nil && !open.add(line):
			open = nil
		}
	}
	return patches
}

func nameInHeader(line string) string {
	name, _, _ := strings.Cut(strings.TrimSpace(line[len("--- "):]), "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		return unquoted
	}
	return name
}

// add adds one line to a hunk. It reports false for a line that ends the hunk.
func (h *hunk) add(line string) bool {
	switch line[0] {
	case '\n':
		return h.add(" \n")
	case ' ':
		h.old, h.new = append(h.old, line[1:]), append(h.new, line[1:])
	case '-':
		h.old = append(h.old, line[1:])
	case '+':
		h.new = append(h.new, line[1:])
	default:
		return false
	}
	return true
}

// apply gives Unknown if a hunk does not fit.
func (p filePatch) apply(text string) string {
	var out []string
	lines, done := slices.Collect(strings.Lines(text)), 0
	for _, h := range p.hunks {
		at, found := h.find(lines, done)
		if !found {
			return scan.Unknown
		}
		out, done = append(append(out, lines[done:at]...), h.new...), at+len(h.old)
	}
	return strings.Join(append(out, lines[done:]...), "")
}

// find searches outwards from the hunk's line for its old text, at or after the line first.
func (h hunk) find(lines []string, first int) (at int, found bool) {
	const farthest = 200
	for distance := range farthest {
		for _, at := range [...]int{h.line - distance, h.line + distance} {
			if at >= first && at <= len(lines)-len(h.old) && slices.Equal(lines[at:at+len(h.old)], h.old) {
				return at, true
			}
		}
	}
	return 0, false
}
