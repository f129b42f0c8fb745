package objection

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// In describes the entry in l: a line for the call, and an indented one for each reason.
func (e Entry) In(l lang.Language) string {
	call := text.Visible(e.Call)
	if call == "" {
		call = l.Translate("(arguments not shown)")
	}
	lines := []string{strings.Join([]string{
		e.Time.Local().Format("2006-01-02 15:04"), e.Outcome.In(l), text.VisibleLine(e.Tool), strings.ReplaceAll(call, "\n", "\n    | "),
	}, "  ")}
	if e.Reason != "" {
		lines = append(lines, text.VisibleLine(e.Reason))
	}
	for _, hit := range e.Hits {
		lines = append(lines, text.VisibleLine(hit.In(l)))
	}
	return strings.Join(lines, "\n  ")
}

// In describes the hit in l.
func (h Hit) In(l lang.Language) string {
	place := h.Path
	if h.Line > 0 {
		place = l.Sprintf("%s:%d", h.Path, h.Line)
	}
	return l.Sprintf("rule %s (%s) %s %s", h.Rule, h.Action, place, h.Match)
}

// In names the outcome in l.
func (o Outcome) In(l lang.Language) string {
	return l.Term("outcome", string(o))
}
