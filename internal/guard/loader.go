package guard

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/plugin"
)

// compileTimeout is shorter than the hook's own deadline, so that no process is left behind.
const compileTimeout = 7 * time.Second

// A Compiler compiles a ledger into a snapshot. With an error it may still return the rules that it could compile.
type Compiler func(home.Home, project.Key) ([]byte, error)

// compilerIn runs the ringi program in a folder. The guard does not link the code that reads a ledger, so that it starts faster.
func compilerIn(bin string) Compiler {
	return func(h home.Home, key project.Key) ([]byte, error) {
		ctx, cancel := context.WithTimeout(context.Background(), h.TimeLimit(compileTimeout))
		defer cancel()
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, plugin.Program(bin, "ringi"), "compile", string(key))
		cmd.Env, cmd.Stderr = h.Env, &stderr
		data, err := cmd.Output()
		if message := strings.TrimSpace(stderr.String()); err != nil && message != "" {
			return data, errors.New(strings.TrimPrefix(message, "ringi: "))
		}
		if err != nil {
			return nil, lang.Errorf("the rules must be compiled again, and %s did not do it: %w", cmd.Path, err).
				WithHint("install ringi again")
		}
		return data, nil
	}
}

// A loader opens each ledger's snapshot once, and compiles those that are missing, stale or corrupt.
type loader struct {
	home      home.Home
	compile   Compiler
	recompile bool // a stored snapshot was corrupt, so none is used
	open      map[project.Key]*snapshot.Snapshot
	problem   error // why some rules are missing
}

func (l *loader) get(key project.Key) *snapshot.Snapshot {
	if l.open[key] == nil {
		l.open[key] = l.load(key)
	}
	return l.open[key]
}

func (l *loader) load(key project.Key) *snapshot.Snapshot {
	if !l.recompile {
		if stored, err := snapshot.Open(l.home, key); err == nil {
			return stored
		}
	}
	data, err := l.compile(l.home, key)
	l.problem = errors.Join(l.problem, err)
	if len(data) == 0 {
		return &snapshot.Snapshot{}
	}
	compiled, err := snapshot.Decode(data)
	if err != nil {
		l.problem = errors.Join(l.problem, lang.Errorf("ringi and its guard are of different versions").
			WithHint("install ringi again"))
		return &snapshot.Snapshot{}
	}
	return compiled
}

// retryIfCorrupt runs work. If that meets a corrupt part of a stored snapshot, it compiles them all and runs work again.
func (l *loader) retryIfCorrupt(work func() error) error {
	err := work()
	if errors.Is(err, snapshot.ErrCorrupt) && !l.recompile {
		clear(l.open)
		l.recompile, l.problem = true, nil
		err = work()
	}
	return err
}
