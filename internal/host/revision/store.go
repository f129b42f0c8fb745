package revision

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/host/plugin"
)

// Command is the hidden command of the ringi program that stores a revision's items, and prints a [Pin] as JSON.
// Hooks run it, so that they need not link the code that checks signatures.
const Command = "compile-revision"

// storeTimeout leaves time to check a large team's signatures, within the limit of the hooks that start a session.
const storeTimeout = 45 * time.Second

func (r resolver) store(revision string) (Pin, error) {
	bin, err := plugin.Bin()
	if err != nil {
		return Pin{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), r.home.TimeLimit(storeTimeout))
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, plugin.Program(bin, "ringi"), Command, "--", revision, r.home.Env.Get(TeamKeyVariable))
	cmd.Dir, cmd.Env, cmd.Stderr = r.project.Root, r.home.Env, &stderr
	out, err := cmd.Output()
	if message := strings.TrimSpace(stderr.String()); err != nil && message != "" {
		return Pin{}, errors.New(strings.TrimPrefix(message, "ringi: "))
	}
	var pin Pin
	if err == nil {
		err = json.Unmarshal(out, &pin)
	}
	if err != nil {
		return Pin{}, lang.Errorf("the rules must be compiled again, and %s did not do it: %w", cmd.Path, err).WithHint("install ringi again")
	}
	return pin, nil
}

// ledgerState changes whenever the project's ledger does. It is never "".
func (r resolver) ledgerState() string {
	info, err := os.Stat(r.project.Key.Ledger(r.home))
	if err != nil {
		return "none"
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}
