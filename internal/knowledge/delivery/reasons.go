package delivery

import (
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/findings"
)

func (e logEntry) reason() lang.Message {
	why := e.Cause.reason(text.Visible(e.Detail))
	switch e.Outcome {
	case Cut:
		return lang.Msg("%s; too long for one reply, so only its start was sent", why)
	case Named:
		return lang.Msg("%s, but it did not fit: only its id was sent", why)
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
	case resembled:
		return lang.Msg("it may bear on a prompt (score %s): only its title was sent", detail)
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

// reasonNotSent says why a document that is in force has not been sent.
func (d document) reasonNotSent(last logEntry) lang.Message {
	scope := text.VisibleLine(strings.Join(d.scope, " "))
	switch route := d.route(); {
	case route == byHost:
		return lang.Msg("Claude Code loads it by itself")
	case route == always || last.Outcome.delivers():
		return lang.Msg("approved since the last delivery, or it did not fit: it goes with a later prompt")
	case route == byPath:
		return lang.Msg("out of scope: no path in %s was named or touched", scope)
	case len(d.places()) > len(d.evidence): // a scope of exclusions alone brings no memory
		return lang.Msg("no prompt matched it, and no path in its scope %s was named or touched", scope)
	default:
		return lang.Msg("no prompt matched it")
	}
}

func unapproved(state approval.State) lang.Message {
	if state == approval.Proposed {
		return lang.Msg("not approved: this proposal is pending")
	}
	return lang.Msg("not in force: %s", state)
}
