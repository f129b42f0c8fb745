package toolcall

import (
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/rule/shell"
)

// MaxDepth is how deeply the arguments of a call may nest, for their text to be searched.
const MaxDepth = 64

// Input is the members of a JSON object, decoded once.
type Input []Argument

// An Argument is one member of an [Input].
type Argument struct {
	Name  string
	Value gjson.Result
}

func inputOf(object gjson.Result) Input {
	var in Input
	object.ForEach(func(key, value gjson.Result) bool {
		in = append(in, Argument{key.Str, value})
		return true
	})
	return in
}

// Get is the value of an argument. Of two with one name the last counts, as it does for the host.
func (in Input) Get(name string) gjson.Result {
	for _, argument := range slices.Backward(in) {
		if argument.Name == name {
			return argument.Value
		}
	}
	return gjson.Result{}
}

// Text is the value of an argument that is a string, or "".
func (in Input) Text(name string) string { return in.Get(name).Str }

// Texts is all that the arguments say: strings and numbers at any depth, and the keys of nested objects.
func (in Input) Texts() ([]string, error) {
	var texts []string
	for _, argument := range in {
		if !collect(&texts, argument.Name, argument.Value, 1) {
			return texts, lang.Errorf("the call's arguments nest deeper than the limit of %d levels", MaxDepth).
				WithHint("send flatter data")
		}
	}
	return texts, nil
}

// Texts is all that a command is given, decoded as the arguments of a tool are.
func Texts(c shell.Command) ([]string, error) {
	var in Input
	for _, word := range c.Texts() {
		in = append(in, Argument{Value: gjson.Result{Type: gjson.String, Str: word}})
	}
	return in.Texts()
}

// namesCredential reports whether a value of that name is known for a secret only beside the name.
func namesCredential(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"pass", "pwd", "secret", "token", "key", "パスワード"}, func(part string) bool { return strings.Contains(name, part) })
}

// collect is false if it could not go all the way down.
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

// unescapeURL adds to an address the form in which its receiver reads it.
// Package net/url would refuse a stray %, and would slow every call's start.
func unescapeURL(s string) string {
	if !strings.HasPrefix(s, "https://") && !strings.HasPrefix(s, "http://") || !strings.ContainsAny(s, "%+") {
		return s
	}
	var plain strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(s, "+", " "), "%") {
		if code, err := hex.DecodeString(part[:min(2, len(part))]); i > 0 && err == nil && len(code) == 1 {
			plain.Write(code)
			part = part[2:]
		} else if i > 0 {
			plain.WriteByte('%')
		}
		plain.WriteString(part)
	}
	return s + "\n" + plain.String()
}
