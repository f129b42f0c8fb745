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
	"ringi/internal/review"
	"ringi/internal/review/deciding"
)

// readingTime is less than any person needs to answer, and more than a hook that answers by itself does.
const readingTime = 750 * time.Millisecond

// NoteDialog answers PermissionRequest, which the host sends only when the dialog opens. Another hook
// can answer that event too, so the dialog counts only if it is still unanswered after a moment.
func NoteDialog(call hookio.Call) (reply host.Reply, err error) {
	if !isOurQuestion(call) {
		return reply, nil
	}
	time.Sleep(readingTime) // the dialog does not wait for this hook
	for _, q := range call.Tool.Questions {
		if kept, ok := posedFile(q).Read(call.Session()); ok && kept.offeredBy(q) {
			kept.Opened = true
			err = errors.Join(err, posedFile(q).Write(call.Session(), kept))
		}
	}
	return reply, err
}

// offeredBy reports whether a question still has ringi's header and options, and no other.
func (p posed) offeredBy(q host.Question) bool {
	for i, option := range q.Options {
		if act, ours := p.Acts[option.Label]; !ours || i == 0 && act == approval.Approve {
			return false
		}
	}
	return isOurs(q) && len(q.Options) == len(p.Acts) && !q.MultiSelect
}

// TakeAnswer answers PostToolUse: it carries out what the person chose, and keeps
// the question's text, which may still be unapproved, from going back to the model.
func TakeAnswer(call hookio.Call) (reply host.Reply, err error) {
	reply.QuestionTexts = map[int]string{}
	var forModel, forUser []string
	for i, q := range call.Tool.Result.Questions {
		kept, ok := posedFile(q).Read(call.Session())
		if !ok {
			if isOurs(q) {
				forModel = append(forModel, "ringi did not ask this question, so its answer decides nothing.")
			}
			continue
		}
		result := settle(call, kept, q)
		forModel = append(forModel, result.forModel)
		if result.forUser != "" {
			forUser = append(forUser, result.forUser)
		}
		reply.QuestionTexts[i] = string(kept.Decision.ID)
		err = errors.Join(err, posedFile(q).Remove(call.Session()))
	}
	reply.Context, reply.Notice = strings.Join(forModel, "\n"), text.Visible(strings.Join(forUser, "\n"))
	return reply, err
}

type result struct{ forModel, forUser string }

func settle(call hookio.Call, kept posed, q host.Question) result {
	id := kept.Decision.ID
	act, chosen := kept.Acts[q.Answer]
	switch {
	case !answeredByPerson(call, kept, q):
		return unseen(call, id)
	case !chosen && q.Answer != "":
		return result{forModel: fmt.Sprintf("ringi: the user answered in their own words, which approves nothing. "+
			"If they want %s changed, propose the revised text and ask again.", id)}
	case act == "":
		return result{forModel: fmt.Sprintf("ringi: the user left %s undecided. It is not in force; do not ask again unless they do.", id)}
	case !contested(call):
		return applyAnswer(call, kept.Decision.For(act))
	case hold(call, kept.Decision.For(act)) != nil:
		return unseen(call, id)
	}
	return result{forModel: fmt.Sprintf("ringi: the answer on %s takes effect when this turn ends, "+
		"once ringi has seen that no other hook gave it. ringi then tells the user.", id)}
}

func inBoth(call hookio.Call, said lang.Translatable) result {
	return result{"ringi: " + said.In(lang.English), "ringi: " + said.In(call.Home.Language())}
}

func unseen(call hookio.Call, id item.ID) result {
	return inBoth(call, lang.Msg("no answer by a person was seen, so %s still waits. To decide, type /ringi:approve %[1]s", id))
}

func applyAnswer(call hookio.Call, decision review.Decision) result {
	decided, err := carryOut(call, decision)
	if err != nil {
		decided = lang.Msg("nothing was decided on %s: %s", decision.ID, err)
	}
	return inBoth(call, decided)
}

// answeredByPerson rules out a time-out, and an answer by another hook, which
// skips the dialog, cuts it short, or leaves out the annotations that the dialog always adds.
func answeredByPerson(call hookio.Call, kept posed, q host.Question) bool {
	return kept.Opened && kept.ToolUseID == call.Tool.ID && kept.offeredBy(q) &&
		call.ClientSession().Attended && call.AgentID == "" && call.Tool.Result.FromDialog
}

func carryOut(call hookio.Call, decision review.Decision) (lang.Translatable, error) {
	workspace, err := tendedWorkspace(call)
	if err != nil {
		return nil, err
	}
	outcomes, err := deciding.Decide(workspace, approval.PersonAt(call.Home, approval.Question, call.SessionID), "", decision)
	if len(outcomes) == 0 {
		return nil, err
	}
	return outcomes[0], nil
}
