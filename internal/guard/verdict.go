package guard

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// maxShown is how many objections a reply spells out.
const maxShown = 6

// A verdict is all that was found about one call. It makes the reply to the host and the entry in the log.
type verdict struct {
	call    hookio.Invocation
	planned toolcall.Analysis
	project project.Key
	// noHome says that the home is unusable or is where the agent can write, so nothing is logged and no grant counts.
	noHome bool

	objections []Objection
	problem    error // why the call could not be judged in full
}

// denyOutright denies a call for a reason other than a rule. allow-once cannot let it through.
func (v verdict) denyOutright(cause objection.Cause, why lang.Message) host.Reply {
	l := v.call.Home.Language()
	v.record(objection.Entry{Outcome: objection.Denied, Cause: cause, Reason: why.In(l)})
	reason := l.Sprintf("ringi refused this call: %s", why)
	if cause == objection.SelfProtection {
		reason += l.Translate(".\nOnly a person decides what is in force. Tell the user what you need; they can do it themselves.")
	}
	return host.Reply{Decision: host.Deny, Reason: reason}
}

func (v verdict) reply() host.Reply {
	action, entry := Strongest(v.objections), objection.Entry{Cause: objection.Constraint}
	if v.problem == nil && action == 0 {
		return host.Reply{}
	}
	l := v.call.Home.Language()
	if v.problem != nil && action < rule.Ask {
		action, entry.Cause, entry.Reason = rule.Ask, objection.CannotJudge, l.Explain(v.problem)
	}
	if v.planned.Name != "" && !v.noHome {
		entry.Fingerprint = objection.FingerprintOf(v.project, v.planned.Identity()...)
	}
	var reply host.Reply
	switch reasons := v.reasons(l); {
	case action == rule.Warn:
		entry.Outcome = objection.Warned
		reply.Context = l.Translate("ringi lets this call through, with a warning.\n") + reasons
	case entry.Fingerprint != "" && objection.Spend(v.call.Home, entry.Fingerprint):
		entry.Outcome = objection.Allowed
	case action == rule.Ask && v.call.Can().Ask:
		entry.Outcome, reply.Decision = objection.Asked, host.Ask
		reply.Reason = l.Translate("ringi wants a person to confirm this call.\n") + reasons
		if !v.call.Can().SlashCommands { // without a terminal, such a client refuses the call instead
			reply.Reason += l.Translate("\n\nIf nobody can be asked here, the user can type /ringi:allow-once, and you repeat the very same call.")
		}
		reply.Context = reply.Reason
	default:
		entry.Outcome, reply.Decision = objection.Denied, host.Deny
		reply.Reason = v.refusal(action, reasons).In(l)
		reply.Notice = leakNotice(v.objections, l)
	}
	v.record(entry)
	return reply
}

func (v verdict) refusal(action rule.Action, reasons string) lang.Message {
	if action == rule.Ask && !v.call.Can().SlashCommands {
		return lang.Msg("ringi refused this call: it needs a person's consent, and this client cannot ask for it.\n%s\n\n"+
			"Tell the user. If they agree, they type /ringi:allow-once, and you repeat the very same call.", reasons)
	}
	if action == rule.Ask {
		return lang.Msg("ringi refused this call: it needs a person's consent, and in auto mode this client may not ask for it.\n%s\n\n"+
			"Tell the user. If they agree, they type /ringi:allow-once, and you repeat the very same call.", reasons)
	}
	if !slices.ContainsFunc(v.objections, func(o Objection) bool { return !o.Constraint.Kind.IsRequirement() }) {
		return lang.Msg("ringi refused this call, since a rule requires something first.\n%s\n\nDo that, then try again. If it cannot be done, tell the user, who can type /ringi:allow-once.", reasons)
	}
	return lang.Msg("ringi refused this call.\n%s\n\nDo not try another route to the same result. If the refusal is a mistake, the user can type /ringi:allow-once.", reasons)
}

func (v verdict) reasons(l lang.Language) string {
	var parts []string
	for _, o := range v.objections[:min(len(v.objections), maxShown)] {
		parts = append(parts, text.Clip(o.In(l), host.MaxContext/2))
	}
	if more := len(v.objections) - maxShown; more > 0 {
		parts = append(parts, l.Sprintf("And %d more.", more))
	}
	if v.problem != nil && Strongest(v.objections) < rule.Deny {
		doubt := lang.Msg("It cannot tell whether the call keeps to the approved rules: %s", text.Visible(l.Explain(v.problem)))
		if !lang.HasHint(v.problem) {
			doubt = doubt.WithHint("for a check-up, run %s doctor", v.call.Home.Command())
		}
		parts = append(parts, doubt.In(l))
	}
	return strings.Join(parts, "\n\n")
}

func (v verdict) record(e objection.Entry) {
	if v.noHome {
		return
	}
	e.Project, e.Session, e.Agent, e.Tool = v.project, v.call.SessionID, v.call.AgentType, v.call.Tool.Name
	// The call's text is logged only if every rule was applied and none found a secret in it.
	if e.Cause == objection.Constraint && v.problem == nil && !slices.ContainsFunc(v.objections, Objection.secret) {
		e.Call = v.planned.Summary()
	}
	e.Call = cmp.Or(e.Call, v.planned.Target)
	if e.Outcome != objection.Allowed {
		e.Exceptions, e.ExceptionsSuffice = grantables(v.objections)
		e.ExceptionsSuffice = e.ExceptionsSuffice && v.problem == nil && len(e.Exceptions) > 0
	}
	for _, o := range v.objections[:min(len(v.objections), 4*maxShown)] {
		e.Hits = append(e.Hits, objection.Hit{
			Ledger: o.Rule.Ledger, Rule: o.Rule.ID, Constraint: objection.Mark(o.Constraint), Action: o.Constraint.Action.String(),
			Path: o.Path, Line: o.Line, Match: text.Clip(v.maskedMatch(o), 4*maxQuoted),
		})
	}
	_ = objection.Record(v.call.Home, e) // the verdict stands in a home that is full or read-only
}

// maskedMatch masks an objection's match by the words around it, in its file or in the call.
func (v verdict) maskedMatch(o Objection) string {
	if o.Others = nil; o.source != "" {
		return o.MaskedMatches()[0].Text
	}
	return secrets.MaskPart(o.Match, v.planned.Summary())
}
