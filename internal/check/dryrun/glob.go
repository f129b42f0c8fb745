package dryrun

import (
	"context"
	"slices"
	"strings"

	"ringi/internal/rule"
)

// A Glob is one glob of a scope or a `path`, with the files that it matches.
type Glob struct {
	Glob    string   `json:"glob"`
	Files   int      `json:"files"`
	Samples []string `json:"samples,omitempty"`
	Hint    *Hint    `json:"hint,omitempty"`
}

// A Hint is a glob that may have been meant, since it matches more.
type Hint struct {
	Mistake Mistake `json:"slip"`
	Glob    string  `json:"glob"`
	Files   int     `json:"files"`
}

// Mistake is a common mistake in a glob.
type Mistake string

// The mistakes.
const (
	BareFolder Mistake = "folder"
	RootOnly   Mistake = "root-only"
	OneLevel   Mistake = "one-level"
	NotAList   Mistake = "list"
	LetterCase Mistake = "case"
)

func previewGlob(ctx context.Context, written string, files []string, letters rule.Case) Glob {
	glob := strings.TrimPrefix(written, "!")
	matched := matching(ctx, glob, files, letters)
	result := Glob{Glob: written, Files: len(matched), Samples: slices.Clone(matched[:min(len(matched), maxSamples)])}
	for _, hint := range corrections(glob, len(matched) == 0, files) {
		if hint.Files = len(matching(ctx, hint.Glob, files, letters)); hint.Files > result.Files {
			hint.Glob = strings.TrimSuffix(written, glob) + hint.Glob
			result.Hint = &hint
			break
		}
	}
	return result
}

func matching(ctx context.Context, glob string, files []string, letters rule.Case) []string {
	if ctx.Err() != nil {
		return nil
	}
	var matched []string
	for _, file := range files {
		if letters.Match(glob, file) {
			matched = append(matched, file)
		}
	}
	return matched
}

// corrections lists the globs that the author may have meant, likeliest first. A glob that matches some file gets
// a correction only if it would match more in a .gitignore.
func corrections(glob string, matchesNothing bool, files []string) []Hint {
	var hints []Hint
	if strings.Contains(glob, "**.") {
		hints = append(hints, Hint{Mistake: OneLevel, Glob: strings.ReplaceAll(glob, "**.", "**/*.")})
	}
	if matchesNothing && !strings.HasSuffix(glob, "*") {
		hints = append(hints, Hint{Mistake: BareFolder, Glob: glob + "/**"})
	}
	if matchesNothing || !strings.Contains(glob, "/") {
		hints = append(hints, Hint{Mistake: RootOnly, Glob: "**/" + glob})
	}
	if !matchesNothing {
		return hints
	}
	if last := strings.LastIndexByte(glob, '/'); last >= 0 {
		hints = append(hints, Hint{Mistake: OneLevel, Glob: glob[:last] + "/**" + glob[last:]})
	}
	choices := strings.FieldsFunc(glob, func(r rune) bool { return strings.ContainsRune(",| ", r) })
	return append(hints,
		Hint{Mistake: BareFolder, Glob: "**/" + glob + "/**"},
		Hint{Mistake: NotAList, Glob: "{" + strings.Join(choices, ",") + "}"},
		Hint{Mistake: LetterCase, Glob: withCaseOfFiles(glob, files)})
}

// withCaseOfFiles gives the fixed start of a glob the letter case that the tree has.
func withCaseOfFiles(glob string, files []string) string {
	fixed := strings.IndexAny(glob+"*", "*?[{")
	for _, file := range files {
		if len(file) >= fixed && strings.EqualFold(file[:fixed], glob[:fixed]) {
			return file[:fixed] + glob[fixed:]
		}
	}
	return glob
}
