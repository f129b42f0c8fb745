package host

import (
	"slices"

	"github.com/tidwall/gjson"
)

// Input is the members of a JSON object, in order, decoded once.
type Input []Argument

// An Argument is one member of an [Input].
type Argument struct {
	Name  string
	Value gjson.Result
}

// InputOf decodes the members of an object.
func InputOf(object gjson.Result) Input {
	if !object.Exists() {
		return nil
	}
	in := make(Input, 0, 4)
	object.ForEach(func(key, value gjson.Result) bool {
		in = append(in, Argument{key.Str, value})
		return true
	})
	return in
}

// Get is the value of an argument. Of two with the same name the last counts, as it does for the client.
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
