package proposing

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
)

// Resolve answers a refresh with a proposal: the text in a file if one is named,
// else the version that already waits, else what the task's patch leads to.
func Resolve(workspace *review.Workspace, by approval.Actor, task refresh.Task, file string) error {
	if err := task.CheckUnfinished(); err != nil {
		return err
	}
	workspace.Personal = task.Personal()
	f, err := workspace.Find(task.Item)
	if err != nil {
		return err
	}
	if file != "" || task.Patch != "" && f.Pending() == nil {
		answer, err := answerText(workspace, f, task, file)
		if err != nil {
			return err
		}
		if answer.Digest == approval.DigestOf(f.InForce()) {
			return lang.Errorf("that is the text in force").WithHint("change it, or dismiss the refresh")
		}
		if _, err := Propose(workspace, Proposal{Item: answer, By: by, Reason: task.Note}); err != nil {
			return err
		}
	}
	return refresh.Queue{Home: workspace.Home, Project: workspace.Project, By: by}.Answer(task)
}

func answerText(workspace *review.Workspace, f review.Record, task refresh.Task, file string) (item.Item, error) {
	// A patch must not be a way round the check of a preference's quote, or of an agent's occasions.
	if _, err := item.ParseProposableKind(string(f.Kind)); err != nil {
		return item.Item{}, err
	}
	if file != "" {
		return item.ReadAs(f.Kind, f.ID, file, file)
	}
	current, err := workspace.Read(f, f.InForce())
	if err != nil {
		return item.Item{}, err
	}
	return refresh.Apply(task.Patch, current)
}
