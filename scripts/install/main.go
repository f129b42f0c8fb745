// Install registers ringi with Claude Code, or takes it out again. In a checkout, it builds ringi first.
//
// It is in each archive, and `make install` and `make uninstall` run it. Without make, run it in the checkout:
//
//	go run ./scripts/install [-folder DIR] [-uninstall]
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/inconshreveable/mousetrap"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/progress"
)

// An installer acts for one person, from one checkout or unpacked archive.
type installer struct {
	home   home.Home
	root   string
	folder string // "" for every folder
	out    io.Writer
}

func main() {
	h, err := clients.LocateHome(os.Environ())
	l := h.Language()
	folder := flag.String("folder", "", l.Translate("act in this `folder` only"))
	uninstall := flag.Bool("uninstall", false, l.Translate("take ringi out of Claude Code, and keep your data"))
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err == nil {
		err = run(h, *folder, *uninstall)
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

func run(h home.Home, folder string, uninstall bool) error {
	root, err := findRoot()
	if err != nil {
		return err
	}
	in := installer{home: h, root: root, out: os.Stdout}
	if folder != "" {
		in.folder = project.Resolve(h.ExpandTilde(folder))
		if !isFolder(in.folder) {
			return lang.Errorf("%s is not a folder", in.folder).
				WithHint("give the full path of the folder in which you start Claude Code")
		}
	}
	line := progress.Start(os.Stderr)
	defer line.Stop()
	line.Say(h.Language().Translate("Working…"))
	in.out = line.Above(in.out)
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
		in.say("ringi is installed for all your folders.")
	case plugin.OnEverywhere(before):
		in.say("ringi is installed for %s, but is still on for all your folders. To end that, uninstall it first.", in.folder)
	default:
		in.say("ringi is installed for %s only (in git, for that whole repository).", in.folder)
	}
	in.putOnPath()
	in.say("It takes effect when you next start Claude Code. The plugin runs from %s, so keep that folder.", in.root)
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
