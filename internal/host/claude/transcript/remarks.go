package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/jsonl"
)

// What Claude Code writes when a person stops the agent.
const (
	refusalStart      = "The user doesn't want to proceed with this tool use."
	reasonStart       = "the user said:\n"
	reasonEnd         = "\n\nNote: The user's next message"
	interruptionStart = "[Request interrupted by user"
)

// keptCalls is how many of the latest lines with a call are kept, since several calls may run at once.
const keptCalls = 16

// A CallDecoder is [host.Client.DecodeCall].
type CallDecoder func(tool string, input gjson.Result) host.Call

// ReadRemarks is like [Read], and also visits refusals, interruptions, and answers in the person's own words.
func ReadRemarks(path string, offset int64, decode CallDecoder, visit func(host.Remark)) (int64, error) {
	r := remarkReader{prompts: conversation{atStart: offset == 0}, decode: decode}
	return jsonl.Read(path, offset, func(line []byte, at int64) {
		for _, remark := range r.readLine(line) {
			remark.Offset = at
			visit(remark)
		}
	})
}

type remarkReader struct {
	prompts conversation
	decode  CallDecoder
	calls   []string // the latest lines that have a call
	stopped bool     // the last remark stopped a call, which Claude Code follows with a line that says so again
}

func (r *remarkReader) readLine(line []byte) []host.Remark {
	has := func(s string) bool { return bytes.Contains(line, []byte(s)) }
	if prompt, ok := r.prompts.readLine(line); ok {
		r.stopped = false
		return []host.Remark{{Prompt: prompt}}
	}
	if has(`"tool_use"`) {
		r.calls, r.stopped = append(r.calls[max(0, len(r.calls)+1-keptCalls):], string(line)), false
		return nil
	}
	if !has(refusalStart) && !has(interruptionStart) && !has(`"answers"`) {
		return nil
	}
	raw := strings.TrimPrefix(string(line), text.BOM)
	e, ok := parseEntry(raw)
	fields := gjson.Parse(raw)
	if !ok || e.kind != "user" || fields.Get("isSidechain").Bool() || fields.Get("permissionDecision.source").Str == "hook" {
		return nil
	}
	remark := host.Remark{Prompt: e.prompt(host.Message{}), Call: r.callOf(e.content.Get("0.tool_use_id").Str)}
	switch result := e.content.Get("0.content").Str; {
	case e.content.Get("0.is_error").Bool() && strings.HasPrefix(result, refusalStart):
		return r.refusal(remark, fields, result)
	case strings.HasPrefix(cmp.Or(e.content.Str, e.content.Get("0.text").Str), interruptionStart) && !r.stopped:
		remark.Act = host.Interrupted
		return []host.Remark{remark}
	}
	// The result has the questions as they were shown, which a hook may have rewritten.
	result := fields.Get("toolUseResult")
	return ownAnswers(remark, r.decode(remark.Call.Name, result).Questions, result.Get("answers").Map())
}

// refusal reads the result of a call that the person stopped.
func (r *remarkReader) refusal(remark host.Remark, fields gjson.Result, result string) []host.Remark {
	reason, kind := fields.Get("userFeedback").Str, fields.Get("toolDenialKind").Str
	if reason == "" && kind == "" {
		// Older versions have only the text, which an MCP server could have written.
		if remark.Call.Name == "" || remark.Call.IsMCP() {
			return nil
		}
		_, reason, _ = strings.Cut(result, reasonStart)
		reason, _, _ = strings.Cut(reason, reasonEnd)
	}
	remark.Message, _ = Parse(reason)
	if remark.Act, r.stopped = host.Refused, true; reason == "" && kind != "" && !fields.Get("toolDenialBeforeRun").Bool() {
		remark.Act = host.Interrupted
	}
	return []host.Remark{remark}
}

// ownAnswers leaves out the options that were picked, since the model wrote those.
func ownAnswers(remark host.Remark, questions []host.Question, answers map[string]gjson.Result) (own []host.Remark) {
	for _, question := range questions {
		answer := answers[question.Text].Str
		picked := func(o host.Option) bool {
			return answer == o.Label || question.MultiSelect && strings.Contains(answer, o.Label)
		}
		if message, ok := Parse(answer); ok && !slices.ContainsFunc(question.Options, picked) {
			remark.Message, remark.Act, remark.Question = message, host.Answered, question.Text
			own = append(own, remark)
		}
	}
	return own
}

func (r *remarkReader) callOf(id string) host.Call {
	for _, line := range slices.Backward(r.calls) {
		if id == "" || !strings.Contains(line, id) {
			continue
		}
		for _, block := range gjson.Get(line, "message.content").Array() {
			if block.Get("id").Str == id {
				return r.decode(block.Get("name").Str, block.Get("input"))
			}
		}
	}
	return host.Call{}
}
