package install

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
)

// codexPlugin is a copy of ringi's folder in Codex's own. Codex runs a hook only while the person's trust
// covers every file of that copy, so each upgrade ends it.
type codexPlugin struct{}

func (codexPlugin) installed(c Client) bool {
	return safefile.Exists(c.path("plugins", "cache", name, name))
}

func (codexPlugin) add(ctx context.Context, c Client, root string) error {
	// Codex refuses a CODEX_HOME that does not exist.
	if err := os.MkdirAll(c.path(), 0o700); err != nil {
		return err
	}
	// A marketplace cannot be moved. The error is ignored: it means that there is none.
	_ = c.do(ctx, root, "plugin", "marketplace", "remove", name)
	if err := c.do(ctx, root, "plugin", "marketplace", "add", root); err != nil {
		return err
	}
	return c.do(ctx, root, "plugin", "add", plugin.ID)
}

func (codexPlugin) remove(ctx context.Context, c Client) error {
	if err := c.do(ctx, c.path(), "plugin", "remove", plugin.ID); err != nil {
		return err
	}
	_ = c.do(ctx, c.path(), "plugin", "marketplace", "remove", name) // it may be gone already
	removeEmpty(c.path("plugins", "cache", name), c.path("plugins", "data", name+"-"+name))
	return forgetTrust(ctx, c)
}

// forgetTrust removes what Codex keeps about each of ringi's hooks, which outlasts the plugin.
func forgetTrust(ctx context.Context, c Client) error {
	settings, err := askCodex(ctx, c, c.path(), "config/read", codexParams{})
	var edits []codexEdit
	for key := range settings.Get("config.hooks.state").Map() {
		if strings.HasPrefix(key, plugin.ID+":") {
			edits = append(edits, codexEdit{KeyPath: "hooks.state." + strconv.Quote(key), MergeStrategy: "replace"})
		}
	}
	if len(edits) > 0 {
		_, err = askCodex(ctx, c, c.path(), "config/batchWrite", codexParams{Edits: edits})
	}
	return err
}

func (p codexPlugin) status(ctx context.Context, c Client, dir string) (status Status, err error) {
	if !p.installed(c) {
		return status, nil
	}
	listed, err := askCodex(ctx, c, dir, "hooks/list", codexParams{})
	hooks := listed.Get(`data.0.hooks.#(pluginId=="` + plugin.ID + `")#`).Array()
	if len(hooks) == 0 {
		return Status{Off: c.whyNoHooks(dir)}, err
	}
	for _, hook := range hooks {
		status.Root = filepath.Dir(filepath.Dir(hook.Get("sourcePath").Str))
		switch trust := hook.Get("trustStatus").Str; {
		case !hook.Get("enabled").Bool():
			status.Off = lang.Msg("some of ringi's hooks are switched off").WithHint("start codex, and switch them on under /hooks")
		case trust == "modified":
			status.Off = lang.Msg("ringi has changed since you trusted its hooks, as it does with an upgrade").
				WithHint("start codex, and trust the hooks when it asks")
		case trust != "trusted" && trust != "managed":
			status.Off = lang.Msg("ringi's hooks are not trusted yet").WithHint("start codex, and trust the hooks when it asks")
		}
	}
	return status, nil
}
