package sim

// A Proof says what is sure about a command line, where a [Script] says what is possible.
type Proof struct {
	Steps   []Step // one for each of the script's commands
	Effects []Effect

	// SureUntil has, for each effect that may not happen, the first step that can be reached without it.
	SureUntil map[int]int
}

// MaySkip reports whether the line can come to a step without an earlier effect.
func (p Proof) MaySkip(effect, step int) bool {
	until, conditional := p.SureUntil[effect]
	return conditional && step >= until
}

// A Step is a command, and its place in the line.
type Step struct {
	Command

	// From and To count the line's effects before its statement starts and after it ends.
	From, To   int
	Unforeseen bool // it may write files that no effect tells of
	Background bool // it may still be running while later steps run

	After     []int // the steps that have surely succeeded by the time it starts
	Succeeded bool  // the line's success proves its own
	Shown     bool  // if the line succeeds, it has surely run, and what it prints is in the line's output
}
