package toolcall

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// MaxDepth is how deeply the arguments of a call may nest, for their text to be searched.
const MaxDepth = 64

// Texts is all the text that a call sends: strings and numbers at any depth, and the keys of nested objects.
func (c Analysis) Texts() ([]string, error) { return textsOf(c.Input) }

func textsOf(in host.Input) ([]string, error) {
	var texts []string
	for _, argument := range in {
		if !collect(&texts, argument.Name, argument.Value, 1) {
			return texts, tooDeep()
		}
	}
	return texts, nil
}

// Texts is all the text that a command is given, decoded in the same way as the arguments of a tool.
func Texts(c shell.Command) ([]string, error) {
	var in host.Input
	for _, word := range c.Texts() {
		in = append(in, host.Argument{Value: gjson.Result{Type: gjson.String, Str: word}})
	}
	return textsOf(in)
}

// namesCredential reports whether an argument's name suggests a secret. Such a value is also
// searched together with its name, since a password cannot be recognised by itself.
func namesCredential(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"pass", "pwd", "secret", "token", "key", "パスワード"}, func(part string) bool { return strings.Contains(name, part) })
}

// collect appends the texts in a value. It is false if the value nests deeper than [MaxDepth].
func collect(texts *[]string, name string, value gjson.Result, depth int) (whole bool) {
	if (value.Type == gjson.String || value.Type == gjson.Number) && namesCredential(name) {
		*texts = append(*texts, `"`+name+`": "`+value.String()+`"`)
	}
	switch value.Type {
	case gjson.String:
		*texts = append(*texts, unescapeURL(value.Str))
		// Some tools take JSON as a string, where an escape could hide a match.
		if s := value.Str; s != "" && (s[0] == '{' || s[0] == '[') && strings.Contains(s, `\`) && json.Valid([]byte(s)) {
			return collect(texts, "", gjson.Parse(s), depth+1)
		}
	case gjson.Number:
		*texts = append(*texts, value.Raw)
	case gjson.JSON:
		whole = depth <= MaxDepth
		if whole {
			value.ForEach(func(key, member gjson.Result) bool {
				if key.Type == gjson.String {
					*texts = append(*texts, key.Str)
				}
				whole = collect(texts, key.Str, member, depth+1)
				return whole
			})
		}
		return whole
	default:
	}
	return true
}

func tooDeep() error {
	return lang.Errorf("the call's arguments nest deeper than the limit of %d levels", MaxDepth).WithHint("send flatter data")
}

func isURL(s string) bool { return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://") }

// unescapeURL returns a web address followed by its decoded form, which is what the server reads.
func unescapeURL(s string) string {
	if !isURL(s) || !strings.ContainsAny(s, "%+") {
		return s
	}
	return s + "\n" + scan.UnescapeURL(s)
}
