// Package toollist judges whether one call is inside an agent's list of tools.
//
// It is separate from package permissions so that a hook that only reads settings links no shell parser.
package toollist

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/claude/permissions"
)

// Check returns an error that names the part of a call that is outside the list. The call is made in cwd.
func Check(l permissions.List, call host.Call, cwd string, at permissions.Anchors) error {
	// Claude Code gives these to every agent, to load its tools and to return its answer.
	if slices.Contains([]string{"ToolSearch", "StructuredOutput", "SubagentHandback"}, call.Name) {
		return nil
	}
	rules := slices.DeleteFunc(slices.Clone(l), func(r permissions.Rule) bool { return !r.Names(call.Name) })
	steps := stepsOf(call.Command)
	if permissions.StartsAgent(call.Name) || slices.ContainsFunc(steps, func(s step) bool { return permissions.RunsClaude(strings.Fields(s.text)) }) {
		return lang.Errorf("a generated agent starts no agent of its own")
	}
	if slices.ContainsFunc(rules, func(r permissions.Rule) bool { return r.Specifier == "" }) {
		return nil
	}
	outside, found := call.Name, true
	switch {
	case len(rules) == 0:
	case rules[0].IsShell():
		outside, found = outsideCommand(rules, call.Command.Line, steps)
	case rules[0].IsFile() && len(call.Accesses) == 1:
		outside, found = outsidePath(rules, call.Accesses[0], cwd, at)
	case call.Name == "WebFetch":
		outside, found = outsideHost(rules, call.URL)
	}
	if !found {
		return nil
	}
	return lang.Errorf("%q is outside the approved tools: %s", text.Clip(outside, 200), l)
}

func stepsOf(command host.Command) []step {
	switch command.Shell {
	case host.Bash:
		return bashSteps(command.Line)
	case host.PowerShell:
		return powerShellSteps(command.Line)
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
func outsidePath(l permissions.List, access host.Access, cwd string, at permissions.Anchors) (string, bool) {
	file := access.Path
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = filepath.Join(at.User, rest)
	}
	file = project.Absolute(cmp.Or(cwd, at.Folder), file)
	for _, glob := range access.Globs {
		if access.Operation == host.List && (filepath.IsAbs(glob) || strings.Contains(glob, "..")) {
			return glob, true
		}
	}
	file, at = project.Resolve(file), permissions.Anchors{Folder: project.Resolve(at.Folder), User: project.Resolve(at.User)}
	return file, !slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.CoversFile(file, at) })
}

func outsideHost(l permissions.List, address string) (string, bool) {
	parsed, err := url.Parse(address)
	return address, err != nil || !slices.ContainsFunc(l, func(r permissions.Rule) bool { return r.CoversHost(parsed.Hostname()) })
}
