// Package audit checks the files that a shell command changed in ways that the guard could not foresee.
//
// Nothing is copied before the command. Afterwards git lists the files that differ from the index,
// and their timestamps show which of them changed while the command ran. Each of those is compared
// with its text at the last audit, or else with the index.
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

// usualTimeLimit is how long an audit may keep the agent waiting.
const usualTimeLimit = 200 * time.Millisecond

// A Change is what happened to one file.
type Change struct {
	Path          string    // from the root, with slashes
	Act           rule.When // exactly one of Create, Change and Delete
	From          string    // where it was moved from, if it was; Before is then its text there
	Before, After string

	// Foreseen says that the command named the file, so `path` constraints were checked before it ran.
	Foreseen bool
}

// A Worktree is a project that has `content` or `path` constraints, with the functions that apply them.
type Worktree struct {
	Project project.Project
	Watches func(path string) bool
	Judge   func(Change) (objections []string, err error)
}

// After answers PostToolUse and PostToolUseFailure for a tool that runs commands.
// worktreesAt finds those that hold some [Folders].
func After(call hookio.Invocation, worktreesAt func(folders []string) []Worktree) (host.Reply, error) {
	return within(call.Home.TimeLimit(usualTimeLimit), call, worktreesAt)
}

func within(limit time.Duration, call hookio.Invocation, worktreesAt func([]string) []Worktree) (host.Reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	command, mayWrite := loadCommand(call)
	if !mayWrite {
		return host.Reply{}, nil
	}
	worktrees := worktreesAt(command.folders)
	if len(worktrees) == 0 {
		return host.Reply{}, nil
	}
	var objections []string
	var whySkipped lang.Message
	var problems error
	for _, w := range worktrees {
		if !w.Project.InGit() {
			whySkipped = lang.Msg("it works only in a git repository")
			continue
		}
		found, err := auditWorktree(ctx, call, command, w)
		objections = append(objections, found...)
		if skipped, ok := errors.AsType[*skipError](err); ok {
			whySkipped = skipped.why
		} else if errors.Is(err, context.DeadlineExceeded) {
			whySkipped = lang.Msg("it was cut short at its limit of %d ms", limit.Milliseconds())
		} else {
			problems = errors.Join(problems, err)
		}
	}
	if command.background {
		whySkipped = lang.Msg("the command goes on in the background")
	}
	reply := host.Reply{Context: report(call, objections)}
	if command.unforeseen {
		reply.Notice = incompleteNotice(call, whySkipped)
	}
	return reply, problems
}

// A skipError says why some files were not checked. The user is told, but the hook has not failed.
type skipError struct{ why lang.Message }

func (e *skipError) Error() string { return e.why.In(lang.English) }

func report(call hookio.Invocation, objections []string) string {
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

// incompleteNotice tells the user, once in a session, that an audit was skipped or cut short.
func incompleteNotice(call hookio.Invocation, whySkipped lang.Message) string {
	if whySkipped.IsZero() || !call.Session().FirstTime("audit-gap") {
		return ""
	}
	return call.Home.Language().Sprintf("ringi: the audit of what a command wrote was skipped, in whole or in part: %s. Edits and plain shell writes are still checked before they happen. To check the files now, run: %s check --all",
		whySkipped, call.Home.Command())
}
