package require

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A Use is something that an agent has done in its context: read a file, or used a skill or a tool.
type Use struct {
	Kind rule.Kind // of the requirement that it can meet
	Name string    // a resolved path, or the name of the skill or the tool

	Skip, Lines int // the part of a file that was read; Lines is 0 for all the rest

	LosesHyphens bool // of a tool: see [host.Call]
}

// usesLog is kept for each agent, since a subagent starts with a context of its own.
var usesLog = session.NewLog[Use]("used")

// A Context is what one agent has seen since its last compaction. A nil one has seen nothing.
type Context struct {
	uses   func() []Use
	loaded func() []Use
}

// ContextOf names an agent's context. loaded lists the files that the client puts into every context by itself.
func ContextOf(s session.Session, agent string, loaded func() []string) *Context {
	return &Context{
		uses:   sync.OnceValue(func() []Use { return usesLog.For(agent).Read(s) }),
		loaded: sync.OnceValue(func() []Use { return Reads(loaded()...) }),
	}
}

// Remember adds uses to an agent's context.
func Remember(s session.Session, agent string, uses []Use) error {
	if len(uses) == 0 {
		return nil
	}
	return usesLog.For(agent).Append(s, func(known []Use) []Use {
		return slices.DeleteFunc(uses, func(u Use) bool { return slices.Contains(known, u) })
	})
}

// Forget empties an agent's context.
func Forget(s session.Session, agent string) error {
	if _, exists := usesLog.For(agent).Modified(s); !exists {
		return nil
	}
	return usesLog.For(agent).Restart(s, func() []Use { return nil })
}

// Has reports whether the context holds a use that is wanted. A file may have been read in parts, but all of it must have been.
func (c *Context) Has(wanted func(Use) bool) bool {
	if c == nil {
		return false
	}
	uses := slices.DeleteFunc(slices.Clone(c.uses()), func(u Use) bool { return !wanted(u) })
	slices.SortFunc(uses, func(a, b Use) int { return cmp.Compare(a.Skip, b.Skip) })
	reached := map[string]int{}
	for _, u := range uses {
		if u.Skip > reached[u.Name] {
			continue
		}
		if reached[u.Name] = max(reached[u.Name], u.Skip+u.Lines); u.Lines == 0 || reached[u.Name] >= countLines(u.Name) {
			return true
		}
	}
	return slices.ContainsFunc(c.loaded(), wanted)
}

func countLines(file string) int {
	content, _ := toolcall.OnDisk(file)() // of a file that is too large to read whole, the start is enough
	return strings.Count(strings.TrimRight(content, "\n"), "\n") + 1
}

// Reads are the uses that read some files whole.
func Reads(files ...string) (uses []Use) {
	for _, file := range files {
		uses = append(uses, Use{Kind: rule.RequiredRead, Name: toolcall.Resolve(file)})
	}
	return uses
}

// UsesOf lists what a call that has succeeded did, apart from its command line.
func UsesOf(call host.Call, cwd string) []Use {
	var uses []Use
	for _, name := range append([]string{call.Name}, call.Aliases...) {
		uses = append(uses, Use{Kind: rule.RequiredTool, Name: name, LosesHyphens: call.LosesHyphens})
	}
	if call.Skill != "" {
		uses = append(uses, Use{Kind: rule.RequiredSkill, Name: call.Skill})
	}
	if file := toolcall.Native(call.Shows.Path); file != "" {
		if !filepath.IsAbs(file) {
			file = filepath.Join(cwd, file)
		}
		uses = append(uses, Use{Kind: rule.RequiredRead, Name: toolcall.Resolve(file), Skip: call.Shows.Skip, Lines: call.Shows.Lines})
	}
	return uses
}
