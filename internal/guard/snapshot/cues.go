package snapshot

import (
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/exact"
	"ringi/internal/rule/shell/pattern"
)

// A Cue stands for something that can call for a requirement, or meet one. A requirement's row lists
// its cues where a forbidden command's lists its programs, so that a call reads only the records that concern it.
type Cue string

// The cues that are not commands.
const (
	AtStop Cue = "at stop"
	AtEdit Cue = "at edit"
)

func gateCue(program, word string) Cue { return Cue("before " + program + " " + word) }

// RunCue is the cue of the requirements that a command might meet.
func RunCue(c shell.Command) Cue { return Cue("run " + c.Key()) }

// GateCues are the cues of the requirements that might stand before a command.
func GateCues(c shell.Command) []Cue {
	cues := []Cue{gateCue(anyProgram, ""), gateCue(c.Key(), "")}
	for _, word := range pattern.IndexWords(c) {
		cues = append(cues, gateCue(c.Key(), word))
	}
	return cues
}

// cuesOf joins a requirement's cues with the separator.
func cuesOf(index rule.Index) (string, error) {
	var cues []string
	switch {
	case index.AtStop:
		cues = []string{string(AtStop)}
	case len(index.Gates) == 0:
		cues = []string{string(AtEdit)}
	}
	for _, source := range index.Gates {
		p, err := pattern.Parse(source)
		if err != nil {
			return "", err
		}
		if p.Programs() == nil {
			cues = append(cues, string(gateCue(anyProgram, "")))
		}
		for _, program := range p.Programs() {
			cues = append(cues, string(gateCue(program, p.IndexWord())))
		}
	}
	for _, source := range index.Runs {
		p, err := exact.Parse(source)
		if err != nil {
			return "", err
		}
		cues = append(cues, string(RunCue(shell.Command{Program: p.Program()})))
	}
	return strings.Join(cues, separator), nil
}

// Cued lists the requirements that have any of the cues.
func (t Table) Cued(cues ...Cue) []int {
	var rows []int
	cued := false
	for n := range t.Len() {
		if own := t.cell(n, programsColumn); n == 0 || own != t.cell(n-1, programsColumn) {
			cued = false
			for cue := range strings.SplitSeq(t.word(own), separator) {
				cued = cued || slices.Contains(cues, Cue(cue))
			}
		}
		if cued {
			rows = append(rows, n)
		}
	}
	return rows
}
