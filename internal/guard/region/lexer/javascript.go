package lexer

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// chroma's lexers for JavaScript and its relatives take some code for a string, which would switch a rule off there.

func isJavaScript(language string) bool {
	return slices.Contains([]string{"javascript", "typescript", "react", "vue"}, strings.ToLower(language))
}

// isStrayQuote recognises the apostrophe of <p>Don't</p>. The lexer starts a string there, which would hide the code
// up to the next quote, but in these languages a string ends with its line.
func isStrayQuote(language string, token chroma.Token) bool {
	quoted := token.Type == chroma.StringSingle || token.Type == chroma.StringDouble
	return quoted && strings.Count(token.Value, "\n") > strings.Count(token.Value, "\\\n") && isJavaScript(language)
}

// adjustedLexers keeps the results of [withNestedBraces], since a lexer compiles its patterns once.
var adjustedLexers sync.Map

// withNestedBraces keeps a lexer from ending `${f({a}) + b}` at the first closing brace.
func withNestedBraces(l chroma.Lexer) chroma.Lexer {
	const state = "interp-inside"
	if known, ok := adjustedLexers.Load(l); ok {
		return known.(chroma.Lexer)
	}
	original, ok := l.(*chroma.RegexLexer)
	if !ok || !isJavaScript(l.Config().Name) {
		return l
	}
	rules := original.MustRules().Clone()
	rules[state] = slices.Insert(rules[state], 0, chroma.Rule{Pattern: `\{`, Type: chroma.Punctuation, Mutator: chroma.Push(state)})
	result := chroma.MustNewLexer(l.Config(), func() chroma.Rules { return rules }).SetRegistry(lexers.GlobalLexerRegistry)
	adjustedLexers.Store(l, result)
	return result
}
