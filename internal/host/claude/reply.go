package claude

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/host"
)

// EncodeReply writes a reply as Claude Code reads it, or "" if there is nothing to say.
func (Client) EncodeReply(e host.Event, r host.Reply) (string, error) {
	var out object
	if r.Decision != host.NoDecision || r.Context != "" || len(r.Questions)+len(r.QuestionTexts) > 0 {
		out.set("hookSpecificOutput.hookEventName", string(e.Name))
	}
	if r.Decision != host.NoDecision {
		out.set("hookSpecificOutput.permissionDecision", [...]string{host.Ask: "ask", host.Deny: "deny"}[r.Decision])
		out.set("hookSpecificOutput.permissionDecisionReason", r.Reason)
	}
	out.set("hookSpecificOutput.additionalContext", r.Context)
	if len(r.Questions) > 0 {
		out.setObject("hookSpecificOutput.updatedInput", withQuestions(e.Raw.Get("tool_input"), r.Questions))
	}
	if len(r.QuestionTexts) > 0 {
		out.setObject("hookSpecificOutput.updatedToolOutput", withTexts(e.Raw.Get("tool_response"), r.QuestionTexts))
	}
	if r.Block != "" {
		out.set("decision", "block")
		out.set("reason", r.Block)
	}
	out.set("systemMessage", r.Notice)
	return out.json, out.err
}

// A question is one entry of the question tool's input.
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

// withQuestions replaces some questions of the tool's input, and keeps all else as it was sent.
func withQuestions(input gjson.Result, questions map[int]host.Question) object {
	out := object{json: input.Raw}
	for i, q := range questions {
		encoded := question{Question: q.Text, Header: q.Header, MultiSelect: q.MultiSelect}
		for _, o := range q.Options {
			encoded.Options = append(encoded.Options, option(o))
		}
		out.keep(sjson.Set(out.json, "questions."+strconv.Itoa(i), encoded))
	}
	return out
}

// withTexts replaces the texts of some questions in the tool's response, where they are also the keys of the answers.
func withTexts(response gjson.Result, texts map[int]string) object {
	out := object{json: response.Raw}
	for _, i := range slices.Sorted(maps.Keys(texts)) {
		path := "questions." + strconv.Itoa(i) + ".question"
		old := response.Get(path).Str
		out.set(path, texts[i])
		for _, field := range []string{"answers", "annotations"} {
			var byText map[string]json.RawMessage
			if json.Unmarshal([]byte(gjson.Get(out.json, field).Raw), &byText) != nil || byText[old] == nil {
				continue
			}
			value := byText[old]
			delete(byText, old)
			byText[texts[i]] = value
			out.keep(sjson.Set(out.json, field, byText))
		}
	}
	return out
}

// An object is JSON being built, with the errors met so far.
type object struct {
	json string
	err  error
}

// set leaves out an empty value.
func (o *object) set(path, value string) {
	if value != "" {
		o.keep(sjson.Set(o.json, path, value))
	}
}

func (o *object) setObject(path string, value object) {
	o.err = errors.Join(o.err, value.err)
	o.keep(sjson.SetRaw(o.json, path, value.json))
}

func (o *object) keep(json string, err error) { o.json, o.err = json, errors.Join(o.err, err) }
