package shell

import (
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell/bash"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

type (
	// A Proof says what is sure about a command line.
	Proof = sim.Proof
	// A Step is one command of a proof.
	Step = sim.Step
)

// Prove reads a line as [Parse] does, and works out which of its commands have surely succeeded: before
// each other command starts, and if the whole line succeeds. A line that cannot be read in full proves nothing.
func Prove(dialect Dialect, line, dir string, h home.Home) Proof {
	posix := &bash.Interpreter{}
	posix.Trace()
	script, err := simulate(posix, dialect, line, dir, h)
	if dialect == Bash && err == nil {
		return posix.Prove(script)
	}
	proof := Proof{Effects: script.Effects}
	var earlier []int
	chain := err == nil && isChain(line, script)
	for i, c := range script.Commands {
		step := Step{Command: c, From: len(script.Effects), To: len(script.Effects), Unforeseen: script.Unforeseen && !c.Wrapper && !c.IsCmdlet}
		if chain {
			step.After, step.Succeeded, step.Shown = earlier[:i:i], true, len(script.Commands) == 1 && !strings.Contains(line, ">")
		}
		proof.Steps, earlier = append(proof.Steps, step), append(earlier, i)
	}
	return proof
}

// isChain reports whether a line of PowerShell is only plain commands joined by &&. No other form of it is followed.
func isChain(line string, script Script) bool {
	plain := strings.NewReplacer("&&", " ", "2>&1", " ").Replace(strings.TrimSpace(line))
	pieces, closed := scan.SplitOutsideQuotes(plain, ";|&(){}$`\n#")
	return closed && len(pieces) == 1 && len(script.Commands) == strings.Count(line, "&&")+1
}
