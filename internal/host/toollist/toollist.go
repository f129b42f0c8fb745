// Package toollist judges whether one call is inside an agent's list of tools.
//
// It is apart from package permissions so that a hook that only reads settings starts without a shell parser.
package toollist

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
)

// A Call is one use of a tool.
type Call struct {
	Tool  string
	Input gjson.Result
	Cwd   string
}

// Check says what part of a call is outside the list. It is nil if none is.
func Check(l permissions.List, call Call, at permissions.Anchors) error {
	// The host hands these to any agent: they load the tools that it has, and carry its answer.
	if slices.Contains([]string{"ToolSearch", "StructuredOutput", "SubagentHandback"}, call.Tool) {
		return nil
	}
	rules := slices.DeleteFunc(slices.Clone(l), func(r permissions.Rule) bool { return !r.Names(call.Tool) })
	steps := call.steps()
	if permissions.StartsAgent(call.Tool) || slices.ContainsFunc(steps, func(s step) bool { return permissions.RunsClaude(strings.Fields(s.text)) }) {
		return lang.Errorf("a generated agent starts no agent of its own")
	}
	if slices.ContainsFunc(rules, func(r permissions.Rule) bool { return r.Specifier == "" }) {
		return nil
	}
	outside, found := call.Tool, true
	switch {
	case len(rules) == 0:
	case rules[0].IsShell():
		outside, found = outsideCommand(rules, call.Input.Get("command").Str, steps)
	case rules[0].IsFile():
		outside, found = outsidePath(rules, call, at)
	case call.Tool == "WebFetch":
		outside, found = outsideHost(rules, call.Input.Get("url").Str)
	}
	if !found {
		return nil
	}
	return lang.Errorf("%q is outside the approved tools: %s", text.Clip(outside, 200), l)
}

func (c Call) steps() []step {
	switch c.Tool {
	case "Bash", "Monitor":
		return bashSteps(c.Input.Get("command").Str)
	case "PowerShell":
		return powerShellSteps(c.Input.Get("command").Str)
	}
	return nil
}

func outsideCommand(l permissions.List, line string, steps []step) (string, bool) {
	spelledOut := func(command string) bool {
		return slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.Specifier == strings.TrimSpace(command) })
	}
	if spelledOut(line) {
		return "", false
	}
	for _, s := range steps {
		matched := s.plain && slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.CoversCommand(s.text) })
		if !matched && !spelledOut(s.text) {
			return s.text, true
		}
	}
	return line, len(steps) == 0
}

// outsidePath judges a symlink by its target.
func outsidePath(l permissions.List, call Call, at permissions.Anchors) (string, bool) {
	file := cmp.Or(call.Input.Get("file_path").Str, call.Input.Get("notebook_path").Str, call.Input.Get("path").Str)
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = filepath.Join(at.User, rest)
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(cmp.Or(call.Cwd, at.Folder), file)
	}
	if pattern := call.Input.Get("pattern").Str; call.Tool == "Glob" && (filepath.IsAbs(pattern) || strings.Contains(pattern, "..")) {
		return pattern, true
	}
	file, at = project.Resolve(file), permissions.Anchors{Folder: project.Resolve(at.Folder), User: project.Resolve(at.User)}
	return file, !slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.CoversFile(file, at) })
}

func outsideHost(l permissions.List, address string) (string, bool) {
	parsed, err := url.Parse(address)
	return address, err != nil || !slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.CoversHost(parsed.Hostname()) })
}
