package plugin

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host"
)

// Routes is hooks.json: which program answers which event.
type Routes struct {
	Hooks map[host.EventName][]group
}

type group struct {
	Matcher string
	Hooks   []hook
}

type hook struct {
	Command string
	Args    []string
	Async   bool
}

// program is the hook's name, if it is in bin/.
func (h hook) program() (string, bool) {
	return strings.CutPrefix(strings.TrimSuffix(h.Command, ".exe"), BinPrefix)
}

// ReadRoutes reads the hooks.json of a plugin folder.
func ReadRoutes(root string) (Routes, error) {
	var routes Routes
	file := filepath.Join(root, "hooks", "hooks.json")
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &routes)
	}
	if err != nil {
		return routes, &lang.FileError{
			File: file, Problem: lang.Msg("cannot be read: %v", err),
			Hint: lang.Msg("install ringi again"),
		}
	}
	return routes, nil
}

// For names the programs that Claude Code would send an event to and wait for, in the file's order.
func (r Routes) For(event host.Event) []string {
	var names []string
	for _, hook := range r.Started(event) {
		if !hook.Async && !slices.Contains(names, hook.Program) {
			names = append(names, hook.Program)
		}
	}
	return names
}

// A Started is a hook in bin/ that the client starts for an event.
type Started struct {
	Program string
	Args    []string
	Async   bool // the client does not wait for it
}

// Started lists the hooks that Claude Code would send an event to, in the file's order.
func (r Routes) Started(event host.Event) (started []Started) {
	for _, group := range r.Hooks[event.Name] {
		if !matches(group.Matcher, cmp.Or(event.Tool.Name, event.SlashCommand.Name, event.Raw.Get("source").Str, event.AgentType)) {
			continue
		}
		for _, hook := range group.Hooks {
			if name, ok := hook.program(); ok {
				started = append(started, Started{name, hook.Args, hook.Async})
			}
		}
	}
	return started
}

// Programs names every hook, sorted.
func (r Routes) Programs() []string {
	var names []string
	for _, groups := range r.Hooks {
		for _, group := range groups {
			names = group.appendPrograms(names)
		}
	}
	slices.Sort(names)
	return names
}

// appendPrograms adds those of the group's hooks that are in bin/ and not yet named.
func (g group) appendPrograms(names []string) []string {
	for _, hook := range g.Hooks {
		name, ok := hook.program()
		if ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// matches reads a matcher as the host does: plain names are compared whole, and anything else is a regexp.
func matches(matcher, subject string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if !strings.ContainsAny(matcher, `^$.*+?()[]{}\:`) {
		return slices.Contains(strings.Split(matcher, "|"), subject)
	}
	found, _ := regexp.MatchString(matcher, subject) // for the host too, a broken one matches nothing
	return found
}
