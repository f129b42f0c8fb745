// Install puts ringi into Claude Code and the other clients, or takes it out again. In a checkout, it builds ringi first.
//
// It is in each archive, and `make install` and `make uninstall` run it. Without make, run it in the checkout:
//
//	go run ./scripts/install [-client NAME] [-folder DIR] [-uninstall]
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/term"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/progress"
)

// An installer acts for one person, from one checkout or unpacked archive.
type installer struct {
	home   home.Home
	root   string
	folder string // "" for every folder
	client string // the program of the one client to act on; "" for all
	out    io.Writer
	// ask puts a question to the person. It is nil without a terminal.
	ask func(question string) bool
}

func main() {
	h, err := clients.LocateHome(os.Environ())
	l := h.Language()
	folder := flag.String("folder", "", l.Translate("act in this `folder` only"))
	client := flag.String("client", "", l.Translate("act on this `client` only: claude, codex, copilot or gemini"))
	uninstall := flag.Bool("uninstall", false, l.Translate("take ringi out again, and keep your data"))
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err == nil {
		err = run(h, *folder, *client, *uninstall)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, l.Explain(err))
	}
	if mousetrap.StartedByExplorer() { // the window closes with the program
		fmt.Print(l.Translate("Press Enter to close."))
		_, _ = fmt.Scanln()
	}
	if err != nil {
		os.Exit(1)
	}
}

// findRoot is the installer's own folder in an archive, and the current one under go run.
func findRoot() (string, error) {
	own, _ := plugin.Bin()
	for _, dir := range []string{own, project.Resolve(".")} {
		if routes, err := plugin.ReadRoutes(dir); err == nil && slices.Contains(routes.Programs(), "rule-guard") {
			return dir, nil
		}
	}
	return "", lang.Errorf("ringi's files are not in %s", project.Resolve(".")).
		WithHint("unpack the whole archive and run the installer there, or run this in ringi's checkout")
}

func run(h home.Home, folder, client string, uninstall bool) error {
	root, err := findRoot()
	if err != nil {
		return err
	}
	in := installer{home: h, root: root, client: strings.ToLower(client), out: os.Stdout}
	if folder != "" {
		in.folder = project.Resolve(h.ExpandTilde(folder))
		if !safefile.IsFolder(in.folder) {
			return lang.Errorf("%s is not a folder", in.folder).
				WithHint("give the full path of the folder in which you start Claude Code")
		}
	}
	if err := in.checkClient(); err != nil {
		return err
	}
	line := progress.Start(os.Stderr)
	defer line.Stop()
	line.Say(h.Language().Translate("Working…"))
	in.out = line.Above(in.out)
	if term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) {
		answers := bufio.NewReader(os.Stdin)
		in.ask = func(question string) bool {
			defer line.Say("")()
			return confirm(in.out, answers, question)
		}
	}
	if uninstall {
		return in.uninstall()
	}
	return in.install()
}

func (in installer) registry() plugin.Registry {
	return plugin.Registry{Root: in.root, Env: in.home.Env}
}

func (in installer) bin() string { return filepath.Join(in.root, "bin") }

func (in installer) say(format string, args ...any) {
	fmt.Fprintln(in.out, in.home.Language().Sprintf(format, args...))
}

// ensurePrograms builds bin/ from source. In an archive, it checks that each program is there.
func (in installer) ensurePrograms() error {
	if _, err := os.Stat(filepath.Join(in.root, "go.mod")); err == nil {
		in.say("Building ringi in %s", in.bin())
		return plugin.Build(in.root, in.bin())
	}
	routes, err := plugin.ReadRoutes(in.root)
	for _, name := range append(routes.Programs(), "ringi") {
		if _, err := exec.LookPath(plugin.Program(in.bin(), name)); err != nil {
			return lang.Errorf("%s is missing, or cannot be run", plugin.Program(in.bin(), name)).
				WithHint("unpack the whole archive again")
		}
	}
	return err
}

func (in installer) install() error {
	if err := in.ensurePrograms(); err != nil {
		return err
	}
	var errs []error
	installed := false
	note := func(err error) { errs, installed = append(errs, err), installed || err == nil }
	if in.includesClaudeCode() {
		note(in.installInClaudeCode())
	}
	for _, client := range in.otherClients() {
		if in.wants(client) {
			note(in.installIn(client))
		}
	}
	if len(errs) == 0 {
		return lang.Errorf("ringi was installed nowhere")
	}
	if installed {
		in.putOnPath()
		in.say("It takes effect in the next session. The plugin runs from %s, so keep that folder.", in.root)
	}
	return errors.Join(errs...)
}

func (in installer) installInClaudeCode() error {
	before, err := in.registry().List()
	if err != nil {
		return err
	}
	wanted := plugin.Registration{Scope: plugin.Everywhere}
	if in.folder != "" {
		wanted = plugin.Registration{Scope: plugin.OneFolder, ProjectPath: in.folder}
	}
	if err := in.registry().Register(wanted); err != nil {
		return err
	}
	switch {
	case in.folder == "":
		in.say("In %s, ringi is installed for all your folders.", in.registry().CommandLine().Client)
	case plugin.OnEverywhere(before):
		in.say("ringi is installed for %s, but is still on for all your folders. To end that, uninstall it first.", in.folder)
	default:
		in.say("ringi is installed for %s only (in git, for that whole repository).", in.folder)
	}
	return nil
}
