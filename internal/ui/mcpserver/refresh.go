package mcpserver

import (
	"cmp"
	"fmt"

	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

type refreshInput struct {
	Action string `json:"action" jsonschema:"request, list, resolve (with the update that you proposed, else with the task's patch) or dismiss"`
	ID     string `json:"id,omitempty" jsonschema:"request: the approved item; otherwise the task"`
	Cause  string `json:"cause,omitempty" jsonschema:"outdated (default), incorrect, unclear or conflict"`
	Note   string `json:"note,omitempty" jsonschema:"request: what is no longer right; dismiss: why it still is"`
	Patch  string `json:"patch,omitempty" jsonschema:"a unified diff of the item's text"`
}

func refreshTool() tool {
	return writingTool("refresh", "Ask for an approved item to be rechecked, or handle such tasks. The approved text stays in force meanwhile.", handleRefresh)
}

func handleRefresh(c call, in refreshInput) (string, error) {
	queue := refresh.Queue{Home: c.Home, Project: c.Project, By: c.author()}
	switch {
	case in.Action == "request":
		return requestRefresh(queue, in)
	case in.Action == "list" && in.ID == "":
		return listRefreshes(queue)
	case in.Action != "list" && in.Action != "resolve" && in.Action != "dismiss":
		return "", unknownAction(in.Action, "request, list, resolve, dismiss")
	}
	task, err := queue.Find(in.ID)
	switch {
	case err != nil:
		return "", err
	case in.Action == "dismiss":
		return fmt.Sprintf("Dismissed %s.", task.ID), queue.Dismiss(task, in.Note)
	case in.Action == "resolve":
		return fmt.Sprintf("Answered %s with a new version of %s. %s", task.ID, task.Item, c.nextStep(task.Item)),
			proposing.Resolve(c.workspace(), queue.By, task, "")
	case task.Patch == "":
		return describeTask(task), nil
	}
	return text.JoinLines(describeTask(task), "Its patch is UNAPPROVED:", review.Quote(task.Patch)), nil
}

func requestRefresh(queue refresh.Queue, in refreshInput) (string, error) {
	id, err := item.ParseID(in.ID)
	if err != nil {
		return "", err
	}
	cause, err := refresh.ParseCause(in.Cause)
	if err != nil {
		return "", err
	}
	task, opened, err := queue.Request(refresh.Request{Item: id, Cause: cause, Note: in.Note, Patch: in.Patch})
	if !opened {
		return fmt.Sprintf("%s is already under way for that item and cause, so your note was not added.", task), err
	}
	return fmt.Sprintf("Opened %s. %s stays in force meanwhile.", task, id), err
}

func listRefreshes(queue refresh.Queue) (string, error) {
	tasks, err := queue.Current(false)
	reply := make([]string, len(tasks))
	for i, task := range tasks {
		if reply[i] = describeTask(task); task.Patch != "" {
			reply[i] += " It has a patch: list it by id."
		}
	}
	return cmp.Or(listed(reply), "No refresh is open."), err
}

func describeTask(t refresh.Task) string {
	return fmt.Sprintf("%s on %s (%s, %s). Unverified note from %q: %q", t.ID, t.Item, t.Cause, t.State, t.By.Name, t.Note)
}
