package gemini

import (
	"regexp"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

// replaceAccess decodes the replace tool. With no old text, it creates a file.
func replaceAccess(file string, in host.Input) host.Access {
	old, replacement := text.Normalize(in.Text("old_string")), text.Normalize(in.Text("new_string"))
	if old == "" {
		return host.Access{Operation: host.Write, Path: file, Find: spelled(file), Content: replacement}
	}
	return host.Access{Operation: host.Rewrite, Path: file, Find: searched(file), Rewrite: func(before string) string {
		return replace(before, old, replacement)
	}}
}

// replace gives the text that Gemini CLI would write. It changes every match, since the tool fails if it finds more than
// it was told to expect. If there is no exact match, it ignores indentation, and then all space between words and brackets.
func replace(content, old, replacement string) string {
	if strings.Contains(content, old) {
		return strings.ReplaceAll(content, old, replacement)
	}
	for _, pattern := range []string{byLines(old), byWords(old)} {
		if loose, err := regexp.Compile(`(?m)^` + pattern); err == nil && pattern != "" && loose.MatchString(content) {
			return loose.ReplaceAllStringFunc(content, func(match string) string { return indented(replacement, indentOf(match)) })
		}
	}
	if after, ok := replaceSimilar(content, old, replacement); ok {
		return after
	}
	// The edit fails, unless the person lets a model correct it. The place is then not known, but the new text is judged.
	return content + "\n" + replacement
}

func byLines(old string) string {
	lines := strings.Split(old, "\n")
	for i, line := range lines {
		lines[i] = `[ \t]*` + regexp.QuoteMeta(strings.TrimSpace(line)) + `[ \t]*$`
	}
	return strings.Join(lines, `\n`)
}

func byWords(old string) string {
	for _, mark := range "():[]{}<>=" {
		old = strings.ReplaceAll(old, string(mark), " "+string(mark)+" ")
	}
	words := strings.Fields(regexp.QuoteMeta(old)) // it quotes no space
	if len(words) == 0 {
		return ""
	}
	return `[ \t]*` + strings.Join(words, `\s*`)
}

func indentOf(s string) string { return s[:len(s)-len(strings.TrimLeft(s, " \t"))] }

// indented moves a block so that its first line has an indent.
func indented(block, indent string) string {
	lines, own := strings.Split(block, "\n"), indentOf(block)
	for i, line := range lines {
		rest, ok := strings.CutPrefix(line, own)
		if !ok {
			rest = strings.TrimLeft(line, " \t")
		}
		if lines[i] = indent + rest; strings.TrimSpace(line) == "" {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}
