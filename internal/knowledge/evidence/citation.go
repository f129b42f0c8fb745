// Package evidence checks that the files cited for a claim exist in the project, and later that they are unchanged.
package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// largestFile bounds what a hook hashes before it delivers a claim.
const largestFile = 8 << 20

// A Citation is a file, or some lines of it, as it was when it was cited.
type Citation struct {
	Path   string `json:"path"`           // from the project's root, with slashes
	From   int    `json:"from,omitempty"` // 0 for the whole file
	To     int    `json:"to,omitempty"`
	Digest string `json:"digest"` // of the whole file, whatever its line ends
}

// String is the citation as people write it: FILE, FILE:LINE or FILE:FROM-TO.
func (c Citation) String() string {
	switch c.From {
	case 0:
		return c.Path
	case c.To:
		return fmt.Sprintf("%s:%d", c.Path, c.From)
	}
	return fmt.Sprintf("%s:%d-%d", c.Path, c.From, c.To)
}

// Parse reads FILE, FILE:LINE or FILE:FROM-TO. It looks at no file, so the result has no digest.
func Parse(written string) (Citation, error) {
	c := Citation{Path: strings.TrimSpace(written)}
	if c.Path == "" {
		return c, lang.Errorf("the evidence names no file").WithHint("write FILE or FILE:FROM-TO")
	}
	colon := strings.LastIndexByte(c.Path, ':')
	lines := c.Path[colon+1:]
	if colon <= 0 || strings.Trim(lines, "0123456789-") != "" {
		return c, nil
	}
	first, last, isRange := strings.Cut(lines, "-")
	if !isRange {
		last = first
	}
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(last)
	if fromErr != nil || toErr != nil || from < 1 || to < from {
		return c, lang.Errorf("%q has no valid range of lines", written).
			WithHint("write FILE:FROM-TO, counting from 1, with FROM no greater than TO")
	}
	return Citation{Path: c.Path[:colon], From: from, To: to}, nil
}

// Cite verifies each written citation on disk, inside the project. Relative paths start at dir.
func Cite(p project.Project, dir string, written []string) ([]Citation, error) {
	var cited []Citation
	var problems []error
	for _, one := range written {
		if c, err := cite(p, dir, one); err != nil {
			problems = append(problems, err)
		} else if !slices.Contains(cited, c) {
			cited = append(cited, c)
		}
	}
	return cited, errors.Join(problems...)
}

func cite(p project.Project, dir, written string) (Citation, error) {
	c, err := Parse(written)
	if err != nil {
		return c, err
	}
	path := project.Absolute(dir, filepath.FromSlash(c.Path))
	rel, content, err := read(p, c.Path, path)
	if err != nil {
		return c, err
	}
	if count := countLines(content); c.To > count {
		return c, &lang.FileError{
			File: text.VisibleLine(c.Path), Line: c.To,
			Problem: lang.Msg("the file ends at line %d", count),
			Hint:    lang.Msg("read it again, and cite lines that exist"),
		}
	}
	c.Path, c.Digest = rel, text.Digest(content)
	return c, nil
}

// read reads a file of the project, and also returns its path from the root. A symlink counts as its target.
func read(p project.Project, name, path string) (rel, content string, err error) {
	path = project.Resolve(path)
	rel, inside := p.Rel(path)
	if !inside || slices.Contains(strings.Split(strings.ToLower(rel), "/"), ".git") {
		return "", "", &lang.FileError{
			File:    text.VisibleLine(name),
			Problem: lang.Msg("this is outside the project's files"),
			Hint:    lang.Msg("cite a file inside the project"),
		}
	}
	data, err := safefile.ReadAtMost(path, largestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", &lang.FileError{
			File:    text.VisibleLine(name),
			Problem: lang.Msg("there is no such file"),
			Hint:    lang.Msg("write FILE or FILE:FROM-TO, for a file of this project"),
		}
	}
	// Source in any encoding is evidence: it is only counted and hashed, never shown.
	return rel, text.Normalize(text.FromUTF16(data)), err
}

func countLines(content string) int {
	if content == "" {
		return 0
	}
	return 1 + strings.Count(strings.TrimSuffix(content, "\n"), "\n")
}

// Strings is each citation as people write it.
func Strings(cited []Citation) []string {
	written := make([]string, len(cited))
	for i, c := range cited {
		written[i] = c.String()
	}
	return written
}
