package delivery

import (
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/findings"
	"ringi/internal/rule"
)

func (e logEntry) reason() lang.Message {
	why := e.Cause.reason(text.Visible(e.Detail))
	switch e.Outcome {
	case Cut:
		return lang.Msg("%s; too long for one reply, so only its start was sent", why)
	case Loaded:
		return lang.Msg("%s; the client loads the lines that it quotes, so they were not sent again", why)
	case Named:
		return lang.Msg("%s, but the reply was full: it follows with the next event", why)
	default:
		return why
	}
}

func (c cause) reason(detail string) lang.Message {
	switch c {
	case everywhere:
		return lang.Msg("it applies everywhere")
	case mentioned:
		return lang.Msg("the prompt named %s", detail)
	case touched:
		return lang.Msg("the agent touched %s", detail)
	case matched:
		return lang.Msg("the prompt was about it (score %s)", detail)
	case byTouch:
		return lang.Msg("it ranked high for the path %s", detail)
	case byCommand:
		return lang.Msg("it ranked high for a command that ran %s", detail)
	case byFailure:
		return lang.Msg("it ranked high for the output of %s, which failed", detail)
	case onCommand:
		return lang.Msg("its on names %s, which the agent ran", detail)
	case onForeseen:
		return lang.Msg("its on names %s, which the agent was about to run", detail)
	case onFailure:
		return lang.Msg("its on names %s, which failed", detail)
	case resembled:
		return lang.Msg("it may bear on the work: only its title was sent")
	case nearlyFits:
		return lang.Msg("nearly all that applies fits, and it was among the shorter or closer")
	case overBudget:
		return lang.Msg("it applied, but better matches had used up the turn's budget")
	case revised:
		return lang.Msg("a new version was approved")
	case wentStale:
		return lang.Msg("its evidence changed after it was sent; the agent was told")
	case overLimit:
		return lang.Msg("at most %d findings go at a time", findings.MostAtOnce)
	default:
		return lang.Msg("retired, withdrawn or contradicted since it was sent; the agent was told")
	}
}

// reasonNotSent says why a document that is in force has not been sent. fits says that the facts with no scope all go.
func (d document) reasonNotSent(log contextLog, fits bool) lang.Message {
	scope := text.VisibleLine(strings.Join(d.scope, " "))
	entered := slices.ContainsFunc(log.places, func(path string) bool { return d.scope.Covers(path, rule.IgnoreCase) })
	switch {
	case d.Route == byHost:
		return lang.Msg("Claude Code loads it by itself")
	case d.Route == always || d.Route == general && fits || d.Route == byPath && entered || log.of(d.Name).Outcome.delivers():
		return lang.Msg("approved since the last delivery, or the reply was full: it goes with the next event")
	case d.Route == byAsk:
		return lang.Msg("no prompt matched it")
	case d.Route != general && !entered:
		return lang.Msg("out of scope: no path in %s was named or touched", scope)
	case len(d.commands) > 0:
		return lang.Msg("too much applies to send it all; nothing ranked it high, and the agent did not run %s", text.VisibleLine(strings.Join(d.commands, ", ")))
	default:
		return lang.Msg("too much applies to send it all, and no prompt, path or command ranked it high; on can say when it is needed")
	}
}

func unapproved(state approval.State) lang.Message {
	if state == approval.Proposed {
		return lang.Msg("not approved: this proposal is pending")
	}
	return lang.Msg("not in force: %s", state)
}
