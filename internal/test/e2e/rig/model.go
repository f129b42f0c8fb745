package rig

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// Model stands in for each client's model API on loopback. It plays a script, and keeps all that it is sent.
type Model struct {
	t   testing.TB
	url string

	mu       sync.Mutex
	script   []turn
	requests []gjson.Result
}

type object = map[string]any

func newModel(t testing.TB) *Model {
	m := &Model{t: t}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", m.answer)
	mux.HandleFunc("POST /v1/messages/count_tokens", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, object{"input_tokens": 100})
	})
	mux.HandleFunc("POST /v1/responses", m.answerIn(fromResponses, sendResponse))
	mux.HandleFunc("POST /v1/chat/completions", m.answerIn(fromChat, sendChat))
	mux.HandleFunc("POST /v1beta/models/{call}", m.answerIn(fromGemini, sendGemini))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// When scripts what the model does after a prompt that holds trigger, in the main conversation or
// a subagent. Choose a trigger that Claude Code and ringi never say. All else is answered "ok".
func (m *Model) When(trigger string, steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = append(m.script, turn{trigger, steps})
}

// Requests is the body of every request since the last Forget.
func (m *Model) Requests() []gjson.Result {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Forget drops the requests so far.
func (m *Model) Forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = nil
}

// Reset drops the script too. A later session is told of earlier prompts, which would trigger their steps again.
func (m *Model) Reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests = nil, nil
}

// Saw returns all that the model was told (prompts, context and tool results), each once. It leaves out the
// model's own words.
func (m *Model) Saw() string {
	var seen []string
	add := func(text string) {
		if !slices.Contains(seen, text) {
			seen = append(seen, text)
		}
	}
	for _, request := range m.Requests() {
		add(textOf(request.Get("system")))
		for _, content := range request.Get(`messages.#(role!="assistant")#.content`).Array() {
			add(textOf(content))
			for _, result := range content.Get("#.content").Array() {
				add(textOf(result))
			}
		}
	}
	return strings.Join(seen, "\n")
}

// Refusals is the results of the tool calls that failed or were refused.
func (m *Model) Refusals() string {
	var texts []string
	for _, request := range m.Requests() {
		for _, content := range request.Get(`messages.#.content|@flatten|#(is_error==true)#.content`).Array() {
			texts = append(texts, textOf(content))
		}
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), "\n")
}

// Wait returns once the model has been told some text.
func (m *Model) Wait(text string) {
	m.t.Helper()
	if !within(waitLimit, func() bool { return strings.Contains(m.Saw(), text) }) {
		m.t.Fatalf("the model was never told %q", text)
	}
}

// Results is the result of each tool call of the latest conversation, in order.
func (m *Model) Results() (results []string) {
	for _, request := range slices.Backward(m.Requests()) {
		for _, content := range request.Get(`messages.#.content|@flatten|#(type=="tool_result")#.content`).Array() {
			results = append(results, textOf(content))
		}
		if results != nil {
			break
		}
	}
	return results
}

// play keeps a request, and returns the step that answers it.
func (m *Model) play(request gjson.Result) Step {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, request)
	return next(m.script, request)
}

func (m *Model) answer(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // Claude Code hung up
	}
	request := gjson.ParseBytes(body)
	step := m.play(request)

	usage := object{"input_tokens": 100, "output_tokens": 10}
	message := object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant",
		"model": request.Get("model").Str, "content": []object{}, "usage": usage,
	}
	block, delta, stop := step.wire()
	if !request.Get("stream").Bool() {
		block["text"], block["input"] = step.text, step.input
		message["content"], message["stop_reason"] = []object{block}, stop
		writeJSON(w, message)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send(w, "message_start", object{"message": message})
	send(w, "content_block_start", object{"index": 0, "content_block": block})
	send(w, "content_block_delta", object{"index": 0, "delta": delta})
	send(w, "content_block_stop", object{"index": 0})
	send(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	send(w, "message_stop", object{})
}

// wire encodes a step as the API streams it: an empty block, its content, and the stop reason.
func (s Step) wire() (block, delta object, stop string) {
	if s.tool == "" {
		return object{"type": "text", "text": ""}, object{"type": "text_delta", "text": s.text}, "end_turn"
	}
	return object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": s.tool, "input": object{}},
		object{"type": "input_json_delta", "partial_json": s.arguments()}, "tool_use"
}

func send(w io.Writer, event string, data object) {
	data["type"] = event
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, encode(data))
}

func writeJSON(w http.ResponseWriter, data object) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(data))
}

func encode(data object) string {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
