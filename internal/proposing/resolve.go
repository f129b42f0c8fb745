package proposing

import (
	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/lang"
	"ringi/internal/refresh"
	"ringi/internal/review"
)

// Resolve answers a refresh with a proposal: the text in a file if one is named,
// else the version that already waits, else what the task's patch leads to.
func Resolve(desk *review.Desk, by approval.Actor, task refresh.Task, file string) error {
	if err := task.CheckUnfinished(); err != nil {
		return err
	}
	desk.Personal = task.Personal()
	f, err := desk.Find(task.Item)
	if err != nil {
		return err
	}
	if file != "" || task.Patch != "" && f.Pending() == nil {
		answer, err := answerText(desk, f, task, file)
		if err != nil {
			return err
		}
		if answer.Digest == approval.DigestOf(f.InForce()) {
			return lang.Errorf("that is the text in force").WithHint("change it, or dismiss the refresh")
		}
		if _, err := desk.Propose(review.Proposal{Item: answer, By: by, Reason: task.Note}); err != nil {
			return err
		}
	}
	return refresh.Queue{Home: desk.Home, Project: desk.Project, By: by}.Answer(task)
}

func answerText(desk *review.Desk, f review.Filed, task refresh.Task, file string) (item.Item, error) {
	// A patch must not be a way round the check of a preference's quote, or of an agent's occasions.
	if !Writable(f.Kind) {
		return item.Item{}, notWritable(string(f.Kind))
	}
	if file != "" {
		return item.ReadAs(f.Kind, f.ID, file, file)
	}
	current, err := desk.Read(f, f.InForce())
	if err != nil {
		return item.Item{}, err
	}
	return refresh.Apply(task.Patch, current)
}
