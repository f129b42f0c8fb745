package review

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/rule"
)

// Standing says whether a rule is enforced or only advice, and on which branches. It is zero for other kinds.
func (v View) Standing() lang.Message {
	if v.Item.Kind != item.Rule {
		return lang.Message{}
	}
	constraints := v.Item.Constraints
	var force lang.Message
	switch {
	case len(constraints) == 0:
		force = lang.Msg("Advice only: agents are told this rule, and nothing checks that they follow it.")
	case !v.Item.IsEnforced():
		force = lang.Msg("Advice only: an agent that breaks this rule is warned, and is not stopped.")
	default:
		force = lang.Msg("Enforced: ringi stops an agent that breaks this rule.")
	}
	if slices.ContainsFunc(constraints, func(c rule.Constraint) bool { return len(c.Branch) > 0 }) {
		return lang.Msg("%s It holds on every branch, except where a constraint names its own.", force)
	}
	return lang.Msg("%s It holds on every branch.", force)
}

// Effects says what each of the item's constraints does, or what an exception lets through.
func (v View) Effects() []rule.Description {
	if v.Item.Kind == item.Exception {
		return []rule.Description{v.Item.Exception.Effect()}
	}
	effects := make([]rule.Description, len(v.Item.Constraints))
	for i, c := range v.Item.Constraints {
		effects[i] = c.Effect()
	}
	return effects
}
