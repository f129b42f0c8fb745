package conversation

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/deciding"
)

const (
	askTool = "AskUserQuestion"
	header  = "ringi"

	// The host cuts a question at about 2,000 characters, and a tall one scrolls out of sight.
	maxQuestion      = 1900
	maxQuestionLines = 45
)

// A question is one entry of AskUserQuestion's input.
type question struct {
	Question    string   `json:"question"`
	Header      string   `json:"header"`
	Options     []option `json:"options"`
	MultiSelect bool     `json:"multiSelect"`
}

type option struct {
	Label       string `json:"label"`
	Description string `json:"description"`
}

// A posed question is one that ringi put in, kept until its answer comes.
type posed struct {
	ToolUseID string                  `json:"tool_use_id"`
	Decision  review.Decision         `json:"ticket"`
	Acts      map[string]approval.Act `json:"acts"` // by label; "" decides nothing
	Opened    bool                    `json:"opened"`
}

// posedFile is named after the text, since the event that proves the dialog has no id of the call.
func posedFile(question gjson.Result) string {
	return "posed-" + string(item.DigestOf(question.Get("question").Str))
}

func isOurs(question gjson.Result) bool {
	return strings.EqualFold(strings.TrimSpace(question.Get("header").Str), header)
}

func questionsOf(call hookio.Call) []gjson.Result { return call.ToolInput.Get("questions").Array() }

func isOurQuestion(call hookio.Call) bool {
	return call.ToolName == askTool && slices.ContainsFunc(questionsOf(call), isOurs)
}

// PoseQuestion answers PreToolUse. Where the model asks about an item, ringi puts in the
// real question, so that the person sees the item's own text and not the model's account of it.
func PoseQuestion(call hookio.Call) (hookio.Reply, error) {
	if !isOurQuestion(call) {
		return hookio.Reply{}, caller.Note(call)
	}
	if len(call.ToolInput.Get("answers").Map()) > 0 {
		return hookio.Reply{}, lang.Errorf("only the person answers: ask again without answers")
	}
	if !call.Home.Env.Attended() || call.AgentID != "" {
		return hookio.Reply{}, lang.Errorf("no person is known to be here, so the proposal waits").
			WithHint("tell the user to run %s review", call.Home.Command())
	}
	workspace, err := tendedWorkspace(call)
	if err != nil {
		return hookio.Reply{}, err
	}
	input := call.ToolInput.Raw
	var asked []item.ID
	for i, q := range questionsOf(call) {
		if !isOurs(q) {
			continue
		}
		id, err := subjectOf(workspace, q, asked)
		if err != nil {
			return hookio.Reply{}, err
		}
		asked = append(asked, id)
		genuine, err := pose(call, workspace, id)
		if err != nil {
			return hookio.Reply{}, err
		}
		if input, err = sjson.SetRaw(input, fmt.Sprintf("questions.%d", i), genuine); err != nil {
			return hookio.Reply{}, err
		}
	}
	return hookio.Reply{UpdatedInput: json.RawMessage(input)}, nil
}

// subjectOf finds the one waiting item that the model's question names.
func subjectOf(workspace *review.Workspace, q gjson.Result, asked []item.ID) (item.ID, error) {
	waiting, err := deciding.Eligible(workspace, approval.Approve)
	if err != nil {
		return "", err
	}
	words := strings.FieldsFunc(strings.ToLower(q.Get("question").Str), func(r rune) bool {
		return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	named := slices.DeleteFunc(slices.Clone(waiting), func(id item.ID) bool { return !slices.Contains(words, string(id)) })
	if len(named) != 1 || slices.Contains(asked, named[0]) {
		return "", lang.Errorf("under the header ringi, each question is the id of one waiting item and nothing else. Waiting: %v",
			waiting[:min(len(waiting), 30)])
	}
	return named[0], nil
}

// pose words the real question, as JSON, and keeps what each answer to it means.
func pose(call hookio.Call, workspace *review.Workspace, id item.ID) (string, error) {
	view, err := deciding.Show(workspace, approval.Approve, id, "")
	if err != nil {
		return "", err
	}
	l := call.Home.Language()
	q := question{Header: header}
	if q.Question, err = wording(workspace, view, l); err != nil {
		return "", err
	}
	kept := posed{ToolUseID: call.ToolUseID, Decision: view.Decision, Acts: map[string]approval.Act{}}
	for _, c := range choicesFor(view.Kind) {
		q.Options = append(q.Options, option{c.label.In(l), c.effect.In(l)})
		kept.Acts[c.label.In(l)] = c.act
	}
	data, err := json.Marshal(q)
	if err != nil {
		return "", err
	}
	return string(data), remember(call.Session(), posedFile(gjson.ParseBytes(data)), kept)
}

// wording gives up what the rule matches today before it gives up the dialog, but never any of the text.
func wording(workspace *review.Workspace, view review.View, l lang.Language) (string, error) {
	for _, shown := range []string{deciding.Render(workspace, l, view), view.In(l)} {
		shown += "\n\n" + review.Question(view).In(l)
		if hookio.Length(shown) <= maxQuestion && strings.Count(shown, "\n") < maxQuestionLines {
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

// choicesFor never puts approval first, where a stray Enter would pick it.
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
