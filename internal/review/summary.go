package review

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/rule"
)

// A Summary says in plain words what an item does once it is in force. ringi makes it from the item's text, so it
// does not depend on what the proposer says.
type Summary struct {
	Lead    lang.Message       // what the item is
	Effects []rule.Description // each constraint with all its conditions, or what an agent is able to do
	Terms   []lang.Message     // whether it is enforced, and where, when and for whom it applies
}

// Points is the effects and then the terms, for a list under the lead.
func (s Summary) Points() []lang.Translatable {
	var points []lang.Translatable
	for _, effect := range s.Effects {
		points = append(points, effect)
	}
	for _, term := range s.Terms {
		points = append(points, term)
	}
	return points
}

// In formats the summary as plain text.
func (s Summary) In(l lang.Language) string {
	lines := []string{s.Lead.In(l)}
	for _, point := range s.Points() {
		lines = append(lines, "- "+point.In(l))
	}
	return strings.Join(lines, "\n")
}

// Summary sums up the item, whatever its kind.
func (v View) Summary() Summary {
	if v.Item.Kind == item.Agent {
		return v.agentSummary()
	}
	s := Summary{Lead: v.lead(), Effects: v.Effects()}
	if standing := v.Standing(); !standing.IsZero() {
		s.Terms = append(s.Terms, standing)
	}
	s.Terms = append(append(s.Terms, v.conditions()...), lang.Msg("It is for %s.", v.audience()))
	return s
}

func (v View) lead() lang.Message {
	title := text.VisibleLine(v.Item.Title)
	if v.Before != "" {
		return lang.Msg("This changes the %s \"%s\". After the change:", v.Item.Kind, title)
	}
	switch v.Item.Kind.Traits().Delivery {
	case item.AsRequirement:
		return lang.Msg("A rule for Claude to follow: \"%s\"", title)
	case item.AsPreference:
		return lang.Msg("A preference of yours, for Claude to keep to: \"%s\"", title)
	case item.AsFact:
		return lang.Msg("A fact for Claude to remember: \"%s\"", title)
	case item.ByHost:
		return lang.Msg("A procedure that Claude can follow, the skill %s: \"%s\"", v.Item.ID, text.VisibleLine(v.Item.Description))
	default:
		return lang.Msg("An exception to the rule %s.", v.Item.Exception.Rule)
	}
}

// conditions says where and when an item that ringi delivers applies.
func (v View) conditions() (terms []lang.Message) {
	it := v.Item
	if delivery := it.Kind.Traits().Delivery; delivery == item.ByHost || delivery == item.NotDelivered {
		return nil
	}
	add := func(words lang.Message, values []string) {
		if len(values) > 0 {
			terms = append(terms, lang.Msg("%s", rule.Description{{Words: words, Values: values}}))
		}
	}
	add(lang.Msg("Scope: only"), it.Scope.Included())
	if it.Scope.Everywhere() {
		terms = append(terms, lang.Msg("Scope: all files"))
	}
	add(lang.Msg("Left out of the scope:"), it.Scope.Excluded())
	add(lang.Msg("Claude is told it with the commands"), it.On.Commands)
	add(lang.Msg("Claude is told it for the topics"), it.On.Topics)
	switch it.Priority {
	case item.High:
		terms = append(terms, lang.Msg("Claude is told it before other items."))
	case item.Low:
		terms = append(terms, lang.Msg("Claude is told it after other items, if there is room."))
	case item.Normal:
	}
	return terms
}
