package conversation

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/review/deciding"
)

// minAnswerTime is shorter than a person needs to answer, and longer than a hook needs.
const minAnswerTime = 750 * time.Millisecond

// RecordDialog handles PermissionRequest, which the host sends only when the dialog is due. Another hook can answer
// that event at once, so the dialog counts as opened only if it is still unanswered after a moment.
func RecordDialog(call hookio.Invocation) (reply host.Reply, err error) {
	if !isOurQuestion(call) {
		return reply, nil
	}
	err = advanceDialog(call, due)
	time.Sleep(minAnswerTime) // the dialog does not wait for this hook
	return reply, errors.Join(err, advanceDialog(call, opened))
}

func advanceDialog(call hookio.Invocation, to dialogStage) (err error) {
	for _, q := range call.Tool.Questions {
		if asked, ok := askedFile(q).Read(call.Session()); ok && asked.matches(q) {
			asked.Dialog = to
			err = errors.Join(err, askedFile(q).Write(call.Session(), asked))
		}
	}
	return err
}

// matches reports whether q still has ringi's header and exactly its options, with approval not first.
func (a askedQuestion) matches(q host.Question) bool {
	for i, option := range q.Options {
		if e, ours := a.Effects[option.Label]; !ours || i == 0 && !e.isSafeFirst() {
			return false
		}
	}
	return isOurs(q) && len(q.Options) == len(a.Effects) && !q.MultiSelect
}

// TakeAnswer handles PostToolUse, and records what the person chose. It also replaces the question's text with the
// item's id, so that an unapproved text does not reach the model.
func TakeAnswer(call hookio.Invocation) (reply host.Reply, err error) {
	reply.QuestionTexts = map[int]string{}
	var forModel, forUser []string
	for i, q := range call.Tool.Result.Questions {
		asked, ok := askedFile(q).Read(call.Session())
		if !ok {
			if isOurs(q) {
				forModel = append(forModel, "ringi did not ask this question, so its answer decides nothing.")
			}
			continue
		}
		r := handleAnswer(call, asked, q)
		forModel = append(forModel, r.forModel)
		if r.forUser != "" {
			forUser = append(forUser, r.forUser)
		}
		reply.QuestionTexts[i] = string(asked.ID)
		err = errors.Join(err, askedFile(q).Remove(call.Session()))
	}
	reply.Context, reply.Notice = strings.Join(forModel, "\n"), text.Visible(strings.Join(forUser, "\n"))
	return reply, err
}

// A report is what the model and the user are told about one answer.
type report struct{ forModel, forUser string }

func handleAnswer(call hookio.Invocation, asked askedQuestion, q host.Question) report {
	id := asked.ID
	e, chosen := asked.Effects[q.Answer]
	switch {
	case !mayBeFromPerson(call, asked, q):
		return noPersonAnswered(call, id)
	case !chosen && q.Answer != "":
		return report{forModel: fmt.Sprintf("ringi: the user answered in their own words, which approves nothing. "+
			"If they want %s changed, propose the revised text and ask again.", id)}
	case e.Regenerate:
		return report{forModel: fmt.Sprintf("ringi: the user wants %s written again. Read its file, call offer with its slug and no occasions, and ask again.", id)}
	case e == effect{}:
		return report{forModel: fmt.Sprintf("ringi: the user left %s undecided. It is not in force; do not ask again unless they do.", id)}
	case asked.Dialog == opened && call.Tool.Result.FromDialog && !hookMayAnswer(call):
		return applyAnswer(call, id, e)
	case hold(call, asked, e) != nil:
		return noPersonAnswered(call, id)
	}
	return report{forModel: fmt.Sprintf("ringi: the answer on %s takes effect when this turn ends, "+
		"once ringi has seen that no other hook gave it. ringi then tells the user.", id)}
}

func forBoth(call hookio.Invocation, message lang.Translatable) report {
	return report{"ringi: " + message.In(lang.English), "ringi: " + message.In(call.Home.Language())}
}

func noPersonAnswered(call hookio.Invocation, id item.ID) report {
	return forBoth(call, lang.Msg("no answer by a person was seen, so %s still waits. To decide, type /ringi:approve %[1]s", id))
}

func applyAnswer(call hookio.Invocation, id item.ID, e effect) report {
	decided, err := e.apply(call)
	if err != nil {
		decided = lang.Msg("nothing was decided on %s: %s", id, err)
	}
	return forBoth(call, decided)
}

// mayBeFromPerson rules out a time-out, and an answer by a hook that skipped the dialog.
func mayBeFromPerson(call hookio.Invocation, asked askedQuestion, q host.Question) bool {
	return asked.Dialog >= due && asked.ToolUseID == call.Tool.ID && asked.matches(q) &&
		call.ClientSession().Attended && call.AgentID == "" && !call.Tool.Result.TimedOut
}

func (e effect) apply(call hookio.Invocation) (lang.Translatable, error) {
	workspace, err := updatedWorkspace(call)
	if err != nil {
		return nil, err
	}
	person := approval.PersonAt(call.Home, approval.Question, call.SessionID)
	if e.Repair.Action != "" {
		return e.Repair.Apply(call.Home, workspace.Project, person)
	}
	outcomes, err := deciding.Decide(workspace, person, "", e.Decision)
	if len(outcomes) == 0 {
		return nil, err
	}
	return outcomes[0], nil
}
