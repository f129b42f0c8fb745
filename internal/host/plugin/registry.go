package plugin

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host/claude"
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

// CommandLine is Claude Code's program.
func (reg Registry) CommandLine() CommandLine {
	return CommandLine{Program: "claude", Client: claude.Client{}.Name(), Env: reg.Env}
}

// run runs `claude plugin` in a folder, and returns its standard output.
func (reg Registry) run(dir string, args ...string) ([]byte, error) {
	return reg.CommandLine().Run(context.Background(), dir, append([]string{"plugin"}, args...)...)
}
