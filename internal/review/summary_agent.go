package review

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/rule"
)

// An AgentOffer is the circumstances in which a person is asked about an agent.
type AgentOffer struct {
	Stage     AgentStage
	Work      string // the kind of work that it takes over; "" if that is not known
	Requested bool   // the person asked for the agent
	Unguarded bool   // no rule keeps it from sending personal data out
}

// AgentStage is what approving an agent's text would do.
type AgentStage uint8

// The stages.
const (
	NewAgent      AgentStage = iota
	ChangedAgent             // it is adopted already
	ReturnedAgent            // it was adopted with this text, and then removed
)

func (v View) agentSummary() Summary {
	tools := permissions.ParseList(v.Item.Tools)
	s := Summary{Lead: v.agentLead()}
	risky, guessed := false, false
	for ability := permissions.Sends; ability <= permissions.Reads; ability++ {
		for _, tool := range tools {
			if !slices.Contains(tool.Abilities(), ability) {
				continue
			}
			effect := describeTool(ability, tool)
			if v.gains(tool) {
				effect = append(effect, rule.Clause{Words: lang.Msg("(new)")})
			}
			if !slices.ContainsFunc(s.Effects, func(said rule.Description) bool { return said.In(lang.English) == effect.In(lang.English) }) {
				s.Effects = append(s.Effects, effect)
			}
			risky, guessed = risky || ability != permissions.Reads, guessed || tool.Target() == permissions.Connector
		}
	}
	switch {
	case len(tools) == 0:
		s.Terms = append(s.Terms, lang.Msg("Its file names no tools, so it has all of Claude's: it can SEND, WRITE and DELETE."))
	case guessed && risky:
		s.Terms = append(s.Terms, lang.Msg("It has no other tools. What a connector's tool does is judged by its name."))
	case guessed:
		s.Terms = append(s.Terms, lang.Msg("Going by the names of its tools, it cannot send, write or delete anything."))
	case risky:
		s.Terms = append(s.Terms, lang.Msg("It has no other tools."))
	default:
		s.Terms = append(s.Terms, lang.Msg("It cannot send, write or delete anything."))
	}
	if v.Proposal.Place != "" {
		s.Terms = append(s.Terms, lang.Msg("It is available only when Claude is opened in the folder %s.", text.VisibleLine(v.Proposal.Place)))
	}
	if v.Offer.Unguarded && (v.Offer.Work != "" || slices.ContainsFunc(tools, maySend)) {
		s.Terms = append(s.Terms, lang.Msg("The rule %s is not in force, so nothing stops Claude from sending out card numbers, My Numbers or address lists. "+
			"To turn it on, type /ringi:approve %[1]s afterwards.", packs.PersonalData))
	}
	return s
}

// Risks names what an agent can do besides reading, in a few words. It is zero if there is nothing.
func (v View) Risks() (risks lang.Message) {
	tools := permissions.ParseList(v.Item.Tools)
	for ability := range permissions.Reads { // those that are graver
		if !slices.ContainsFunc(tools, func(tool permissions.Rule) bool { return slices.Contains(tool.Abilities(), ability) }) {
			continue
		}
		if risks.IsZero() {
			risks = verbOf(ability)
		} else {
			risks = lang.Msg("%s / %s", risks, verbOf(ability))
		}
	}
	return risks
}

func maySend(tool permissions.Rule) bool {
	return slices.Contains(tool.Abilities(), permissions.Sends) || slices.Contains(tool.Abilities(), permissions.Unknown)
}

func (v View) agentLead() lang.Message {
	switch offer := v.Offer; {
	case offer.Stage == ChangedAgent && v.Proposal.Actor.Channel == approval.File:
		return lang.Msg("The file of the agent %s was edited. With that change:", v.ID)
	case offer.Stage == ChangedAgent:
		return lang.Msg("This changes the agent %s, which you already use. After the change:", v.ID)
	case offer.Stage == ReturnedAgent:
		return lang.Msg("This brings back the agent %s, just as you approved it before.", v.ID)
	case offer.Work == "":
		return lang.Msg("The agent %s is for this work: \"%s\"", v.ID, text.VisibleLine(v.Item.Description))
	case offer.Requested:
		return lang.Msg("You asked for an agent for \"%s\". The agent %s would take this work over.", text.VisibleLine(offer.Work), v.ID)
	default:
		return lang.Msg("\"%s\" keeps coming up (%d times). The agent %s would take this work over.", text.VisibleLine(offer.Work), len(v.Item.SourceNotes), v.ID)
	}
}

// gains reports whether a change gives the agent a tool that the version in force lacks.
func (v View) gains(tool permissions.Rule) bool {
	if v.Before == "" {
		return false
	}
	before, _ := item.Parse(item.Agent, v.ID, string(v.ID), []byte(v.Before)) // if it cannot be read, every tool is new
	return !slices.Contains(permissions.ParseList(before.Tools), tool)
}

func verbOf(ability permissions.Ability) lang.Message {
	return map[permissions.Ability]lang.Message{
		permissions.Sends:   lang.Msg("It can SEND"),
		permissions.Deletes: lang.Msg("It can DELETE"),
		permissions.Writes:  lang.Msg("It can WRITE"),
		permissions.Unknown: lang.Msg("It may be able to SEND, WRITE or DELETE"),
		permissions.Reads:   lang.Msg("It can read"),
	}[ability]
}

func describeTool(ability permissions.Ability, tool permissions.Rule) rule.Description {
	verb := lang.Msg("{ability}%s", verbOf(ability))
	subject := tool.Subject()
	if subject == "" {
		return rule.Description{{Words: verb}, {Words: map[permissions.Target]lang.Message{
			permissions.Files:    lang.Msg("{tool}files"),
			permissions.Commands: lang.Msg("with any command"),
			permissions.Web:      lang.Msg("addresses and searches, to the web"),
		}[tool.Target()]}}
	}
	return rule.Description{{Words: verb}, {Values: []string{subject}, Words: map[permissions.Target]lang.Message{
		permissions.Files:       lang.Msg("the files"),
		permissions.Commands:    lang.Msg("with the command"),
		permissions.Web:         lang.Msg("addresses, to the site"),
		permissions.Connector:   lang.Msg("with the connector"),
		permissions.OtherTarget: lang.Msg("with the tool"),
	}[tool.Target()]}}
}
