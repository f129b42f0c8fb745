// Package audit looks, after a shell command, at the files that changed in ways that could not be foreseen.
//
// It takes no snapshot. Git says which files differ from the index, their times
// say which of those changed during the command, and each is compared with its
// text at the last audit, or else with the index.
package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/rule"
)

// TimeLimit is how long an audit may keep the agent waiting.
const TimeLimit = 200 * time.Millisecond

// A Change is what happened to one file.
type Change struct {
	Path          string    // from the root, with slashes
	Act           rule.When // exactly one of Create, Change and Delete
	From          string    // where it was moved from, if it was; Before is then its text there
	Before, After string

	// Foreseen says that the command named the file plainly, so `path` has had its say and only `content` is left.
	Foreseen bool
}

// A Worktree is a project that has `content` or `path` constraints, and the means to apply them.
type Worktree struct {
	Project project.Project
	Watches func(path string) bool
	Judge   func(Change) (objections []string, err error)
}

// After answers PostToolUse and PostToolUseFailure for a tool that runs commands.
// worktreesAt finds those that hold some [Folders].
func After(call hookio.Call, worktreesAt func(folders []string) []Worktree) (host.Reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), TimeLimit)
	defer cancel()
	return within(ctx, call, worktreesAt)
}

func within(ctx context.Context, call hookio.Call, worktreesAt func([]string) []Worktree) (host.Reply, error) {
	command, mayWrite := recall(call)
	if !mayWrite {
		return host.Reply{}, nil
	}
	worktrees := worktreesAt(command.folders)
	if len(worktrees) == 0 {
		return host.Reply{}, nil
	}
	var objections []string
	var gap lang.Message
	var problems error
	for _, w := range worktrees {
		if !w.Project.InGit() {
			gap = lang.Msg("it works only in a git repository")
			continue
		}
		found, err := inspect(ctx, call, command, w)
		objections = append(objections, found...)
		if skipped, ok := errors.AsType[*skipError](err); ok {
			gap = skipped.why
		} else if errors.Is(err, context.DeadlineExceeded) {
			gap = lang.Msg("it was cut short at its limit of %d ms", TimeLimit.Milliseconds())
		} else {
			problems = errors.Join(problems, err)
		}
	}
	if command.background {
		gap = lang.Msg("the command goes on in the background")
	}
	reply := host.Reply{Context: report(call, objections)}
	if command.unforeseen {
		reply.Notice = admit(call, gap)
	}
	return reply, problems
}

// A skipError says why some files were not looked at. It is a gap to admit, not a failure.
type skipError struct{ why lang.Message }

func (e *skipError) Error() string { return e.why.In(lang.English) }

func report(call hookio.Call, objections []string) string {
	if len(objections) == 0 {
		return ""
	}
	const room = host.MaxContext - 1000
	l, shown := call.Home.Language(), 1
	for length := host.Length(objections[0]); shown < len(objections); shown++ {
		if length += host.Length(objections[shown]) + 2; length > room {
			break
		}
	}
	parts := slices.Clone(objections[:shown])
	if more := len(objections) - shown; more > 0 {
		parts = append(parts, l.Sprintf("And %d more. To list them, run: %s check", more, call.Home.Command()))
	}
	return fmt.Sprintf("%s\n\n%s\n\n%s", l.Translate("ringi: files that changed while this command ran now break an approved rule."), strings.Join(parts, "\n\n"), l.Translate("It is not known who or what changed them. If the command did, put it right as the rule says, unless this is the very way that the rule asks for. If not, tell the user."))
}

// admit tells the user, once in a session, that an audit was not whole.
func admit(call hookio.Call, gap lang.Message) string {
	if gap.IsZero() || !call.Session().FirstTime("audit-gap") {
		return ""
	}
	return call.Home.Language().Sprintf("ringi: the audit of what a command wrote was skipped, in whole or in part: %s. Edits and plain shell writes are still checked before they happen. To check the files now, run: %s check --all",
		gap, call.Home.Command())
}
