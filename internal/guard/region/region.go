// Package region tells whether a place in a file is code, a comment or a string.
//
// The lexers take longer to start than a whole hook may, so no hook links them: it runs `ringi lex`.
// A program that imports package lexer does the work itself.
package region

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"ringi/internal/base/codec"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host/plugin"
	"ringi/internal/rule"
)

// timeout leaves time to lex a file before and after a change, within the guard's deadline.
const timeout = 3 * time.Second

// A Query asks about some places in one file.
type Query struct {
	Path    string // its name chooses the lexer
	Text    string
	Offsets []int // in bytes, ascending
}

// A Lexer gives the region at each offset of a query.
type Lexer func(context.Context, Query) ([]rule.Region, error)

var linked Lexer

// Register makes [Of] use a lexer in this process. Package lexer calls it when it is imported.
func Register(l Lexer) { linked = l }

// Of gives the region at each offset of a query.
func Of(h home.Home, q Query) (regions []rule.Region, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), h.TimeLimit(timeout))
	defer cancel()
	if linked != nil {
		regions, err = linked(ctx, q)
	} else {
		regions, err = askProgram(ctx, h, q)
	}
	if err != nil && ctx.Err() != nil {
		return nil, TooSlow(q.Path)
	}
	return regions, err
}

// TooSlow is the error for a file that could not be lexed in time.
func TooSlow(path string) error {
	return &lang.FileError{
		File:    path,
		Problem: lang.Msg("it takes too long to tell its code from its comments and strings"),
		Hint:    lang.Msg("split it, or leave it out of the rule's scope"),
	}
}

func askProgram(ctx context.Context, h home.Home, q Query) ([]rule.Region, error) {
	bin, err := plugin.Bin()
	if err != nil {
		return nil, err
	}
	var query codec.Writer
	codec.Encode(&query, q)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, plugin.Program(bin, "ringi"), "lex")
	cmd.Env, cmd.Stdin, cmd.Stderr = h.Env, bytes.NewReader(query), &stderr
	out, err := cmd.Output()
	if message := strings.TrimSpace(stderr.String()); err != nil && message != "" {
		return nil, errors.New(strings.TrimPrefix(message, "ringi: "))
	}
	regions := codec.Decode[[]rule.Region](new(codec.Reader(out)))
	if err != nil || len(regions) != len(q.Offsets) {
		return nil, lang.Errorf("%s did not say what is code in %s", cmd.Path, q.Path).WithHint("install ringi again")
	}
	return regions, nil
}

// Serve answers the query of a hook that has run `ringi lex`.
func Serve(ctx context.Context, l Lexer, in io.Reader, out io.Writer) error {
	data, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	regions, err := l(ctx, codec.Decode[Query](new(codec.Reader(data))))
	if err != nil {
		return err
	}
	var answer codec.Writer
	codec.Encode(&answer, regions)
	_, err = out.Write(answer)
	return err
}
