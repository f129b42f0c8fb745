package claude

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
)

var _ host.Includer = Client{}

const (
	instructionsName      = "CLAUDE.md"
	localInstructionsName = "CLAUDE.local.md"
	sharedName            = "AGENTS.md" // loaded where there is no CLAUDE.md
	rulesFolder           = "rules"
)

// Mentions implements [host.Includer]. It reads @path, @path#L1-2 and @"a path".
func (Client) Mentions(prompt string) []string {
	var names []string
	for _, rest := range afterEachAt(prompt) {
		if quoted, ok := strings.CutPrefix(rest, `"`); ok {
			name, _, _ := strings.Cut(quoted, `"`)
			names = append(names, withoutFragment(name))
			continue
		}
		// Claude Code ends a name at its last ASCII letter or digit, so a full stop or a Japanese particle may follow it.
		name := withoutFragment(firstWord(rest))
		names = append(names, name, strings.TrimRightFunc(name, unicode.IsPunct), strings.TrimRightFunc(name, func(r rune) bool {
			return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
		}))
	}
	return slices.Compact(names)
}

// Imports implements [host.Includer]. It reads @path and @a\ path, outside code and comments.
func (Client) Imports(text string) []string {
	const escapedSpace = "\x00"
	if !strings.Contains(text, "@") {
		return nil
	}
	var names []string
	for _, rest := range afterEachAt(strings.ReplaceAll(proseOf(text), `\ `, escapedSpace)) {
		name := withoutFragment(strings.ReplaceAll(firstWord(rest), escapedSpace, " "))
		name, _, _ = strings.Cut(name, "](")
		names = append(names, name, strings.TrimRight(name, "*_~")) // it may be in bold
	}
	return slices.Compact(names)
}

// afterEachAt lists the text after each @ that is not inside a word, up to the length of a path.
func afterEachAt(text string) []string {
	const longestPath = 1024
	var rests []string
	for {
		before, rest, found := strings.Cut(text, "@")
		if !found {
			return rests
		}
		if last, _ := utf8.DecodeLastRuneInString(before); last >= utf8.RuneSelf || unicode.IsSpace(last) || strings.ContainsRune("*_~[>", last) {
			rests = append(rests, rest[:min(len(rest), longestPath)])
		}
		text = rest
	}
}

func firstWord(text string) string {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end]
	}
	return text
}

func withoutFragment(name string) string {
	name, _, _ = strings.Cut(name, "#")
	return name
}

// proseOf drops fenced code, code spans and comments. A Markdown library would slow the start of every hook.
func proseOf(markdown string) string {
	var prose strings.Builder
	fence := ""
	for line := range strings.Lines(markdown) {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(trimmed, "~~~") || strings.HasPrefix(trimmed, "```") && !strings.Contains(strings.TrimLeft(trimmed, "`"), "`"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		default:
			prose.WriteString(withoutSpans(line, "`", "`"))
		}
	}
	return withoutSpans(prose.String(), "<!--", "-->")
}

func withoutSpans(text, opener, closer string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, opener)
		_, after, closed := strings.Cut(rest, closer)
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before + " ")
		text = after
	}
}

// Instructions implements [host.Includer].
func (c Client) Instructions(h home.Home, start string) []string {
	user := paths.UserDir(h)
	return slices.Concat(ruleFiles(user), []string{filepath.Join(user, instructionsName)}, host.InstructionsAbove(c, start))
}

// FolderInstructions implements [host.Includer].
func (Client) FolderInstructions(folder string) []string {
	main := filepath.Join(folder, instructionsName)
	if !safefile.Exists(main) {
		main = filepath.Join(folder, sharedName)
	}
	files := []string{main, filepath.Join(folder, localInstructionsName)}
	if own := filepath.Join(folder, paths.Root); safefile.Exists(own) {
		files = append(append(files, filepath.Join(own, instructionsName)), ruleFiles(own)...)
	}
	return files
}

func ruleFiles(ownFolder string) []string {
	var files []string
	// The slash follows a link. What cannot be listed cannot be loaded either.
	_ = filepath.WalkDir(filepath.Join(ownFolder, rulesFolder)+"/", func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".md") {
			files = append(files, path)
		}
		return nil
	})
	return files
}

// IsInstructions implements [host.Includer].
func (Client) IsInstructions(path string) bool {
	name := filepath.Base(path)
	return strings.EqualFold(name, instructionsName) || strings.EqualFold(name, localInstructionsName) || strings.EqualFold(name, sharedName) ||
		strings.HasSuffix(name, ".md") && strings.Contains(filepath.ToSlash(path), "/"+paths.Root+"/"+rulesFolder+"/")
}
