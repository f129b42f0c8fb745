package home

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const (
	maxFlatYAML  = 64 << 10
	mostProblems = 10 // more would be noise: such a file is something else altogether
)

// A Pair is one `key: value` line.
type Pair struct {
	Key, Value string
	Line       int
}

// ReadFlatYAML reads a file of flat keys; a missing one has none. It stands in for a YAML
// library because the guard reads the config, and cannot afford to link one.
func ReadFlatYAML(path string) ([]Pair, error) {
	pairs, _, err := readFlatYAML(path)
	return pairs, err
}

// readFlatYAML also returns the lines that it could not read.
func readFlatYAML(path string) (pairs []Pair, unread []string, err error) {
	data, err := safefile.ReadIfExistsUpTo(path, maxFlatYAML)
	if err != nil {
		return nil, nil, err
	}
	var problems []error
	margin := 0
	for i, line := range strings.Split(text.Normalize(text.FromUTF16(data)), "\n") {
		bare := strings.TrimSpace(line)
		if bare == "" || bare == "---" || bare == "..." || bare[0] == '#' {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		key, value, _, ok := splitPair(bare)
		// Only what counts is decoded, so a comment in Shift_JIS does no harm.
		_, undecoded := text.Decode(path, []byte(key+value))
		problem, foreign := errors.AsType[*lang.FileError](undecoded)
		switch {
		case foreign:
		case !ok:
			problem = &lang.FileError{
				Problem: lang.Msg("cannot read %q", text.Clip(bare, 60)),
				Hint:    lang.Msg("write key: value on one line, with an ASCII colon, and put any quotes round the whole value"),
			}
		case indent > margin && len(pairs) > 0 && pairs[len(pairs)-1].Value == "":
			problem = &lang.FileError{
				Problem: lang.Msg("%q is nested under %q", key, pairs[len(pairs)-1].Key),
				Hint:    lang.Msg("keys are flat: start each at the margin"),
			}
		default:
			pairs, margin = append(pairs, Pair{key, value, i + 1}), indent
			continue
		}
		if unread = append(unread, bare); len(problems) < mostProblems {
			problem.File, problem.Line = path, i+1
			problems = append(problems, problem)
		}
	}
	return pairs, unread, errors.Join(problems...)
}

// splitPair reads a line with no line end. The comment keeps the spaces before it.
func splitPair(line string) (key, value, comment string, ok bool) {
	key, rest, ok := strings.Cut(line, ":")
	key = strings.Trim(strings.TrimSpace(strings.TrimLeft(key, text.BOM)), `"'`)
	if quoted := strings.TrimSpace(rest); ok && quoted != "" && (quoted[0] == '"' || quoted[0] == '\'') {
		value, comment, ok = unquote(quoted)
		if after := strings.TrimSpace(comment); after != "" && after[0] != '#' {
			return key, value, "", false
		}
		return key, value, comment, ok
	}
	if i := strings.Index(strings.ReplaceAll(rest, "\t", " "), " #"); i >= 0 {
		end := len(strings.TrimRight(rest[:i], " \t"))
		rest, comment = rest[:end], rest[end:]
	}
	if value = strings.TrimSpace(rest); strings.EqualFold(value, "null") {
		value = ""
	}
	startsABlock := value != "" && strings.Trim(value, "|>+-") == "" && strings.ContainsAny(value[:1], "|>")
	return key, value, comment, ok && !startsABlock
}

// unquote keeps a backslash that escapes nothing, so "C:\notes" reads as it was meant.
func unquote(s string) (value, rest string, ok bool) {
	quote := s[0]
	var out strings.Builder
	for i := 1; i < len(s); i++ {
		next := s[i:min(i+2, len(s))]
		switch {
		case quote == '"' && (next == `\\` || next == `\"`), quote == '\'' && next == `''`:
			i++
		case s[i] == quote:
			return out.String(), s[i+1:], true
		}
		out.WriteByte(s[i])
	}
	return "", "", false
}

// setFlatYAML rewrites the line that sets key, or adds one.
func setFlatYAML(content, key, value string) string {
	if strings.Trim(value, "abcdefghijklmnopqrstuvwxyz0123456789") != "" || value == "" || value == "null" {
		value = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
	}
	lines := text.Lines(content)
	lineEnd := "\n"
	if len(lines) > 0 {
		lineEnd = cmp.Or(text.LineEnd(lines[0]), lineEnd)
	}
	for i, line := range slices.Backward(lines) {
		bare := strings.TrimRight(line, "\r\n")
		spelled, _, isPair := strings.Cut(bare, ":")
		if name, _, comment, _ := splitPair(bare); isPair && strings.EqualFold(name, key) {
			lines[i] = spelled + ": " + value + comment + line[len(bare):]
			return strings.Join(lines, "")
		}
	}
	if content != "" && text.LineEnd(content) == "" {
		content += lineEnd
	}
	return content + key + ": " + value + lineEnd
}
