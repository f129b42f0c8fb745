package permissions

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// An Addition is what to add to a settings file.
type Addition struct {
	Allow, Deny []string
	Plugin      string // to enable, as name@marketplace
}

// ReadOnly enables a plugin, and lets an agent read but change nothing.
// It leaves out git log and git diff, whose --output writes a file.
func ReadOnly(plugin string) Addition {
	return Addition{
		Allow: []string{
			"Read", "Grep", "Glob", "Bash(ls:*)", "Bash(git status:*)",
			"Bash(gh pr list:*)", "Bash(gh pr view:*)", "Bash(gh issue list:*)", "Bash(gh issue view:*)",
		},
		Deny:   []string{"Read(//**/.env)", "Read(//**/.env.*)", "Read(~/.ssh/**)", "Read(~/.aws/**)"},
		Plugin: plugin,
	}
}

// AddTo adds the entries that the file lacks, and leaves the rest of it unchanged.
func (a Addition) AddTo(file string) error {
	old, err := safefile.ReadIfExists(file)
	if err != nil {
		return err
	}
	decoded, err := decodeJSON(file, old)
	if err != nil {
		return err
	}
	before := text.FromUTF16(old)
	start, end := strings.IndexByte(before, '{'), strings.LastIndexByte(before, '}')+1
	if decoded == "" {
		before, start, end = "{}\n", 0, len("{}")
	}
	object, err := a.apply(file, before[start:end])
	if err != nil || object == before[start:end] {
		return err
	}
	if decoded == "" {
		var indented bytes.Buffer
		err = json.Indent(&indented, []byte(object), "", "  ")
		object = indented.String()
	}
	if err != nil {
		return err
	}
	return safefile.Write(file, text.EncodeLike(old, before[:start]+object+before[end:]), safefile.Shared)
}

func (a Addition) apply(file, object string) (string, error) {
	object, err := addRules(file, object, "permissions.allow", a.Allow)
	if err == nil {
		object, err = addRules(file, object, "permissions.deny", a.Deny)
	}
	if err != nil || a.Plugin == "" {
		return object, err
	}
	return sjson.Set(object, "enabledPlugins."+gjson.Escape(a.Plugin), true)
}

func addRules(file, object, path string, rules []string) (_ string, err error) {
	for _, rule := range rules {
		list := gjson.Get(object, path)
		switch {
		case list.Type == gjson.Null:
			object, err = sjson.Set(object, path, []string{rule})
		case !list.IsArray():
			err = &lang.FileError{
				File: file, Line: text.LineAt(object, list.Index),
				Problem: lang.Msg("%s is not a list", path),
				Hint:    lang.Msg(`write it like ["Read"]`),
			}
		case !slices.ContainsFunc(list.Array(), func(entry gjson.Result) bool { return entry.Str == rule }):
			object, err = sjson.Set(object, path+".-1", rule)
		}
		if err != nil {
			return "", err
		}
	}
	return object, nil
}

// AllowsOwnTools reports whether any layer lets ringi's MCP tools run without a dialog.
func (s Settings) AllowsOwnTools() bool { return s.anyLayerNames(OwnTools) }

func (s Settings) anyLayerNames(tool string) bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool {
		return slices.ContainsFunc(l.allow, func(r Rule) bool { return r.canAllow() && r.Names(tool) })
	})
}
