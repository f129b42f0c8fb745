package install

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"ringi/internal/host/plugin"
)

// A codexRequest is one line of JSON-RPC to `codex app-server`. One without an id gets no answer.
type codexRequest struct {
	ID     int         `json:"id,omitempty"`
	Method string      `json:"method"`
	Params codexParams `json:"params"`
}

type codexParams struct {
	ClientInfo map[string]string `json:"clientInfo,omitempty"`
	Edits      []codexEdit       `json:"edits,omitempty"`
}

// A codexEdit removes a key from config.toml, since its value is null.
type codexEdit struct {
	KeyPath       string    `json:"keyPath"`
	Value         *struct{} `json:"value"`
	MergeStrategy string    `json:"mergeStrategy"`
}

// askCodex starts Codex's server in a folder for one request. No command of Codex's shows or changes its trust in hooks.
func askCodex(ctx context.Context, c Client, dir, method string, params codexParams) (gjson.Result, error) {
	return c.askServer(ctx, dir, []string{"app-server"}, func(in io.Writer, out io.Reader) (gjson.Result, error) {
		return exchange(in, out,
			codexRequest{1, "initialize", codexParams{ClientInfo: map[string]string{"name": name, "version": plugin.Version}}},
			codexRequest{Method: "initialized"},
			codexRequest{2, method, params})
	})
}

// exchange sends requests, and returns the result of the last.
func exchange(in io.Writer, out io.Reader, requests ...codexRequest) (gjson.Result, error) {
	for _, request := range requests {
		if err := json.NewEncoder(in).Encode(request); err != nil {
			return gjson.Result{}, err
		}
	}
	for answers := json.NewDecoder(out); ; {
		var answer struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := answers.Decode(&answer); {
		case err != nil:
			return gjson.Result{}, err
		case answer.Error != nil:
			return gjson.Result{}, errors.New(answer.Error.Message)
		case answer.ID == requests[len(requests)-1].ID:
			return gjson.ParseBytes(answer.Result), nil
		}
	}
}
