package agents

import (
	"bytes"
	"os"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude/permissions"
)

// The host's limits.
const (
	maxFileSize   = 1 << 20
	maxNameLength = 256
)

// A Definition is an agent file as Claude Code understands it.
type Definition struct {
	Name, Description string
	Tools             []string // none where the file names none
	EncodingProblem   error    // set if the file loads, but is not UTF-8, so that the host misreads its text
}

// Load reads an agent file as Claude Code does. The error says why Claude Code would not load it.
func Load(file string) (Definition, error) {
	data, err := safefile.ReadAtMost(file, maxFileSize)
	if os.IsNotExist(err) {
		err = &lang.FileError{File: file, Problem: lang.Msg("it leads to no file")}
	}
	if err != nil {
		return Definition{}, err
	}
	return Parse(file, data)
}

// Parse is [Load] for bytes that were read already. It takes them raw, as
// the host does, since line ends and the encoding change the host's verdict.
func Parse(file string, data []byte) (Definition, error) {
	fields, problem := readFrontMatter(data)
	if problem == nil {
		problem = fields.problem()
	}
	if problem != nil {
		if form := encodingProblem(data); !form.IsZero() {
			problem.Problem, problem.Hint = form, lang.Msg("save it again as UTF-8, with LF line ends")
		}
		problem.File = file
		return Definition{}, problem
	}
	definition := Definition{Name: textOf(fields["name"]), Description: textOf(fields["description"])}
	if !utf8.Valid(data) {
		_, definition.EncodingProblem = text.Decode(file, data)
	}
	if tools := fields["tools"]; tools != nil {
		for _, node := range append([]*yaml.Node{tools}, tools.Content...) {
			definition.Tools = append(definition.Tools, permissions.Split(textOf(node))...)
		}
	}
	return definition, nil
}

// encodingProblem names an encoding or a line end that keeps the host from seeing the front matter.
func encodingProblem(data []byte) lang.Message {
	switch {
	case bytes.Contains(data, []byte("-\x00-\x00-")):
		return lang.Msg("the file is saved as UTF-16")
	case bytes.Contains(data, []byte("---\r")) && !bytes.Contains(data, []byte("---\r\n")):
		return lang.Msg("its lines end in CR alone")
	}
	return lang.Message{}
}

func (f fields) problem() *lang.FileError {
	for _, key := range []string{"name", "description"} {
		if textOf(f[key]) == "" {
			return &lang.FileError{
				Line:    f.line(key),
				Problem: lang.Msg("the front matter has no %s, or it is not text", key),
				Hint:    lang.Msg("write a line %s: \"…\"", key),
			}
		}
	}
	if name := textOf(f["name"]); name[0] == '-' || strings.ContainsAny(name, ":：") || utf8.RuneCountInString(name) > maxNameLength {
		return &lang.FileError{
			Line:    f.line("name"),
			Problem: lang.Msg("%q cannot be an agent's name", text.Clip(name, 60)),
			Hint:    lang.Msg("keep it short, with no colon and no - at its start"),
		}
	}
	if hooks := f["hooks"]; hooks != nil && hooks.Kind != yaml.MappingNode && hooks.ShortTag() != "!!null" {
		return &lang.FileError{
			Line:    f.line("hooks"),
			Problem: lang.Msg("hooks is not a map of events"),
			Hint:    lang.Msg("remove the line"),
		}
	}
	return nil
}

// textOf returns a value if the host reads it as a string, and "" otherwise.
func textOf(node *yaml.Node) string {
	if node == nil || node.Kind != yaml.ScalarNode {
		return ""
	}
	switch node.ShortTag() {
	case "!!null", "!!bool":
		return ""
	case "!!int", "!!float":
		if !strings.Contains(node.Value, "_") { // 1_000 is a number in YAML 1.1 only
			return ""
		}
	}
	return node.Value
}

// DescriptionIn is the description in any front matter that the host reads, such as a skill's. It is "" if there is none.
func DescriptionIn(file string) string {
	data, _ := safefile.ReadAtMost(file, maxFileSize) // an unreadable file has no description
	fields, _ := readFrontMatter(data)
	return textOf(fields["description"])
}

// SourceNotes lists the notes that a file cites, even if the file does not load.
func SourceNotes(file string) (sources []string) {
	data, _ := safefile.ReadAtMost(file, maxFileSize) // an unreadable file cites no notes
	_, rest, _ := strings.Cut(string(data), "source_notes")
	rest, _, _ = strings.Cut(rest, "---")
	for _, after := range strings.Split(rest, "notes/")[1:] {
		name, _, _ := strings.Cut(after, ".md")
		if _, isDay := workday.Parse(name); isDay {
			sources = append(sources, "notes/"+name+".md")
		}
	}
	return sources
}
