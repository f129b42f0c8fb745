package install

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// askServer starts the client's program as a server in a folder, and ends it once talk has its answer.
func (c Client) askServer(ctx context.Context, dir string, args []string, talk func(io.Writer, io.Reader) (gjson.Result, error)) (gjson.Result, error) {
	var stderr strings.Builder
	cmd := c.Command(ctx, dir, args...)
	cmd.Stderr = &stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return gjson.Result{}, c.Failure(args, err, "")
	}
	// npm's program is a launcher. Killing it leaves the server, which ends with its input.
	defer context.AfterFunc(ctx, func() { _ = errors.Join(in.Close(), out.Close()) })()
	result, err := talk(in, out)
	_ = errors.Join(in.Close(), cmd.Wait()) // only the answer matters
	if err != nil {
		return result, c.Failure(args, err, stderr.String())
	}
	return result, nil
}
