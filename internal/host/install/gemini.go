package install

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
)

// geminiExtension is a link to a folder in ringi's, so that Gemini CLI runs the same programs as Claude Code.
type geminiExtension struct{}

// geminiManifest is the file that makes a folder an extension.
const geminiManifest = "gemini-extension.json"

func (geminiExtension) installed(c Client) bool { return safefile.Exists(c.path("extensions", name)) }

func (e geminiExtension) add(ctx context.Context, c Client, root string) error {
	folder, err := extensionFor(plugin.Native(), root)
	if err == nil {
		err = copySkill(root, folder)
	}
	if err == nil && e.installed(c) {
		err = e.remove(ctx, c)
	}
	if err != nil {
		return err
	}
	// Otherwise --consent would also add the working folder to those that the person trusts.
	c.Env = c.Env.With("GEMINI_CLI_TRUST_WORKSPACE", "true")
	return c.do(ctx, folder, "extensions", "link", folder, "--consent")
}

// copySkill gives the extension the skill that the other clients' manifests name, since its own can name none.
func copySkill(root, extension string) error {
	skill := filepath.Join("skills", "knowledge")
	if err := os.RemoveAll(filepath.Join(extension, skill)); err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(extension, skill), os.DirFS(filepath.Join(root, skill)))
}

// extensionFor is the folder to link to. An archive has its system's files already; a checkout on Windows needs a copy.
func extensionFor(target plugin.Target, root string) (string, error) {
	source := filepath.Join(root, plugin.GeminiExtension)
	adapted := source + "-" + target.System
	for _, file := range []string{geminiManifest, "hooks/hooks.json"} {
		data, err := os.ReadFile(filepath.Join(source, file))
		if err != nil || bytes.Equal(data, target.Adapt(data)) {
			return source, err
		}
		if err := safefile.Write(filepath.Join(adapted, file), target.Adapt(data), safefile.Shared); err != nil {
			return "", err
		}
	}
	return adapted, nil
}

func (geminiExtension) remove(ctx context.Context, c Client) error {
	record := c.path("extensions", name, ".gemini-extension-install.json")
	data, err := safefile.ReadIfExists(record)
	if err != nil {
		return err
	}
	if link := gjson.ParseBytes(data); link.Get("type").Str == "link" && !safefile.Exists(filepath.Join(link.Get("source").Str, geminiManifest)) {
		return os.RemoveAll(filepath.Dir(record)) // Gemini CLI cannot uninstall a link whose folder is gone
	}
	return c.do(ctx, c.path(), "extensions", "uninstall", name)
}

func (geminiExtension) status(ctx context.Context, c Client, dir string) (Status, error) {
	entry, err := c.listed(ctx, dir, "extensions", "list", "--output-format", "json")
	if !entry.Exists() {
		return Status{}, err
	}
	status := Status{Root: filepath.Dir(entry.Get("path").Str)}
	switch {
	case !entry.Get("isActive").Bool():
		status.Off = lang.Msg("ringi is disabled").WithHint("run gemini extensions enable %s --scope workspace", name)
	case !entry.Get("hooks.BeforeTool").Exists():
		status.Off = c.whyNoHooks(dir)
	default: // it lists a hook that is disabled by its name, too
		status.Off = c.switchedOff(dir, "hooksConfig.disabled", "hooks.disabled")
	}
	return status, nil
}
