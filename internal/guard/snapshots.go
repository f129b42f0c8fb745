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

// compilePatience is inside the hook's own deadline, so that no process is left behind.
const compilePatience = 7 * time.Second

// A Compiler compiles a ledger into a snapshot. Beside an error it may return the part that is sound.
type Compiler func(home.Home, project.Key) ([]byte, error)

// compilerIn runs the ringi of a folder. Reading a ledger needs libraries that would slow every call's start.
func compilerIn(bin string) Compiler {
	return func(h home.Home, key project.Key) ([]byte, error) {
		ctx, cancel := context.WithTimeout(context.Background(), h.TimeLimit(compilePatience))
		defer cancel()
		var complaint bytes.Buffer
		cmd := exec.CommandContext(ctx, plugin.Program(bin, "ringi"), "compile", string(key))
		cmd.Env, cmd.Stderr = h.Env, &complaint
		data, err := cmd.Output()
		if said := strings.TrimSpace(complaint.String()); err != nil && said != "" {
			return data, errors.New(strings.TrimPrefix(said, "ringi: "))
		}
		if err != nil {
			return nil, lang.Errorf("the rules must be compiled again, and %s did not do it: %w", cmd.Path, err).
				WithHint("install ringi again")
		}
		return data, nil
	}
}

// A snapshots opens each ledger's snapshot once, and compiles those that are missing, stale or corrupt.
type snapshots struct {
	home     home.Home
	compile  Compiler
	distrust bool // a part of some snapshot has proved corrupt
	open     map[project.Key]*snapshot.Snapshot
	problem  error // why some rules are missing
}

func (s *snapshots) get(key project.Key) *snapshot.Snapshot {
	if s.open[key] == nil {
		s.open[key] = s.load(key)
	}
	return s.open[key]
}

func (s *snapshots) load(key project.Key) *snapshot.Snapshot {
	if !s.distrust {
		if stored, err := snapshot.Open(s.home, key); err == nil {
			return stored
		}
	}
	data, err := s.compile(s.home, key)
	s.problem = errors.Join(s.problem, err)
	if len(data) == 0 {
		return &snapshot.Snapshot{}
	}
	compiled, err := snapshot.Decode(data)
	if err != nil {
		s.problem = errors.Join(s.problem, lang.Errorf("ringi and its guard are of different versions").
			WithHint("install ringi again"))
		return &snapshot.Snapshot{}
	}
	return compiled
}

// twice does the work again with snapshots compiled afresh, if it met a corrupt part of a stored one.
func (s *snapshots) twice(work func() error) error {
	err := work()
	if errors.Is(err, snapshot.ErrCorrupt) && !s.distrust {
		clear(s.open)
		s.distrust, s.problem = true, nil
		err = work()
	}
	return err
}
