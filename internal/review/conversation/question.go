package conversation

import (
	"os"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/deciding"
)

const (
	header = "ringi"

	// The host cuts a question at about 2,000 characters, and a tall one scrolls out of sight.
	maxQuestion      = 1900
	maxQuestionLines = 45
)

// An askedQuestion is a question that ringi wrote. It is stored until the answer comes.
type askedQuestion struct {
	ToolUseID string
	ID        item.ID
	Effects   map[string]effect // of each option, by its label
	Dialog    dialogStage
	Offset    int64 // the transcript's size when it was asked
}

// A dialogStage is how far the host has got with showing a question.
type dialogStage int

const (
	due    dialogStage = iota + 1 // no hook answered before the host turned to the person
	opened                        // it then stayed open for a moment
)

// askedFile is keyed by the question's text, since PermissionRequest does not carry the id of the call.
func askedFile(question host.Question) session.File[askedQuestion] {
	return session.NewFile[askedQuestion]("posed").For(string(item.DigestOf(question.Text)))
}

func isOurs(question host.Question) bool {
	return strings.EqualFold(strings.TrimSpace(question.Header), header)
}

func isOurQuestion(call hookio.Invocation) bool {
	return slices.ContainsFunc(call.Tool.Questions, isOurs)
}

// ReplaceQuestion handles PreToolUse. When the model asks about an item, ringi replaces the question with its own, so
// that the person sees the item's real text and not the model's summary.
func ReplaceQuestion(call hookio.Invocation) (host.Reply, error) {
	if !isOurQuestion(call) {
		return host.Reply{}, caller.Note(call)
	}
	if call.Tool.SelfAnswers {
		return host.Reply{}, lang.Errorf("only the person answers: ask again without answers")
	}
	if !call.ClientSession().Attended || call.AgentID != "" {
		return host.Reply{}, lang.Errorf("no person is known to be here, so the proposal waits").
			WithHint("tell the user to type /ringi:approve in an interactive session")
	}
	workspace, err := updatedWorkspace(call)
	if err != nil {
		return host.Reply{}, err
	}
	replaced := map[int]host.Question{}
	var asked []item.ID
	for i, q := range call.Tool.Questions {
		if !isOurs(q) {
			continue
		}
		posed, err := questionAbout(call, workspace, q, asked)
		if err != nil {
			return host.Reply{}, err
		}
		asked = append(asked, posed.id)
		if replaced[i], err = posed.store(call); err != nil {
			return host.Reply{}, err
		}
	}
	return host.Reply{Questions: replaced}, nil
}

// A question is what ringi asks in place of the model.
type question struct {
	id      item.ID
	texts   []string // from the fullest to the shortest
	choices []choice
}

// questionAbout writes the question about the waiting item, or the agent in need of repair, that the model's names.
func questionAbout(call hookio.Invocation, workspace *review.Workspace, q host.Question, asked []item.ID) (question, error) {
	l := call.Home.Language()
	id, err := itemAskedAbout(workspace, q, asked)
	if err != nil {
		return repairQuestion(call, item.ID(strings.TrimSpace(q.Text)), asked, err)
	}
	view, err := deciding.Show(workspace, approval.Approve, id, "")
	if err != nil {
		return question{}, err
	}
	posed := question{id: id, choices: choicesFor(view)}
	for _, shown := range deciding.Renderings(workspace, l, view) {
		posed.texts = append(posed.texts, shown+"\n\n"+review.Question(view).In(l))
	}
	return posed, nil
}

// repairQuestion asks what to do with an agent. If it needs no repair, the error is notWaiting.
func repairQuestion(call hookio.Invocation, id item.ID, asked []item.ID, notWaiting error) (question, error) {
	agent, err := openAgent(call, string(id))
	if err != nil || agent.Problem().IsZero() || slices.Contains(asked, id) {
		return question{}, notWaiting
	}
	texts, choices, err := repairChoices(agent)
	posed := question{id: id, choices: choices}
	for _, shown := range texts {
		posed.texts = append(posed.texts, text.Visible(call.Home.Language().Sprintf("%s\n\nWhat should be done with %s?", shown, id)))
	}
	return posed, err
}

// itemAskedAbout finds the one waiting item that the model's question names.
func itemAskedAbout(workspace *review.Workspace, q host.Question, asked []item.ID) (item.ID, error) {
	waiting, err := deciding.Eligible(workspace, approval.Approve)
	if err != nil {
		return "", err
	}
	words := strings.FieldsFunc(strings.ToLower(q.Text), func(r rune) bool {
		return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	named := slices.DeleteFunc(slices.Clone(waiting), func(id item.ID) bool { return !slices.Contains(words, string(id)) })
	if len(named) != 1 || slices.Contains(asked, named[0]) {
		return "", lang.Errorf("under the header ringi, each question is the id of one waiting item and nothing else. Waiting: %v",
			waiting[:min(len(waiting), 30)])
	}
	return named[0], nil
}

// store fits the question into the dialog, and stores what each answer to it means. A proposal's text is never cut.
func (posed question) store(call hookio.Invocation) (host.Question, error) {
	fits := slices.IndexFunc(posed.texts, func(shown string) bool {
		return host.Length(shown) <= maxQuestion && strings.Count(shown, "\n") < maxQuestionLines
	})
	if fits < 0 {
		return host.Question{}, lang.Errorf("%s is too long for this dialog", posed.id).
			WithHint("tell the user to type /ringi:approve %s", posed.id)
	}
	l := call.Home.Language()
	q := host.Question{Header: header, Text: string([]rune(posed.texts[fits]))} // as it will come back: JSON replaces each invalid byte
	asked := askedQuestion{ToolUseID: call.Tool.ID, ID: posed.id, Effects: map[string]effect{}}
	if info, err := os.Stat(call.TranscriptPath); err == nil {
		asked.Offset = info.Size()
	}
	for _, c := range posed.choices {
		q.Options = append(q.Options, host.Option{Label: c.label.In(l), Description: c.description.In(l)})
		asked.Effects[c.label.In(l)] = c.effect
	}
	return q, askedFile(q).Write(call.Session(), asked)
}
