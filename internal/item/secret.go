package item

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/rule"
)

// CheckNoSecret refuses a text that surely holds a secret, other than in a rule's examples. It is for
// new texts, and is no part of [Parse], since those that were approved earlier must keep loading.
func (it Item) CheckNoSecret() error {
	line, counted := 1, 0
	for _, m := range secrets.Find(it.Text, secrets.Key, secrets.Password, secrets.Card, secrets.MyNumber) {
		line, counted = line+strings.Count(it.Text[counted:m.Start], "\n"), m.Start
		if start, _, _ := strings.Cut(it.Text[m.Start:m.End], "\n"); m.Certainty == secrets.Sure && !it.isExample(start, line) {
			return &lang.FileError{
				File: it.File, Line: line,
				Problem: lang.Msg("this line holds %s, and ringi stores no secret", m.Detector.Finds()),
				Hint:    lang.Msg("say where it is kept, or write a placeholder such as <token>; only a rule's examples may hold a made-up one"),
			}
		}
	}
	return nil
}

// isExample reports whether a piece of the file, found on that line, belongs to an example.
func (it Item) isExample(piece string, line int) bool {
	piece = piece[:strings.IndexAny(piece+`\`, `\'"`)] // YAML may have escaped or closed the rest
	return slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool {
		return slices.ContainsFunc(c.Examples, func(e rule.Example) bool {
			return e.Line <= line && line <= e.Line+strings.Count(e.Text, "\n")+1 && strings.Contains(e.Text, piece)
		})
	})
}
