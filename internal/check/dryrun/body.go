package dryrun

import (
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// body refuses a text that holds an unfinished merge, or constraints that slipped out of the front matter.
func (v *vetter) body(it item.Item) {
	prose := withoutFencedCode(strings.Split(it.Text, "\n"))
	starts := func(marker string) func(string) bool {
		return func(line string) bool { return line == marker || strings.HasPrefix(line, marker+" ") }
	}
	opens, closes := starts("<<<<<<<"), starts(">>>>>>>")
	if at := slices.IndexFunc(prose, func(line string) bool { return opens(line) || closes(line) }); at >= 0 {
		v.fail(at+1, lang.Msg("this line marks a merge conflict"), lang.Msg("keep the text that you want, and delete the markers"))
	}
	if !it.Kind.Traits().Enforced || len(it.Constraints) > 0 {
		return
	}
	text := strings.Join(prose, "\n")
	if at := regexp.MustCompile(`(?im)^[ \t]*(forbid|require):\s*(#.*\s*)*(-\s*|\[\s*)?(\{\s*)?[a-z_]+:\s`).FindStringSubmatchIndex(text); at != nil {
		v.fail(1+strings.Count(text[:at[0]], "\n"), lang.Msg("%s: stands below the closing ---, so it is only text and enforces nothing", text[at[2]:at[3]]),
			lang.Msg("move it between the two lines of ---"))
	}
}

// withoutFencedCode empties the lines of each closed code block, which may show anything.
func withoutFencedCode(lines []string) []string {
	lines = slices.Clone(lines)
	start, fence := 0, ""
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case fence == "" && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")):
			start, fence = i, line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		case fence != "" && strings.HasPrefix(line, fence):
			clear(lines[start : i+1])
			fence = ""
		}
	}
	return lines
}
