package delivery

import (
	"ringi/internal/knowledge/search"
	"ringi/internal/rule/shell"
)

// A client shows context only after a call's result, which is too late for a step that cannot be taken back. So the
// steps that publish work are foreseen: from the request, or from the command that usually comes before.

func gitCommit() shell.Command { return shell.Command{Program: "git", Args: []string{"commit"}} }
func gitPush() shell.Command   { return shell.Command{Program: "git", Args: []string{"push"}} }
func openPullRequest() shell.Command {
	return shell.Command{Program: "gh", Args: []string{"pr", "create"}}
}

func foreseenByRequest(request string) []shell.Command {
	switch mentions := search.Mentions(request); {
	case mentions("pull request") || mentions("PR"):
		return []shell.Command{gitCommit(), gitPush(), openPullRequest()}
	case mentions("push") && mentions("commit"):
		return []shell.Command{gitCommit(), gitPush()}
	case mentions("push"):
		return []shell.Command{gitPush()}
	case mentions("commit"):
		return []shell.Command{gitCommit()}
	}
	return nil
}

func foreseenByCommands(ran []shell.Command) (next []shell.Command) {
	for _, command := range ran {
		if command.Key() != "git" || len(command.Operands()) == 0 {
			continue
		}
		switch verb := command.Operands()[0]; {
		case verb == "add" || verb == "status" || verb == "diff" && command.HasFlag("--cached", "--staged"):
			next = []shell.Command{gitCommit()}
		case verb == "commit":
			next = []shell.Command{gitPush()}
		case verb == "push":
			next = []shell.Command{openPullRequest()}
		}
	}
	return next
}
