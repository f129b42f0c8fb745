package conversation

import (
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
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
	Decision  review.Decision
	Acts      map[string]approval.Act // the act of each option, by its label; "" decides nothing
	Dialog    dialogStage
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
			WithHint("tell the user to run %s review", call.Home.Command())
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
		id, err := itemAskedAbout(workspace, q, asked)
		if err != nil {
			return host.Reply{}, err
		}
		asked = append(asked, id)
		if replaced[i], err = buildQuestion(call, workspace, id); err != nil {
			return host.Reply{}, err
		}
	}
	return host.Reply{Questions: replaced}, nil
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

// buildQuestion writes ringi's question about an item, and stores what each answer to it means.
func buildQuestion(call hookio.Invocation, workspace *review.Workspace, id item.ID) (host.Question, error) {
	view, err := deciding.Show(workspace, approval.Approve, id, "")
	if err != nil {
		return host.Question{}, err
	}
	l := call.Home.Language()
	q := host.Question{Header: header}
	if q.Text, err = questionText(workspace, view, l); err != nil {
		return host.Question{}, err
	}
	asked := askedQuestion{ToolUseID: call.Tool.ID, Decision: view.Decision, Acts: map[string]approval.Act{}}
	for _, c := range choicesFor(view.Kind) {
		q.Options = append(q.Options, host.Option{Label: c.label.In(l), Description: c.effect.In(l)})
		asked.Acts[c.label.In(l)] = c.act
	}
	q.Text = string([]rune(q.Text)) // as it will come back: JSON replaces each invalid byte
	return q, askedFile(q).Write(call.Session(), asked)
}

// questionText fits a view into the dialog. It drops the preview of matches if it must, but never any of the item's
// text.
func questionText(workspace *review.Workspace, view review.View, l lang.Language) (string, error) {
	for _, shown := range deciding.Renderings(workspace, l, view) {
		shown += "\n\n" + review.Question(view).In(l)
		if host.Length(shown) <= maxQuestion && strings.Count(shown, "\n") < maxQuestionLines {
			return shown, nil
		}
	}
	return "", lang.Errorf("%s is too long for this dialog", view.ID).
		WithHint("tell the user to type /ringi:approve %s", view.ID)
}

type choice struct {
	label, effect lang.Message
	act           approval.Act
}

// choicesFor lists the options for a kind of item. Approval is never first, where an accidental Enter would pick it.
func choicesFor(kind item.Kind) []choice {
	if kind == item.Agent {
		return []choice{
			{lang.Msg("Not this time"), lang.Msg("Ask again only if this work comes up again"), approval.Reject},
			{lang.Msg("Make it an agent"), lang.Msg("Write the file shown above"), approval.Approve},
		}
	}
	return []choice{
		{lang.Msg("Not now"), lang.Msg("Decide later"), ""},
		{lang.Msg("{option}Approve"), lang.Msg("Put this text in force"), approval.Approve},
		{lang.Msg("{option}Reject"), lang.Msg("It cannot be proposed again"), approval.Reject},
	}
}
