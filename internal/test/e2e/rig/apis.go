package rig

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// A conversation is a request of another API, rewritten for the Messages API, so that one script serves every client.
type conversation []object

func (c *conversation) add(role, text string) {
	*c = append(*c, object{"role": role, "content": []object{{"type": "text", "text": text}}})
}

func (c *conversation) result(text string) {
	*c = append(*c, object{"role": "user", "content": []object{{"type": "tool_result", "content": text}}})
}

// answerIn makes the handler of an API.
func (m *Model) answerIn(read func(gjson.Result) conversation, write func(http.ResponseWriter, *http.Request, Step)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client hung up
		}
		request := gjson.ParseBytes(body)
		// In code mode, Codex lists its tools in the input.
		tools := append(request.Get("tools").Array(), request.Get(`input.#(type=="additional_tools")#`).Array()...)
		step := m.play(gjson.Parse(encode(object{"tools": make([]object, len(tools)), "messages": read(request)})))
		w.Header().Set("Content-Type", "text/event-stream")
		write(w, r, step)
	}
}

// fromResponses reads a request of OpenAI's Responses API.
func fromResponses(request gjson.Result) (c conversation) {
	c.add("system", request.Get("instructions").Str)
	for _, item := range request.Get("input").Array() {
		switch kind := item.Get("type").Str; {
		case strings.HasSuffix(kind, "_call"):
			c.add("assistant", "")
		case strings.HasSuffix(kind, "_output"):
			c.result(textOf(item.Get("output")))
		default:
			c.add(item.Get("role").Str, textOf(item.Get("content")))
		}
	}
	return c
}

func sendResponse(w http.ResponseWriter, _ *http.Request, s Step) {
	item := object{"id": "item_" + rand.Text(), "status": "completed", "call_id": "call_" + rand.Text(), "name": s.tool}
	switch {
	case s.tool == "":
		item["type"], item["role"] = "message", "assistant"
		item["content"] = []object{{"type": "output_text", "text": s.text, "annotations": []object{}}}
	case s.text != "":
		item["type"], item["input"] = "custom_tool_call", s.text
	default:
		item["type"], item["arguments"] = "function_call", s.arguments()
	}
	if s.namespace != "" {
		item["namespace"] = s.namespace
	}
	response := object{"id": "resp_" + rand.Text(), "object": "response", "created_at": 0, "model": "scripted", "status": "in_progress", "output": []object{}}
	send(w, "response.created", object{"response": response})
	send(w, "response.output_item.added", object{"output_index": 0, "item": item})
	send(w, "response.output_item.done", object{"output_index": 0, "item": item})
	response["status"], response["output"] = "completed", []object{item}
	response["usage"] = object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
	send(w, "response.completed", object{"response": response})
}

// fromChat reads a request of OpenAI's Chat Completions API.
func fromChat(request gjson.Result) (c conversation) {
	for _, message := range request.Get("messages").Array() {
		if role, text := message.Get("role").Str, textOf(message.Get("content")); role == "tool" {
			c.result(text)
		} else {
			c.add(role, text)
		}
	}
	return c
}

func sendChat(w http.ResponseWriter, _ *http.Request, s Step) {
	delta, finish := object{"role": "assistant", "content": s.text}, "stop"
	if s.tool != "" {
		call := object{"index": 0, "id": "call_" + rand.Text(), "type": "function", "function": object{"name": s.tool, "arguments": s.arguments()}}
		delta["tool_calls"], finish = []object{call}, "tool_calls"
	}
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", encode(object{
		"id": "chat_" + rand.Text(), "object": "chat.completion.chunk", "created": 0, "model": "scripted",
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
	}))
}

// fromGemini reads a request of the Gemini API.
func fromGemini(request gjson.Result) (c conversation) {
	c.add("system", textOf(request.Get("systemInstruction.parts")))
	for _, content := range request.Get("contents").Array() {
		for _, response := range content.Get("parts.#.functionResponse.response").Array() {
			c.result(response.Get("output").String() + response.Get("error").String())
		}
		c.add(strings.Replace(content.Get("role").Str, "model", "assistant", 1), textOf(content.Get("parts")))
	}
	return c
}

func sendGemini(w http.ResponseWriter, r *http.Request, s Step) {
	part := object{"text": s.text}
	if s.tool != "" {
		part = object{"functionCall": object{"name": s.tool, "args": s.input}}
	}
	answer := object{
		"responseId":    rand.Text(),
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
	}
	if r.FormValue("alt") == "sse" {
		fmt.Fprintf(w, "data: %s\n\n", encode(answer))
	} else {
		writeJSON(w, answer)
	}
}
