package sim

import "slices"

// A Switch is a command's attempt to put a worktree on another branch.
type Switch struct {
	Top    string // the worktree's root
	Branch string // "" for none, as after --detach, and - for the previous one
	How    SwitchKind
	Sure   Certainty
}

// SwitchKind says what a switch needs in order to work.
type SwitchKind uint8

// The kinds of switch.
const (
	ToExisting     SwitchKind = iota
	ToBranchOrPath            // `git checkout NAME`, where NAME looks like a file's
	ToNew                     // it fails if the branch exists
	ToEither                  // it creates the branch if need be
)

// Certainty is what a later command knows of an earlier switch.
type Certainty uint8

// The certainties.
const (
	Attempted Certainty = iota // it has run, and may have failed
	Succeeded
	Possible // it may not have run
)

// AddSwitch records a switch. Earlier commands keep the list as it was, so it is never changed in place.
func (s *Simulation) AddSwitch(sw Switch) {
	s.Spend(Words, len(s.Switches))
	s.Switches = append(slices.Clip(s.Switches), sw)
}

// MarkSwitches sets the certainty of the switches from the nth on.
func (s *Simulation) MarkSwitches(n int, sure Certainty) {
	if n >= len(s.Switches) {
		return
	}
	s.Spend(Words, len(s.Switches))
	s.Switches = slices.Clone(s.Switches)
	for i := n; i < len(s.Switches); i++ {
		s.Switches[i].Sure = sure
	}
}

// OnSuccess reads what runs only if the commands before it succeeded, which made the switches from the nth on.
// proves says that their success is that of each switch.
func (s *Simulation) OnSuccess(n int, proves bool, read func()) {
	before := s.Switches
	if proves {
		s.MarkSwitches(n, Succeeded)
	}
	read()
	s.resume(before, len(before))
}

// OnFailure reads what runs only if the commands before it failed, which made the switches from the nth on.
func (s *Simulation) OnFailure(n int, read func()) {
	before := s.Switches
	s.MarkSwitches(n, Possible)
	read()
	if all := s.Switches; len(before) == n+1 && len(all) == n+2 && all[n].Top == all[n+1].Top && all[n].Branch == all[n+1].Branch {
		// `git switch x || git switch -c x` is one switch that works either way.
		s.Switches = slices.Clone(before)
		s.Switches[n].How = ToEither
		return
	}
	s.resume(before, len(before))
}

// resume goes back to an earlier list, and keeps the switches from the nth on as possible ones.
func (s *Simulation) resume(before []Switch, n int) {
	if len(s.Switches) == n {
		s.Switches = before
		return
	}
	s.Switches = slices.Concat(before, s.Switches[n:])
	s.MarkSwitches(n, Possible)
}
