package check

import (
	"fmt"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// Lines formats each violation as `FILE:LINE: ACTION: RULE: WHAT`, which editors can jump to. The `instead` text
// is printed once after consecutive violations that share it.
func (r Report) Lines(l lang.Language) []string {
	var lines []string
	for i, v := range r.Violations {
		lines = append(lines, fmt.Sprintf("%s: %s: %s: %s", Place(v.Path, v.Line), v.Action, v.Rule, v.Message.In(l)))
		if i+1 == len(r.Violations) || r.Violations[i+1].Instead != v.Instead {
			lines = append(lines, l.Sprintf("  instead: %s", text.Visible(v.Instead)))
		}
	}
	for _, u := range r.Unchecked {
		lines = append(lines, Place(u.Path, 0)+": "+u.describe(l))
	}
	return lines
}

func (u Unchecked) describe(l lang.Language) string {
	return text.VisibleLine(l.Sprintf("not checked: %w", u.Cause))
}

// Place is FILE:LINE on one line, with the name quoted if it could be mistaken for anything else.
func Place(path string, line int) string {
	// GitHub takes a line of a log that starts with :: for a command.
	if text.VisibleLine(path) != path || strings.HasPrefix(path, "::") {
		path = strconv.Quote(path)
	}
	if line > 0 {
		path += ":" + strconv.Itoa(line)
	}
	return path
}

// Summary counts what was checked and found.
func (r Report) Summary() lang.Message {
	warnings := 0
	for _, v := range r.Violations {
		if v.Action == rule.Warn {
			warnings++
		}
	}
	return lang.Msg("files: %d, violations: %d, warnings: %d, not checked: %d",
		r.Files, len(r.Violations)-warnings, warnings, len(r.Unchecked))
}

// Annotations formats each violation as a GitHub Actions workflow command.
func (r Report) Annotations(l lang.Language) []string {
	var lines []string
	for _, v := range r.Violations {
		level := "error"
		if v.Action == rule.Warn {
			level = "warning"
		}
		said := l.Sprintf("%s\nInstead: %s", v.Message, text.Visible(v.Instead))
		lines = append(lines, annotation(level, v.Path, v.Line, "ringi "+v.Rule, said))
	}
	for _, u := range r.Unchecked {
		lines = append(lines, annotation("error", u.Path, 0, "ringi", u.describe(l)))
	}
	return lines
}

func annotation(level, path string, line int, title, message string) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	place := "file=" + property.Replace(path)
	if line > 0 {
		place += ",line=" + strconv.Itoa(line)
	}
	return fmt.Sprintf("::%s %s,title=%s::%s", level, place, property.Replace(title), data.Replace(message))
}

// A Row is a violation or an unchecked file in the JSON output.
type Row struct {
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Action  string `json:"action"` // deny, ask, warn, or unchecked
	Match   string `json:"match,omitempty"`
	Message string `json:"message"`
	Instead string `json:"instead,omitempty"`
}

// Rows lists the violations and then the unchecked files. It never returns nil.
func (r Report) Rows(l lang.Language) []Row {
	rows := []Row{}
	for _, v := range r.Violations {
		rows = append(rows, Row{v.Path, v.Line, v.Rule, v.Action.String(), v.Match, v.Message.In(l), v.Instead})
	}
	for _, u := range r.Unchecked {
		rows = append(rows, Row{Path: u.Path, Action: "unchecked", Message: l.Explain(u.Cause)})
	}
	return rows
}
