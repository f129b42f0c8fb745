package install

import (
	"context"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
)

// copilotPlugin is a plugin that Copilot CLI loads from ringi's own folder, which is also its marketplace.
type copilotPlugin struct{}

func (copilotPlugin) installed(c Client) bool {
	settings, _ := safefile.ReadIfExists(c.path("settings.json")) // the client cannot read it either
	return gjson.GetBytes(settings, "extraKnownMarketplaces."+name).Exists()
}

func (p copilotPlugin) add(ctx context.Context, c Client, root string) error {
	if p.installed(c) { // a marketplace cannot be added twice, nor moved
		if err := p.remove(ctx, c); err != nil {
			return err
		}
	}
	if err := c.do(ctx, root, "plugin", "marketplace", "add", root); err != nil {
		return err
	}
	return c.do(ctx, root, "plugin", "install", plugin.ID)
}

func (copilotPlugin) remove(ctx context.Context, c Client) error {
	if err := c.do(ctx, c.path(), "plugin", "marketplace", "remove", name, "--force"); err != nil {
		return err
	}
	removeEmpty(c.path("plugin-data", name, name), c.path("plugin-data", name))
	return c.do(ctx, c.path(), "config", "--rm", "enabledPlugins."+plugin.ID)
}

func (copilotPlugin) status(ctx context.Context, c Client, dir string) (Status, error) {
	entry, err := c.listed(ctx, dir, "plugin", "list", "--json")
	if !entry.Exists() {
		return Status{}, err
	}
	status := Status{Root: c.path("installed-plugins", entry.Get("marketplace").Str, name)}
	if entry.Get("source").Str == "live" {
		status.Root = entry.Get("installedFrom").Str
	}
	status.Off = c.switchedOff(dir, "disableAllHooks", "allowManagedHooksOnly") // its list says nothing of hooks
	if !entry.Get("enabled").Bool() {
		status.Off = lang.Msg("ringi is disabled").
			WithHint("run copilot plugin enable %s, and remove it from enabledPlugins in this project's settings", plugin.ID)
	}
	// That setting lists digests, and only Copilot CLI knows whose hooks they are.
	if listed := c.switchedOff(dir, "disabledHooks"); status.Off.IsZero() && !listed.IsZero() {
		hooks, err := copilotHooks(ctx, c, dir)
		if err != nil {
			return status, err
		}
		if hooks.Get(`#(source%"` + name + `@*")#|#(enabled==false)`).Exists() {
			status.Off = lang.Msg("some of ringi's hooks are switched off").WithHint("remove disabledHooks from %s", c.path("settings.json"))
		}
	}
	return status, nil
}
