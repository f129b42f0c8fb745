package permissions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Anchors are the folders that the paths in a rule are relative to.
type Anchors struct {
	Folder string // of `path` and `./path`
	User   string // of `~/path`
	source string // of `/path`, where that is not Folder
}

// A segment is one element of a path, or of a gitignore pattern.
type segment struct {
	text    string
	pattern bool
}

func (s segment) spansFolders() bool { return s.pattern && s.text == "**" }

func (s segment) covers(other segment) bool {
	switch {
	case s == other:
		return true
	case !s.pattern || other.spansFolders():
		return false
	case other.pattern:
		return s.text == "*" || !strings.ContainsAny(s.text+other.text, `?[\`) && wildcard(s.text, other.text)
	}
	matched, _ := path.Match(s.text, other.text) // a malformed pattern matches nothing
	return matched
}

// literal is a full path as rules see it: C:\Users is /c/Users.
func literal(file string) []segment {
	if volume := filepath.VolumeName(file); len(volume) == len("C:") {
		file = "/" + strings.ToLower(volume[:1]) + file[len(volume):]
	}
	var segments []segment
	for name := range strings.FieldsFuncSeq(filepath.ToSlash(file), func(r rune) bool { return r == '/' }) {
		segments = append(segments, segment{text: name})
	}
	return segments
}

// glob turns the specifier of a path rule into an absolute pattern.
func (a Anchors) glob(specifier string) []segment {
	segments := literal(a.Folder)
	switch {
	case strings.HasPrefix(specifier, "//"):
		segments = nil
	case strings.HasPrefix(specifier, "~/"):
		segments, specifier = literal(a.User), specifier[1:]
	case strings.HasPrefix(specifier, "/") && a.source != "":
		segments = literal(a.source)
	case !strings.Contains(strings.TrimSuffix(specifier, "/"), "/"):
		specifier = "**/" + specifier // a bare name matches at any depth
	}
	for name := range strings.SplitSeq(specifier, "/") {
		switch name {
		case "", ".":
		case "..":
			segments = segments[:max(len(segments)-1, 0)]
		default:
			segments = append(segments, segment{name, strings.ContainsAny(name, `*?[\`)})
		}
	}
	return segments
}

// CoversFile matches the specifier against a full path.
func (r Rule) CoversFile(file string, at Anchors) bool {
	return coversPath(at.glob(r.Specifier), literal(file))
}

// coversPath reports whether glob matches all that target does. Matching a folder matches all that is in it.
func coversPath(glob, target []segment) bool {
	// reached[i] says that the glob so far matches target[:i].
	reached := make([]bool, len(target)+1)
	reached[0] = true
	for _, s := range glob {
		next := make([]bool, len(reached))
		for i := range next {
			if s.spansFolders() {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else {
				next[i] = i > 0 && reached[i-1] && s.covers(target[i-1])
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}
