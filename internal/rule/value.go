package rule

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
)

// A Value is a value in a rule's front matter. Package item implements it for YAML.
// A method that finds the wrong sort of value reports that problem, and returns a zero value.
type Value interface {
	// Line is where the value starts in the file.
	Line() int
	// Fail reports a problem with the value.
	Fail(problem, hint lang.Message)

	// Text reads a text that is not empty.
	Text() string
	// Glob reads a glob on a name.
	Glob() string
	// PathGlob reads a glob from the project's root.
	PathGlob() string
	// OneOf reads one of the names in any letter case, and returns it as it is spelled there.
	OneOf(names ...string) string
	// List reads a list that is not empty. A single value is a list of one.
	List() []Value

	// Has reports whether the value is a mapping with that key.
	Has(key string) bool
	// Mapping calls read for each key of a mapping, and refuses keys that are not listed.
	// It returns false if the value is empty or is not a mapping.
	Mapping(keys []string, read func(key string, v Value)) bool
}

func oneOf[T any](v Value, choices ...T) (choice T) {
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = fmt.Sprint(c)
	}
	if i := slices.Index(names, v.OneOf(names...)); i >= 0 {
		return choices[i]
	}
	return choice
}

func readTexts(v Value) []string {
	var texts []string
	for _, element := range v.List() {
		texts = append(texts, element.Text())
	}
	return texts
}

func readCount(v Value) int {
	given := v.Text()
	count, err := strconv.Atoi(given)
	if given != "" && (err != nil || count < 1) {
		v.Fail(lang.Msg("%q is not a count", given), lang.Msg("write a whole number, 1 or more"))
	}
	return count
}

func readRegexp(v Value) string {
	pattern := v.Text()
	if strings.Contains(pattern, "\b") {
		v.Fail(lang.Msg(`in "double quotes", \b is a backspace and not a word boundary`),
			lang.Msg("put the pattern in 'single quotes'"))
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		hint := lang.Msg(`put \ before a bracket or another sign that stands for itself`)
		if bad.Code == syntax.ErrInvalidPerlOp || bad.Code == syntax.ErrInvalidNamedCapture || bad.Code == syntax.ErrInvalidEscape {
			hint = lang.Msg(`patterns are RE2, with no look-around, back-reference or \u; leave files out with scope, commands with unless`)
		}
		v.Fail(lang.Msg("bad pattern: %s: %q", bad.Code, bad.Expr), hint)
	}
	return pattern
}

func readExamples(v Value) []Example {
	var examples []Example
	v.Mapping([]string{"deny", "allow"}, func(key string, list Value) {
		for _, example := range list.List() {
			examples = append(examples, Example{Text: example.Text(), Line: example.Line(), Denied: key == "deny"})
		}
	})
	return examples
}
