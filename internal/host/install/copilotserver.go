package install

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// copilotHooks asks Copilot CLI's server for the hooks that apply in a folder. No command of its own lists them.
func copilotHooks(ctx context.Context, c Client, dir string) (gjson.Result, error) {
	return c.askServer(ctx, dir, []string{"--headless", "--no-auto-update", "--stdio"}, func(in io.Writer, out io.Reader) (gjson.Result, error) {
		request, err := sjson.Set(`{"jsonrpc":"2.0","id":1,"method":"hooks.discover"}`, "params.projectPaths", []string{dir})
		if err == nil {
			_, err = fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(request), request)
		}
		var answer gjson.Result
		for messages := bufio.NewReader(out); err == nil && answer.Get("id").Int() != 1; {
			answer, err = readMessage(messages)
		}
		if failure := answer.Get("error"); failure.Exists() {
			err = errors.New(failure.Get("message").Str)
		}
		return answer.Get("result.hooks"), err
	})
}

// readMessage reads JSON that follows a header with its length.
func readMessage(messages *bufio.Reader) (gjson.Result, error) {
	header, err := textproto.NewReader(messages).ReadMIMEHeader()
	if err != nil {
		return gjson.Result{}, err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return gjson.Result{}, err
	}
	body, err := io.ReadAll(io.LimitReader(messages, length))
	return gjson.ParseBytes(body), err
}
