package dryrun

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/check"
)

// In formats the preview as lines that are safe to print in a terminal. It returns "" if there is nothing to show.
func (pv Preview) In(l lang.Language) string {
	lines := pv.History.lines(l)
	for _, g := range pv.Scope {
		lines = append(lines, g.lines(l, "scope")...)
	}
	for _, g := range pv.Paths {
		lines = append(lines, g.lines(l, "path")...)
	}
	for _, c := range pv.Contents {
		lines = append(lines, c.lines(l)...)
	}
	if pv.Partial {
		lines = append(lines, l.Translate("Not all of the tree could be searched in time, so there may be more."))
	}
	for _, expr := range pv.Slow {
		lines = append(lines, l.Sprintf("warning: `%s` will be slow on large texts: it has no fixed word to look for first. Add one if you can.", shown(expr)))
	}
	return strings.Join(lines, "\n")
}

func shown(s string) string { return text.VisibleLine(text.Clip(s, maxSampleText)) }

func (g Glob) lines(l lang.Language, key string) []string {
	line := l.Sprintf("%s `%s` matches %s", key, shown(g.Glob), fileCount(g.Files))
	names := make([]string, len(g.Samples))
	for i, path := range g.Samples {
		names[i] = check.Place(path, 0)
	}
	if g.Files > len(names) {
		names = append(names, "…")
	}
	if len(names) > 0 {
		line += " (" + strings.Join(names, ", ") + ")"
	}
	if g.Hint == nil {
		return []string{line}
	}
	return []string{line, l.Sprintf("  hint: %s; `%s` matches %s", g.Hint.Mistake, shown(g.Hint.Glob), fileCount(g.Hint.Files))}
}

// In explains the mistake in l.
func (s Mistake) In(l lang.Language) string {
	switch s {
	case BareFolder:
		return l.Translate("a folder's name does not match the files in it")
	case RootOnly:
		return l.Translate("a glob starts at the project's root")
	case OneLevel:
		return l.Translate("only **/ reaches into subfolders")
	case NotAList:
		return l.Translate("put alternatives in braces, as in {a,b}")
	default:
		return l.Translate("letter case matters on some disks")
	}
}

func (c Content) lines(l lang.Language) []string {
	if c.Matches == 0 {
		return []string{l.Sprintf("content `%s` matches nothing today", shown(c.Pattern))}
	}
	lines := []string{l.Sprintf("content `%s` has %s in %s today; the rule applies only to new matches",
		shown(c.Pattern), lang.Count(c.Matches, "%d match", "%d matches"), fileCount(c.Files))}
	for _, s := range c.Samples {
		lines = append(lines, strings.TrimSuffix("  "+check.Place(s.Path, s.Line)+": "+text.VisibleLine(s.Text), ": "))
	}
	return lines
}

func fileCount(n int) lang.Message { return lang.Count(n, "%d file", "%d files") }
