package instructions

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// A document is an instruction file, split into its front matter's paths and its Markdown.
type document struct {
	paths     []string // the globs that it is limited to
	markdown  string
	firstLine int
}

func parse(file, scopeKey string, data []byte) (document, error) {
	content, err := text.Decode(file, data)
	if err != nil {
		return document{}, err
	}
	doc, err := frontmatter.Split(content)
	if err != nil {
		// A file may start with a dividing line. With paths below it, that was meant as a front matter.
		if regexp.MustCompile(`(?i)\A\s*---\s*` + scopeKey + `\s*:`).MatchString(content) {
			return document{}, unreadablePaths(file, scopeKey, doc.FenceLine)
		}
		return document{markdown: content, firstLine: 1}, nil
	}
	paths, ok := pathsIn(doc.Front, scopeKey)
	if !ok {
		return document{}, unreadablePaths(file, scopeKey, doc.FenceLine+1)
	}
	if regexp.MustCompile(`(?m)^alwaysApply:[ \t]*true\b`).MatchString(doc.Front) {
		paths = nil // Cursor then ignores the globs
	}
	return document{paths: paths, markdown: doc.Body, firstLine: doc.BodyLine}, nil
}

// unreadablePaths refuses the file, since without its paths it would apply everywhere.
func unreadablePaths(file, scopeKey string, line int) error {
	return &lang.FileError{
		File: file, Line: line,
		Problem: lang.Msg("cannot read the paths in the front matter"),
		Hint:    lang.Msg(`write %s: ["src/**/*.ts"] between two lines of ---`, scopeKey),
	}
}

// pathsIn reads only one key, as a list or a comma-separated string.
// It accepts a glob without quotes, such as **/*.ts, which is common although it is not valid YAML.
func pathsIn(front, key string) (paths []string, ok bool) {
	found := regexp.MustCompile(`(?im)^["']?` + key + `["']?[ \t]*:(.*(?:\n(?:[ \t#\]-].*|$))*)`).FindStringSubmatch(front)
	if found == nil {
		return nil, true
	}
	value := regexp.MustCompile(`(?m)(\A[ \t]*|^[ \t]*- +)([*!{][^\n'#]*?)([ \t]+#.*)?[ \t]*$`).ReplaceAllString(found[1], "$1'$2'")
	var node yaml.Node
	if yaml.Unmarshal([]byte(value), &node) != nil {
		return nil, false
	}
	for len(node.Content) == 1 && node.Kind == yaml.DocumentNode {
		node = *node.Content[0]
	}
	values := node.Content
	if node.Kind == yaml.ScalarNode && node.Tag != "!!null" {
		values = []*yaml.Node{&node}
	}
	for _, n := range values {
		if n.Kind != yaml.ScalarNode || node.Kind == yaml.MappingNode {
			return nil, false
		}
		paths = append(paths, splitGlobs(n.Value)...)
	}
	return paths, true
}

// splitGlobs cuts at the commas that are outside braces.
func splitGlobs(list string) []string {
	globs := regexp.MustCompile(`(?:\{[^}]*\}|[^,\n])+`).FindAllString(list, -1)
	for i, glob := range globs {
		globs[i] = strings.TrimSpace(glob)
	}
	return slices.DeleteFunc(globs, func(glob string) bool { return glob == "" })
}
