package bash

import "slices"

// facts are what is sure at one point of a line, whichever way the shell came there.
type facts struct {
	never    bool // the shell cannot come there
	history  []event
	pipefail bool
	dir      string // "" if it depends on the way
}

// An event is that a command has succeeded, or else that it has run and shown its output.
type event struct {
	command   int
	succeeded bool
}

// An ending is what is sure after a statement.
type ending struct {
	ok     facts // if its status is 0
	always facts // whatever its status
}

var unreachable = facts{never: true}

func (f facts) with(events ...event) facts {
	f.history = append(slices.Clip(f.history), events...)
	return f
}

// or is what is sure if the shell came by either way.
func (f facts) or(other facts) facts {
	switch {
	case f.never:
		return other
	case other.never:
		return f
	}
	shared := 0
	for shared < min(len(f.history), len(other.history)) && f.history[shared] == other.history[shared] {
		shared++
	}
	f.history, f.pipefail = f.history[:shared], f.pipefail && other.pipefail
	if f.dir != other.dir {
		f.dir = ""
	}
	return f
}

// joined adds what happened in a subshell that started from start. The subshell's folder and options end with it.
func (f facts) joined(start, inner facts) facts {
	if inner.never {
		return unreachable
	}
	return f.with(inner.history[min(len(start.history), len(inner.history)):]...)
}

func (f facts) succeeded() []int {
	var commands []int
	for _, e := range f.history {
		if e.succeeded {
			commands = append(commands, e.command)
		}
	}
	return commands
}
