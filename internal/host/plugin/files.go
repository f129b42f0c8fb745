package plugin

import (
	"regexp"

	"ringi/internal/host/claude/paths"
)

// GeminiExtension is the folder that Gemini CLI links to. It cannot be the plugin's own,
// since both it and Claude Code read hooks/hooks.json, and in different shapes.
const GeminiExtension = ".gemini-extension"

// ClientFiles are the files and folders, besides bin/, that some client reads from the plugin's folder.
func ClientFiles() []string {
	return []string{
		paths.PluginManifest, paths.PluginHooks, ".codex-plugin", "hooks/codex.json", ".plugin", "hooks/copilot.json",
		GeminiExtension + "/gemini-extension.json", GeminiExtension + "/hooks", "scripts/bootstrap.sh", "skills",
	}
}

// Adapt rewrites a manifest or a hook file for the target. On Windows a program that
// starts without a shell needs its .exe, and the shell of Gemini CLI is PowerShell.
func (t Target) Adapt(file []byte) []byte {
	if t.System != "windows" {
		return file
	}
	file = regexp.MustCompile(`(/bin/[\w-]+)(\\?")`).ReplaceAll(file, []byte("${1}.exe${2}"))
	return regexp.MustCompile(`\\"\$EXTENSION_PATH`).ReplaceAllLiteral(file, []byte(`& \"$env:EXTENSION_PATH`))
}
