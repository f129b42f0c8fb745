package install

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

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
	var stderr strings.Builder
	cmd := c.Command(ctx, dir, "app-server")
	cmd.Stderr = &stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return gjson.Result{}, c.Failure(cmd.Args[1:], err, "")
	}
	// npm's codex is a launcher. Killing it leaves the server, which ends with its input.
	defer context.AfterFunc(ctx, func() { _ = errors.Join(in.Close(), out.Close()) })()
	result, err := exchange(in, out,
		codexRequest{1, "initialize", codexParams{ClientInfo: map[string]string{"name": name, "version": plugin.Version}}},
		codexRequest{Method: "initialized"},
		codexRequest{2, method, params})
	_ = errors.Join(in.Close(), cmd.Wait()) // only the answer matters
	if err != nil {
		return result, c.Failure(cmd.Args[1:], err, stderr.String())
	}
	return result, nil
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
