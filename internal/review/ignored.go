package review

import (
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

// An IgnoredFile is a file in the project that is neither in force nor waiting for a decision.
type IgnoredFile struct {
	Path string // as messages show it
	Why  error
	ID   item.ID // "" if the file cannot be an item
	Kind item.Kind

	Decided bool // a person knows that it is not in force, so doctor only warns
}

// DisplayPath formats a path for a message. A path inside the project is made relative to its root.
func DisplayPath(p project.Project, path string) string {
	if rel, ok := p.Rel(path); ok {
		path = rel
	}
	return text.VisibleLine(path)
}
