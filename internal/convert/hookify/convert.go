package hookify

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/item/compose"
	"ringi/internal/rule"
)

// A converter collects every reason why a rule cannot be imported, so that all are reported at once.
type converter struct {
	source
	refusals, caveats []lang.Message
}

func (c *converter) refuse(reason lang.Message) { c.refusals = append(c.refusals, reason) }

func (c *converter) addCaveat(caveat lang.Message) { c.caveats = append(c.caveats, caveat) }

func (c *converter) fields() compose.Fields {
	f := compose.Fields{Title: titleOf(c.message), Body: c.message}
	action := c.checkHeader()
	if runs := c.requiredRuns(); runs != nil {
		f.Require = []rule.Required{{Run: runs, Before: []string{rule.Stop}, Action: action, Instead: insteadOf(c.message)}}
		return f
	}
	if c.event == "stop" {
		c.refuse(lang.Msg(`event "stop": only a rule that looks for commands in the transcript can be imported; write a require with before: stop`))
		return f
	}
	if !slices.Contains([]string{"bash", "file", "all"}, c.event) {
		c.refuse(lang.Msg("event %q: ringi's constraints judge tool calls only; propose the message as a rule with no forbid", c.event))
		return f
	}
	f.Scope, f.Forbid = c.constraints()
	for i := range f.Forbid {
		f.Forbid[i].Action, f.Forbid[i].Instead = action, insteadOf(c.message)
	}
	return f
}

// checkHeader checks the keys other than the conditions, and returns the action that the constraints take.
func (c *converter) checkHeader() string {
	if !c.enabled {
		c.refuse(lang.Msg("it is disabled (enabled: false)"))
	}
	for _, key := range c.unknownKeys {
		c.addCaveat(lang.Msg("the key %q is left out; hookify ignores it too", key))
	}
	if c.unescaped {
		c.addCaveat(lang.Msg(`\\ in double quotes is read as one \, as in YAML`))
	}
	switch c.action {
	case "block":
		return "deny"
	case "warn":
	case "approve", "allow":
		c.refuse(lang.Msg("action %q: ringi never allows a call; use Claude Code's permissions", c.action))
	default:
		c.addCaveat(lang.Msg("action %q becomes warn, as it does in hookify", c.action))
	}
	return "warn"
}

func (c *converter) constraints() (scope []string, forbid []rule.Written) {
	on := map[string][]condition{}
	for _, cond := range c.conditions {
		if cond.field == "new_text" || cond.field == "new_string" {
			cond.field = "content"
		}
		on[cond.field] = append(on[cond.field], cond)
	}
	switch fields := strings.Join(slices.Sorted(maps.Keys(on)), " + "); {
	case len(on) == 0:
		c.refuse(lang.Msg("it has no pattern and no conditions, so it never fires"))
	case fields == "command" && c.event != "file" && c.matchesTool("Bash"):
		return nil, c.commandConstraints(on["command"])
	case fields == "file_path" && c.event != "bash" && c.matchesTool("Edit", "Write", "MultiEdit", "Read"):
		return nil, c.pathConstraints(on["file_path"])
	case (fields == "content" || fields == "content + file_path") && c.event != "bash" && c.matchesTool("Edit", "Write", "MultiEdit"):
		c.addCaveat(lang.Msg("only a match that an edit adds is objected to; one that the file has already may stay"))
		return c.scope(on["file_path"]), []rule.Written{{Content: c.soleRegexp(on["content"])}}
	case len(on) == 1 && c.tools != "" && !c.matchesTool("Bash", "Edit", "Write", "MultiEdit"):
		c.addCaveat(lang.Msg("the pattern is sought in all of the call's arguments, not only in %q", fields))
		return nil, []rule.Written{{Tool: anyOf(strings.Split(c.tools, "|")), Content: c.soleRegexp(on[fields])}}
	default:
		c.refuse(lang.Msg("no constraint tests the field %q on event %q", fields, c.event))
	}
	return nil, nil
}

// matchesTool reports whether tool_matcher includes any of the tools.
func (c *converter) matchesTool(tools ...string) bool {
	return c.tools == "" || c.tools == "*" ||
		slices.ContainsFunc(strings.Split(c.tools, "|"), func(tool string) bool { return slices.Contains(tools, tool) })
}

// commandConstraints keeps the pattern on the whole line, where hookify seeks it.
func (c *converter) commandConstraints(conditions []condition) []rule.Written {
	required, excluded := partition(conditions)
	written := rule.Written{CommandLine: c.soleRegexp(required)}
	for _, cond := range excluded {
		cond.operator = "contains"
		written.Unless = append(written.Unless, c.regexp(cond))
	}
	return []rule.Written{written}
}

func (c *converter) pathConstraints(conditions []condition) []rule.Written {
	if _, excluded := partition(conditions); len(excluded) > 0 {
		c.refuse(lang.Msg("not_contains on file_path alone: a path constraint cannot exclude"))
	}
	var when []string
	if c.matchesTool("Edit", "Write", "MultiEdit") {
		when = []string{"create", "change"}
	}
	if c.matchesTool("Read") && (c.event == "all" || when == nil || strings.Contains(c.tools, "Read")) {
		when = append(when, "read")
	}
	return []rule.Written{{Path: anyOf(c.scope(conditions)), When: when}}
}

func (c *converter) scope(conditions []condition) []string {
	var scope []string
	required, excluded := partition(conditions)
	if len(required) > 0 {
		scope = c.globs(c.soleRegexp(required))
	}
	for _, cond := range excluded {
		cond.operator = "contains"
		for _, glob := range c.globs(c.regexp(cond)) {
			scope = append(scope, "!"+glob)
		}
	}
	return scope
}

func partition(conditions []condition) (required, excluded []condition) {
	for _, cond := range conditions {
		if cond.operator == "not_contains" {
			excluded = append(excluded, cond)
		} else {
			required = append(required, cond)
		}
	}
	return required, excluded
}

func anyOf(globs []string) string {
	if len(globs) == 1 {
		return globs[0]
	}
	return "{" + strings.Join(globs, ",") + "}"
}
