package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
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

// patch follows the program of that name.
func (c call) patch(o options) content {
	diff := c.stdin
	if names := append(o.values("-i"), o.words()[min(1, len(o.operands)):]...); len(names) > 0 {
		diff = c.read(names[0], c.stdin)
	}
	strip, err := strconv.Atoi(o.value("-p"))
	switch {
	case o.has("--dry-run"):
		return unknownText()
	case o.has("-R -o -d") || err != nil && o.first() == "":
		return c.unforeseen()
	}
	return c.applyDiff(diff, func(name string) string { return cmp.Or(o.first(), withoutFolders(name, strip)) })
}

func (c call) gitApply(o options) content {
	strip, _ := strconv.Atoi(cmp.Or(o.value("-p"), "1"))
	switch diff := c.readAll(o.words(), c.stdin); {
	case o.has("--check --stat --numstat --summary --cached") && !o.has("--apply"):
		return unknownText()
	case o.has("-R --reverse --directory --include --exclude") || c.topLevel() != c.variable("PWD"):
		return c.unforeseen()
	default:
		return c.applyDiff(diff, func(name string) string { return withoutFolders(name, strip) })
	}
}

// applyDiff follows a diff that the line spells out. The tools allow for more than is read here, so the audit looks too.
func (c call) applyDiff(diff content, nameOf func(string) string) content {
	for _, p := range parseDiff(diff.typed()) {
		switch {
		case p.to == "/dev/null":
			c.remove(nameOf(p.from), false)
		case p.from == "/dev/null":
			c.write(c.aim(nameOf(p.to)), literal(p.apply("")), false)
		default:
			c.edit(c.aim(nameOf(p.to)), func(old content) content { return old.through(p.apply) })
		}
	}
	return c.unforeseen()
}

func withoutFolders(name string, count int) string {
	for ; count > 0 && strings.Contains(name, "/"); count-- {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}

// parseDiff goes by what each line starts with, since the counts of a diff that was typed are often wrong.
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
			header := cursor{rest: line[len("@@ -"):]}
			start, _ := strconv.Atoi(header.span(digits))
			if !header.take(",0") {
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

// add takes one line of a hunk. It is false for a line that ends it.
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
			return Unknown
		}
		out, done = append(append(out, lines[done:at]...), h.new...), at+len(h.old)
	}
	return strings.Join(append(out, lines[done:]...), "")
}

// find looks outwards from the hunk's line, and not before first.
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
