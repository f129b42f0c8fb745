package agents

import (
	"regexp"
	"strings"
	"sync"

	"ringi/internal/base/text"
)

// maxWrapped bounds the lines that are joined into one row.
const maxWrapped = 20

// wrappedLines counts the lines after the first that belong to a row which an editor or a model has wrapped.
func wrappedLines(lines []string) (more int) {
	if first := joined(lines[0]); !strings.Contains(first, "](") || !strings.Contains(strings.ToLower(first), ".md") {
		return 0
	}
	for next := 1; next < min(len(lines), maxWrapped) && continuesItem(lines[next]); next++ {
		if isWholeRow(unwrap(lines[:next])) && !startsWithField(lines[next]) {
			break
		}
		if isWholeRow(unwrap(lines[:next+1])) {
			more = next
		}
	}
	return more
}

// unwrap is [joined] with spaces for the line ends, so that offsets stay the same.
func unwrap(lines []string) string {
	return strings.NewReplacer("\r", " ", "\n", " ").Replace(joined(lines...))
}

// joined joins lines, and drops the last line end, and the colour codes that a copy from a terminal brings.
func joined(lines ...string) string {
	all := strings.Join(lines, "")
	if strings.Contains(all, "\x1b[") {
		all = colourCode().ReplaceAllString(all, "")
	}
	return withoutLineEnd(all)
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;:]*[mK]`) })

func isWholeRow(line string) bool {
	_, _, ok := parseRow(line)
	return ok && strings.LastIndexByte(line, '[') < strings.LastIndexByte(line, ']')
}

// continuesItem is false for a blank line, and for one that starts a list item or another block.
func continuesItem(line string) bool {
	line = strings.TrimLeft(joined(line), blank+text.BOM)
	marker := line[:len(line)-len(strings.TrimLeft(line, "-+*・.)"+digits))]
	switch rest := line[len(marker):]; {
	case line == "" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "##") || strings.HasPrefix(line, "<!--") ||
		strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		return false
	case marker == "":
		return true
	default:
		return !strings.Contains(rest, "](")
	}
}

// startsWithField tells the rest of a row's fields from a remark below the row.
func startsWithField(line string) bool {
	line = strings.TrimLeft(joined(line), blank+emphasis+"[/,")
	f, ok := readField(line, 0, len(line)-len(strings.TrimLeftFunc(line, isNameLetter)))
	return ok && !f.unreadable
}
