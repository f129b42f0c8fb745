package rig

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Input is the arguments of a tool call.
type Input map[string]any

// A Step is one message of the model.
type Step struct {
	text, tool string // with both, the text is the tool's free-form input
	namespace  string // of the tool, in the Responses API
	input      Input
}

// Say is a step that ends the turn with some text.
func Say(text string) Step { return Step{text: text} }

// Call is a step that calls a tool.
func Call(tool string, input Input) Step { return Step{tool: tool, input: input} }

func (s Step) arguments() string {
	if s.input == nil {
		return "{}"
	}
	return encode(s.input)
}

// A turn is what the model does after a prompt that holds its trigger.
type turn struct {
	trigger string
	steps   []Step
}

// next finds the newest prompt that holds a trigger, and the step that follows those played since.
func next(script []turn, request gjson.Result) Step {
	unscripted := Say("ok")
	if request.Get("tools.#").Int() == 0 { // a request of the host's own, such as for a title
		return unscripted
	}
	played := 0
	for _, message := range slices.Backward(request.Get("messages").Array()) {
		if message.Get("role").Str == "assistant" {
			played++
			continue
		}
		prompt := textOf(message.Get("content"))
		for _, t := range script {
			switch {
			case !strings.Contains(prompt, t.trigger):
			case played < len(t.steps):
				return t.steps[played]
			default:
				return unscripted
			}
		}
	}
	return unscripted
}

// textOf joins the text blocks of some content, and leaves out tool calls and their results.
func textOf(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var text strings.Builder
	for _, block := range content.Get("#.text").Array() {
		text.WriteString(block.Str + "\n")
	}
	return text.String()
}
