package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host/plugin"
)

// A scope is Claude Code's word for where a plugin is on.
type scope string

const (
	everywhere scope = "user"
	// Not "project": that is committed, and would turn ringi on for teammates who do not have it.
	oneFolder scope = "local"
)

// A registration is one entry of `claude plugin list --json`.
type registration struct {
	ID          string
	Scope       scope
	ProjectPath string
}

func onEverywhere(all []registration) bool {
	return slices.ContainsFunc(all, func(r registration) bool { return r.Scope == everywhere })
}

// registrations lists the places where ringi is installed.
func (in installer) registrations() ([]registration, error) {
	out, err := in.claudePlugin("", "list", "--json")
	if err != nil {
		return nil, err
	}
	var all []registration
	if err := json.Unmarshal(out, &all); err != nil {
		return nil, lang.Errorf("cannot read Claude Code's list of plugins: %w", err).WithHint("run claude update")
	}
	return slices.DeleteFunc(all, func(r registration) bool { return r.ID != plugin.ID }), nil
}

// register can be repeated: it points the marketplace at this checkout, and turns a disabled plugin on.
func (in installer) register(r registration) error {
	if _, err := in.claudePlugin("", "marketplace", "add", in.root); err != nil {
		return err
	}
	_, err := in.claudePlugin(r.ProjectPath, "install", plugin.ID, "--scope", string(r.Scope))
	return err
}

func (in installer) unregister(r registration) error {
	if r.ProjectPath != "" && !isFolder(r.ProjectPath) {
		return nil // its settings went with it, and its entry goes with the marketplace
	}
	_, err := in.claudePlugin(r.ProjectPath, "uninstall", plugin.ID, "--scope", string(r.Scope))
	return err
}

// claudePlugin runs `claude plugin` in a folder, and returns its standard output.
func (in installer) claudePlugin(dir string, args ...string) ([]byte, error) {
	var complaint strings.Builder
	cmd := exec.Command("claude", append([]string{"plugin"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, in.home.Env, &complaint
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, lang.Errorf("claude is not on your PATH").
			WithHint("install Claude Code, or add its folder to PATH, and run this again")
	case err != nil:
		return nil, lang.Errorf("claude plugin %s failed: %w\n%s%s", strings.Join(args, " "), err, out, complaint.String())
	}
	return out, nil
}
