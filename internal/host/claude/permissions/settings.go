package permissions

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
)

// Settings are all the layers that apply in one folder, weakest first.
type Settings struct {
	Layers  []Layer
	anchors Anchors
}

// A Gap is a tool that the settings do not allow.
type Gap struct {
	Tool Rule
	File string // the file whose rule blocks it, or else the file in which to allow it
	List string // "ask" or "deny"; "" if it only lacks an allow rule

	Overruled bool // managed settings make Claude Code ignore the folder's allow rules
	Asked     bool // Claude Code asks before each use, and can save the answer in File
}

// In says why the tool is not allowed, and how to allow it.
func (g Gap) In(l lang.Language) string {
	if g.List != "" {
		return l.Sprintf("%q is under permissions.%s in %s", g.Tool, g.List, g.File)
	}
	if g.Overruled {
		return l.Sprintf("%q is not allowed: %s sets allowManagedPermissionRulesOnly, so the folder's own rules allow nothing", g.Tool, g.File)
	}
	if g.Asked {
		return l.Sprintf("%q is not allowed yet: choose \"Yes, and don't ask again\" the next time Claude asks to use it", g.Tool)
	}
	return l.Sprintf("%[1]q is not allowed: type /permissions, and add the line %[3]q to permissions.allow in %[2]s", g.Tool, g.File, g.Tool.allowedBy())
}

// Gaps lists the tools that the folder's own settings do not allow, or that an ask or deny rule of any layer covers wholly.
func (s Settings) Gaps(tools List) []Gap {
	var gaps []Gap
	for _, tool := range tools {
		if gap, isBlocked := s.blocked(tool); isBlocked {
			gaps = append(gaps, gap)
		} else if !s.allows(tool) {
			gaps = append(gaps, Gap{
				Tool: tool, File: cmp.Or(s.overruledBy(), LocalFile(s.anchors.Folder)),
				Overruled: s.overruledBy() != "", Asked: tool.isMCP() && !s.anyLayerNames(tool.Tool),
			})
		}
	}
	return gaps
}

// Allowed lists the folder's allow rules that take effect, at least in part.
func (s Settings) Allowed() List {
	var allowed List
	for _, layer := range s.allowLayers() {
		for _, rule := range layer.allow {
			if _, isBlocked := s.blocked(rule); !isBlocked && rule.canAllow() && !slices.Contains(allowed, rule) {
				allowed = append(allowed, rule)
			}
		}
	}
	return allowed
}

// allowLayers returns the layers whose allow rules count for a generated agent.
func (s Settings) allowLayers() []Layer {
	if s.overruledBy() != "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Layers), func(l Layer) bool { return l.scope != folderScope })
}

// overruledBy is the managed file, if any, that makes Claude Code ignore all other allow rules.
func (s Settings) overruledBy() string {
	for _, l := range s.Layers {
		if l.scope == managedScope && l.JSON.Get("allowManagedPermissionRulesOnly").Bool() {
			return l.File
		}
	}
	return ""
}

func (s Settings) allows(tool Rule) bool {
	layers := s.allowLayers()
	for _, part := range tool.parts() {
		if !slices.ContainsFunc(layers, func(l Layer) bool {
			return slices.ContainsFunc(l.allow, func(r Rule) bool {
				return r.mayAllow(tool) && l.covers(r, part, s.anchors)
			})
		}) {
			return false
		}
	}
	return true
}

// mayAllow is false for the kinds of match that Claude Code honours in ask and deny rules, but not in allow rules.
func (r Rule) mayAllow(tool Rule) bool {
	switch {
	case r == Rule{Tool: "Edit"}:
		return tool.Tool == r.Tool // Claude Code lets Edit(path) allow Write, but not a bare Edit
	case tool.IsShell() && compound(tool.Specifier):
		return r.Specifier == "" && r.canAllow() || r == tool
	}
	return r.canAllow()
}

// blocked reports whether ask and deny rules, between them, cover every use of a tool.
func (s Settings) blocked(tool Rule) (gap Gap, isBlocked bool) {
	for _, part := range tool.parts() {
		if gap, isBlocked = s.blockingRule(part); !isBlocked {
			break
		}
	}
	gap.Tool = tool
	return gap, isBlocked
}

func (s Settings) blockingRule(part Rule) (Gap, bool) {
	for _, l := range s.Layers {
		covers := func(r Rule) bool { return l.covers(r, part, s.anchors) }
		if slices.ContainsFunc(l.deny, covers) {
			return Gap{File: l.File, List: "deny"}, true
		}
		if slices.ContainsFunc(l.ask, covers) {
			return Gap{File: l.File, List: "ask"}, true
		}
	}
	return Gap{}, false
}

// parts splits a command rule into its forms, which different rules may cover.
func (r Rule) parts() List {
	if !r.IsShell() || r.Specifier == "" {
		return List{r}
	}
	var parts List
	for _, form := range r.forms() {
		parts = append(parts, Rule{r.Tool, form})
	}
	return parts
}

// covers reports whether a rule of this layer matches every call that tool does.
func (l Layer) covers(r, tool Rule, at Anchors) bool {
	family := pathFamily(tool.Tool)
	switch {
	case r.Specifier == "":
		return r.Names(tool.Tool) || family != "" && r.Tool == family
	case family != "":
		// Claude Code consults only Read(path) and Edit(path): Write(path) matches nothing.
		target := []segment{{"**", true}}
		if tool.Specifier != "" {
			target = at.glob(tool.Specifier)
		}
		return r.Tool == family && coversPath(l.anchors.glob(r.Specifier), target)
	case tool.Specifier == "" || !r.Names(tool.Tool):
		return false
	case tool.IsShell():
		return r.CoversCommand(tool.Specifier)
	case tool.isDomain():
		return r.CoversHost(tool.Specifier)
	}
	return r == tool
}

// Plugin reports whether a plugin is enabled, and by which file. Its id is name@marketplace.
func (s Settings) Plugin(wanted func(id string) bool) (id, file string, enabled bool) {
	decided := map[string]bool{}
	for _, layer := range slices.Backward(s.Layers) {
		for key, value := range layer.JSON.Get("enabledPlugins").Map() {
			if wanted(key) && !decided[key] && value.Type == gjson.True {
				return key, layer.File, true
			}
			decided[key] = true
		}
	}
	return "", "", false
}

// HooksDisabledBy is the file that turns all hooks off, or "". A later layer overrides an earlier one.
func (s Settings) HooksDisabledBy() (file string) {
	for _, layer := range s.Layers {
		if value := layer.JSON.Get("disableAllHooks"); value.Bool() {
			file = layer.File
		} else if value.Exists() {
			file = ""
		}
	}
	return file
}
