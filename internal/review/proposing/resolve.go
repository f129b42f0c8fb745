package proposing

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
)

// Resolve answers a refresh task with a proposal. That is the text of file, if one is named. Otherwise it is the
// version that is already pending, or else the result of the task's patch.
func Resolve(w *review.Workspace, by approval.Actor, task refresh.Task, file string) error {
	if err := task.CheckUnfinished(); err != nil {
		return err
	}
	w.Personal = task.Personal()
	rec, err := w.Find(task.Item)
	if err != nil {
		return err
	}
	if file != "" || task.Patch != "" && rec.Pending() == nil {
		answer, err := answerText(w, rec, task, file)
		if err != nil {
			return err
		}
		if answer.Digest == approval.DigestOf(rec.InForce()) {
			return lang.Errorf("that is the text in force").WithHint("change it, or dismiss the refresh")
		}
		if _, err := Propose(w, Proposal{Item: answer, By: by, Reason: task.Note}); err != nil {
			return err
		}
	}
	return refresh.Queue{Home: w.Home, Project: w.Project, By: by}.Answer(task)
}

func answerText(w *review.Workspace, rec review.Record, task refresh.Task, file string) (item.Item, error) {
	// A patch must not bypass the checks on a preference's quote or an agent's source notes.
	if _, err := item.ParseProposableKind(string(rec.Kind)); err != nil {
		return item.Item{}, err
	}
	if file != "" {
		return item.ReadAs(rec.Kind, rec.ID, file, file)
	}
	current, err := w.Read(rec, rec.InForce())
	if err != nil {
		return item.Item{}, err
	}
	return refresh.Apply(task.Patch, current)
}
