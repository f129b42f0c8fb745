package rule

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/lang"
)

// A Place is a glob on files anywhere on the machine. It starts at the project's root, unless it starts with
// ~ (the home), / (the top of any drive) or **/ (any folder). One that ends with a slash matches only folders.
type Place string

func readPlaces(v Value) []Place {
	var places []Place
	for _, element := range v.List() {
		glob := norm.NFC.String(element.Glob())
		switch {
		case strings.HasPrefix(glob, "!"):
			element.Fail(lang.Msg("%q cannot exclude", glob), lang.Msg("list what may pass under unless"))
		case strings.Contains(glob, `\`):
			element.Fail(lang.Msg("%q has a backslash", glob), lang.Msg("separate folders with /, on Windows too"))
		case strings.ContainsAny(glob, "$%|") || strings.Index(glob, ":") == 1 || slices.Contains(strings.Split(glob, "/")[1:], "~") ||
			strings.HasPrefix(glob, "~") && glob != "~" && glob[1] != '/':
			element.Fail(lang.Msg("no file has a path like %q", glob), lang.Msg("start it at the project's root, at ~/ or at /, and list each path by itself"))
		}
		places = append(places, Place(glob))
	}
	return places
}

func textsOf[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}
