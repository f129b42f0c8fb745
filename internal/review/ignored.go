package review

import (
	"ringi/internal/base/project"
	"ringi/internal/base/text"
)

// DisplayPath is a path as a message gives it: from the project's root, where it is inside.
func DisplayPath(p project.Project, path string) string {
	if rel, ok := p.Rel(path); ok {
		path = rel
	}
	return text.VisibleLine(path)
}

// A IgnoredFile is a file in the project that is neither in force nor waiting.
type IgnoredFile struct {
	Path string // as messages show it
	Why  error

	Decided bool // a person has seen its text, so nobody should think it in force
}
