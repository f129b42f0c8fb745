// Package install puts ringi into the clients other than Claude Code, takes it out again, and asks each whether it
// runs ringi's hooks. It goes through each client's own command line.
package install

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/codex"
	"ringi/internal/host/copilot"
	"ringi/internal/host/gemini"
	"ringi/internal/host/plugin"
)

// name is that of the plugin, of its marketplace and of the extension.
const name = "ringi"

// A Client is one client on a person's machine.
type Client struct {
	plugin.CommandLine
	home   home.Home
	client host.Client
	method method
}

// A method is how one client keeps plugins.
type method interface {
	// installed reads the client's files, since a client does not list a plugin whose folder has moved.
	installed(c Client) bool
	add(ctx context.Context, c Client, root string) error
	remove(ctx context.Context, c Client) error
	status(ctx context.Context, c Client, dir string) (Status, error)
}

// A Status says whether a client runs ringi's hooks in a folder. The zero value means that it does not load ringi.
type Status struct {
	Root string       // the folder from which it loads ringi, if it says
	Off  lang.Message // why it runs no hook, or not all, and what to do about it
}

// Clients lists the clients, whether or not the person has them.
func Clients(h home.Home) []Client {
	row := func(program string, client host.Client, m method) Client {
		return Client{plugin.CommandLine{Program: program, Client: client.Name(), Env: h.Env}, h, client, m}
	}
	return []Client{
		row("codex", codex.Client{}, codexPlugin{}),
		row("copilot", copilot.Client{}, copilotPlugin{}),
		row("gemini", gemini.Client{}, geminiExtension{}),
	}
}

// Used reports whether the person has ever started the client.
func (c Client) Used() bool { return safefile.Exists(c.path()) }

// Installed reports whether ringi was installed in the client. It may be switched off.
func (c Client) Installed() bool { return c.method.installed(c) }

// Install makes the client load ringi from its folder, in place of any earlier one.
func (c Client) Install(ctx context.Context, root string) error { return c.method.add(ctx, c, root) }

// Uninstall takes ringi out of the client and its settings.
func (c Client) Uninstall(ctx context.Context) error { return c.method.remove(ctx, c) }

// Status asks the client whether a session in dir would run ringi's hooks.
func (c Client) Status(dir string) (Status, error) {
	ctx, cancel := context.WithTimeout(context.Background(), c.home.TimeLimit(time.Minute))
	defer cancel()
	return c.method.status(ctx, c, dir)
}

// switchedOff names a setting that switches hooks off in dir, among those whose keys have one of some prefixes.
func (c Client) switchedOff(dir string, prefixes ...string) lang.Message {
	undone := map[string]bool{} // by a stronger file
	for _, layer := range slices.Backward(c.client.SettingsLayers(c.home, dir)) {
		for _, key := range slices.Sorted(maps.Keys(layer.Switches)) {
			wanted := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
			if set := layer.Switches[key]; wanted && !undone[key] && set.Kind == host.DisablesHooks && set.Value == "true" {
				return lang.Msg("%s switches hooks off with %q", layer.File, key).WithHint("remove that key")
			}
			undone[key] = true
		}
	}
	return lang.Message{}
}

// whyNoHooks explains why a client that has ringi lists none of its hooks in dir.
func (c Client) whyNoHooks(dir string) lang.Message {
	if off := c.switchedOff(dir, ""); !off.IsZero() {
		return off
	}
	return lang.Msg("it loads none of ringi's hooks").WithHint("look in its settings for one that disables hooks or ringi, or install ringi again")
}

// path is that of a file in the client's own folder.
func (c Client) path(names ...string) string {
	return filepath.Join(c.client.UserFolders(c.home).Root, filepath.Join(names...))
}

// do runs the client's program in a folder.
func (c Client) do(ctx context.Context, dir string, args ...string) error {
	_, err := c.Run(ctx, dir, args...)
	return err
}

// listed runs a command that prints a JSON list of plugins, and returns ringi's entry, if there is one.
func (c Client) listed(ctx context.Context, dir string, args ...string) (gjson.Result, error) {
	// Gemini CLI prints its list to standard error, among warnings.
	out, err := c.Command(ctx, dir, args...).CombinedOutput()
	if list := regexp.MustCompile(`(?ms)^\[(\]|\s.*^\])`).Find(out); gjson.ValidBytes(list) {
		return gjson.GetBytes(list, `#(name=="`+name+`")`), nil
	}
	if err != nil {
		return gjson.Result{}, c.Failure(args, err, string(out))
	}
	return gjson.Result{}, lang.Errorf("cannot read the list of plugins that %s printed", c.Program).WithHint("update %s", c.Client)
}

// removeEmpty removes those of some folders that hold nothing, which a client leaves behind.
func removeEmpty(folders ...string) {
	for _, folder := range folders {
		_ = os.Remove(folder)
	}
}
