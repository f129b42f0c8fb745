package lessons

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

const (
	mostFailures = 8
	// variantWait is how long a failure waits for its variant. After that, the person may well have changed something.
	variantWait = 30 * time.Minute
)

const variantLine = "ringi: a command failed, and then %q worked with %s. If the next session would fail the same way and ringi has " +
	"not told you this, propose a memory when the work is done, with the failing command in on.commands (skill ringi:knowledge). " +
	"If not, say nothing of this."

// A failure is one command of a line that failed. Which of them was at fault is not known.
type failure struct {
	Attempt  attempt
	NotFound bool // its program is not installed
	Unix     int64
}

func hasFailed(call hookio.Invocation) bool {
	return call.Name == host.PostToolUseFailure && call.Tool.Runs()
}

// followCommands remembers failures, finds their variants, and forgets them once anything may have been fixed.
func (s *state) followCommands(call hookio.Invocation) (found []lesson) {
	now := call.Home.Now()
	s.keepFailures(func(f failure) bool { return now.Sub(time.Unix(f.Unix, 0)).Abs() < variantWait })
	if call.Name != host.PostToolUse && !hasFailed(call) || len(s.Failures) == 0 && !hasFailed(call) {
		return nil
	}
	var proof shell.Proof
	if call.Tool.Runs() {
		proof = toolcall.Prove(call.Home, call.Tool.Command, call.Cwd)
	}
	if changesFiles(call, proof.Effects) {
		s.Failures = nil
	}
	for _, a := range attemptsOf(proof.Steps) {
		switch {
		case !hasFailed(call):
			found = append(found, s.followSuccess(call, a)...)
		case call.AgentID == "" && a.step.Succeeded: // only such a command can have failed the line
			s.Failures = append(s.Failures[max(0, len(s.Failures)+1-mostFailures):], failure{a.attempt, isNotFound(a.step, call), now.Unix()})
		}
	}
	return found
}

// followSuccess takes one command of a line that did not fail.
func (s *state) followSuccess(call hookio.Invocation, a attemptAt) []lesson {
	same := slices.ContainsFunc(s.Failures, func(f failure) bool { return f.Attempt.equal(a.attempt) })
	for _, f := range s.Failures {
		change := f.changeTo(a)
		switch {
		case same || change.what == "":
		case !a.step.Succeeded || !call.Tool.Result.Succeeded || call.AgentID != "":
			return nil // it may yet be run in a way that shows its result
		default:
			s.Failures = nil
			return []lesson{{change.subject, fmt.Sprintf(variantLine, text.Clip(a.step.Program, 40), change.what)}}
		}
	}
	if same {
		s.keepFailures(func(f failure) bool { return !f.Attempt.equal(a.attempt) })
	} else {
		s.Failures = nil // a formatter, an installer or a script may have fixed the cause
	}
	return nil
}

func (s *state) keepFailures(keep func(failure) bool) {
	if s.Failures = slices.DeleteFunc(s.Failures, func(f failure) bool { return !keep(f) }); len(s.Failures) == 0 {
		s.Failures = nil // so that an empty state leaves no file
	}
}

// changesFiles does not count what a command writes outside the project, such as a log in a temporary folder.
func changesFiles(call hookio.Invocation, effects []shell.Effect) bool {
	writes := func(a host.Access) bool { return a.Operation != host.Read && a.Operation != host.List }
	return len(call.Tool.Result.Changed) > 0 || slices.ContainsFunc(call.Tool.Accesses, writes) ||
		slices.ContainsFunc(effects, func(e shell.Effect) bool {
			p, _ := call.Project()
			return e.Act != rule.Read && p.Exists() && project.Within(p.Root, e.Path)
		})
}

// isNotFound reads the messages of bash, zsh, PowerShell and cmd.
func isNotFound(step shell.Step, call hookio.Invocation) bool {
	output := call.Tool.Result.Failure
	return strings.Contains(output, step.Program+": command not found") || strings.Contains(output, "command not found: "+step.Program) ||
		strings.Contains(output, step.Program+"' is not recognized")
}
