package rule

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
)

// An Exception is one change to one file that a person lets through, against one rule.
// The tags are its keys in the guard's log.
type Exception struct {
	Rule string `json:"rule"`
	File string `json:"file"` // from the project's root
	// Project is set only for a personal rule, since such a rule holds in every project.
	Project project.Key `json:"project,omitempty"`

	// Lines has an entry for each match of a `content` that the file may hold, so two equal lines take two.
	Lines []Excepted `json:"lines,omitempty"`
	// Result is what the file may become in spite of a `path`.
	Result Excepted `json:"result,omitempty"`
	// MayLack lets the file be without a required `content`. No line stands for what is missing.
	MayLack bool `json:"may_lack,omitempty"`
}

// Excepted is the digest of a text that an exception lets through, or [Deleted].
type Excepted string

// Deleted is the result of deleting a file.
const Deleted Excepted = "deleted"

const exceptedLength = 32

// ExceptedLines is the digest of the whole lines that a match lies on. Indenting them does not change it.
func ExceptedLines(lines string) Excepted {
	return Excepted(text.Digest(strings.Join(strings.Fields(lines), " "))[:exceptedLength])
}

// ExceptedResult is the digest of a whole file. Line ends and a BOM do not change it.
func ExceptedResult(content string) Excepted {
	return Excepted(text.Digest(text.Normalize(content))[:exceptedLength])
}

// IsDigest reports whether e has the form of a digest.
func (e Excepted) IsDigest() bool {
	return len(e) == exceptedLength && strings.Trim(string(e), "0123456789abcdef") == ""
}

// IsZero reports whether the exception lets nothing through.
func (e Exception) IsZero() bool { return len(e.Lines) == 0 && e.Result == "" && !e.MayLack }

// Allowance counts how many matches the exceptions let through on each line. Two exceptions for the same line do not add up.
func Allowance(exceptions ...Exception) map[Excepted]int {
	allowed := map[Excepted]int{}
	for _, e := range exceptions {
		counts := map[Excepted]int{}
		for _, line := range e.Lines {
			counts[line]++
			allowed[line] = max(allowed[line], counts[line])
		}
	}
	return allowed
}

// With adds the lines of another exception for the same rule and file, and takes its result if it has one.
func (e Exception) With(other Exception) Exception {
	allowed := Allowance(e, other)
	e.Lines, e.MayLack = nil, e.MayLack || other.MayLack
	for line, count := range allowed {
		e.Lines = append(e.Lines, slices.Repeat([]Excepted{line}, count)...)
	}
	slices.Sort(e.Lines)
	if other.Result != "" {
		e.Result = other.Result
	}
	return e
}

// Effect says what the exception lets through.
func (e Exception) Effect() Description {
	d := Description{{Words: lang.Msg("Lets the file"), Values: []string{e.File}}, {Words: lang.Msg("break the rule"), Values: []string{e.Rule}}}
	if len(e.Lines) > 0 {
		d = append(d, Clause{Words: lang.Count(len(e.Lines), "with %d match, while its line stays the same", "with %d matches, while their lines stay the same")})
	}
	if e.MayLack {
		d = append(d, Clause{Words: lang.Msg("by lacking the text that it requires")})
	}
	switch e.Result {
	case "":
	case Deleted:
		d = append(d, Clause{Words: lang.Msg("by being deleted")})
	default:
		d = append(d, Clause{Words: lang.Msg("with one exact content")})
	}
	return d
}
