package rule

import "ringi/internal/base/lang"

// A Region is a set of the sorts of text that a source file has. In a constraint, the empty set means anywhere.
type Region uint8

// The sorts of text.
const (
	Code Region = 1 << iota
	Comment
	String
)

var inKey = key{name: "in", read: func(c *Constraint, v Value) {
	regions := map[string]Region{"code": Code, "comment": Comment, "string": String}
	for _, name := range v.List() {
		c.In |= regions[oneOf(name, "code", "comment", "string")]
	}
}}

func describeIn(in Region) []Clause {
	words, narrows := map[Region]lang.Message{
		Code:             lang.Msg("in code (not in comments or strings)"),
		Comment:          lang.Msg("in comments"),
		String:           lang.Msg("in strings"),
		Code | Comment:   lang.Msg("outside strings"),
		Code | String:    lang.Msg("outside comments"),
		Comment | String: lang.Msg("in comments or strings"),
	}[in]
	if !narrows {
		return nil
	}
	return []Clause{{Words: words}}
}
