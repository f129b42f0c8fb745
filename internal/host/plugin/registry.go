package plugin

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

// Registry changes Claude Code's list of installed plugins, through its command line.
type Registry struct {
	Root string // ringi's folder, which is also its marketplace
	Env  home.Env
}

// A Scope says where a plugin is enabled.
type Scope string

// The scopes in which ringi is installed.
const (
	Everywhere Scope = "user"
	// OneFolder is not "project", which is committed and would turn ringi on for teammates who do not have it.
	OneFolder Scope = "local"
)

// A Registration is one entry of `claude plugin list --json`.
type Registration struct {
	ID          string
	Scope       Scope
	ProjectPath string
}

// OnEverywhere reports whether ringi is installed for all folders.
func OnEverywhere(all []Registration) bool {
	return slices.ContainsFunc(all, func(r Registration) bool { return r.Scope == Everywhere })
}

// List lists the places where ringi is installed.
func (reg Registry) List() ([]Registration, error) {
	out, err := reg.run("", "list", "--json")
	if err != nil {
		return nil, err
	}
	var all []Registration
	if err := json.Unmarshal(out, &all); err != nil {
		return nil, lang.Errorf("cannot read Claude Code's list of plugins: %w", err).WithHint("run claude update")
	}
	return slices.DeleteFunc(all, func(r Registration) bool { return r.ID != ID }), nil
}

// Register installs ringi. It can be repeated: it points the marketplace at this checkout, and turns a disabled plugin on.
func (reg Registry) Register(r Registration) error {
	if _, err := reg.run("", "marketplace", "add", reg.Root); err != nil {
		return err
	}
	_, err := reg.run(r.ProjectPath, "install", ID, "--scope", string(r.Scope))
	return err
}

// Unregister uninstalls ringi from one place.
func (reg Registry) Unregister(r Registration) error {
	if info, err := os.Stat(r.ProjectPath); r.ProjectPath != "" && (err != nil || !info.IsDir()) {
		return nil // the folder is gone with its settings, and removing the marketplace removes its entry
	}
	_, err := reg.run(r.ProjectPath, "uninstall", ID, "--scope", string(r.Scope))
	return err
}

// RemoveMarketplace makes Claude Code forget ringi's folder.
func (reg Registry) RemoveMarketplace() error {
	_, err := reg.run("", "marketplace", "remove", "ringi")
	return err
}

// run runs `claude plugin` in a folder, and returns its standard output.
func (reg Registry) run(dir string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.Command("claude", append([]string{"plugin"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, reg.Env, &stderr
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, lang.Errorf("claude is not on your PATH").
			WithHint("install Claude Code, or add its folder to PATH, and run this again")
	case err != nil:
		return nil, lang.Errorf("claude plugin %s failed: %w\n%s%s", strings.Join(args, " "), err, out, stderr.String())
	}
	return out, nil
}
