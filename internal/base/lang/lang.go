// Package lang shows messages in the person's language.
//
// The code holds the English text, which is also the key into each catalogue in catalogs/.
// Where one English text needs two translations, a context in braces tells them apart:
// "{date}Adopted" is shown in English as "Adopted".
package lang

import (
	"fmt"
	"strings"
)

// Language is the code of a language that has a catalogue. The zero value is English.
type Language string

// The languages that code or tests name. Any other needs only its catalogue.
const (
	English  Language = ""
	Japanese Language = "ja"
)

// Parse reads a code, a locale or a language's name, such as "ja", "ja_JP.UTF-8", "Japanese" or "日本語".
func Parse(name string) (Language, bool) {
	name = strings.ToLower(name)
	if i := strings.IndexAny(name, "_-.@"); i >= 0 {
		name = name[:i]
	}
	if name == "en" || name == "english" {
		return English, true
	}
	const longestCode = 3 // to compare with a code reads no catalogue
	for _, l := range All()[1:] {
		if name == l.Code() || len(name) > longestCode && (strings.EqualFold(name, l.Translate("{in English}English")) || strings.EqualFold(name, l.Name())) {
			return l, true
		}
	}
	return English, false
}

// OfLocale is the language of a locale such as "ja_JP.UTF-8". One with no catalogue gets English.
func OfLocale(name string) Language {
	l, _ := Parse(name)
	return l
}

// Code is the language's ISO 639 code.
func (l Language) Code() string {
	if l == English {
		return "en"
	}
	return string(l)
}

// Name is what the language's speakers call it.
func (l Language) Name() string { return l.Translate("{own name}English") }

// Translate looks up a finished text.
func (l Language) Translate(english string) string {
	if translated, ok := l.lookUp(english); ok {
		return translated
	}
	if rest, ok := strings.CutPrefix(english, "{"); ok {
		_, english, _ = strings.Cut(rest, "}")
	}
	return english
}

// Term translates one value of a string type, such as an item's kind. Call it from a method
// of that type: the catalogue's test then asks for a translation of each of the type's constants.
func (l Language) Term(context, value string) string { return l.Translate("{" + context + "}" + value) }

// Sprintf translates a format and fills it in. Arguments that are [Translatable] or errors are translated too.
func (l Language) Sprintf(format string, args ...any) string {
	translated := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Translatable:
			translated[i] = arg.In(l)
		case error:
			translated[i] = l.Explain(arg)
		default:
			translated[i] = arg
		}
	}
	return fmt.Sprintf(strings.ReplaceAll(l.Translate(format), "%w", "%v"), translated...)
}
