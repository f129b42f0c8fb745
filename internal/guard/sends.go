package guard

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// MatchSends objects to what the detectors find in all that a tool, or each command, sends to another machine.
func (m *matcher) MatchSends() {
	if m.part.on == rule.OnTool {
		m.objectToLeaks(m.part.call.Outgoing())
	}
	for _, command := range m.part.commands {
		m.objectToLeaks(toolcall.OutgoingOf(command))
	}
}

func (m *matcher) objectToLeaks(out *toolcall.Outgoing) {
	if out == nil {
		return
	}
	wanted := make([][]secrets.Detector, m.table.Len())
	for n := range wanted {
		c, _ := m.load(n)
		wanted[n] = c.Sends
	}
	all, err := out.Leaks(slices.Concat(wanted...))
	m.fail(err)
	for n, detectors := range wanted {
		leaks := slices.DeleteFunc(slices.Clone(all), func(l toolcall.Leak) bool { return !slices.Contains(detectors, l.Detector) })
		if len(leaks) == 0 {
			m.note(n, lang.Msg("nothing of the kind is in what %s sends", text.VisibleLine(out.Via)))
			continue
		}
		m.object(n, Objection{
			doubtful: !slices.ContainsFunc(leaks, func(l toolcall.Leak) bool { return l.Certainty == secrets.Sure }),
			breach:   func(Objection) lang.Message { return sendsBreach(out.Via, leaks) },
		})
	}
}

func sendsBreach(via string, leaks []toolcall.Leak) lang.Message {
	var all lang.Message
	for i, leak := range leaks {
		one := lang.Msg("%s (in %s)", leak.Detector.Finds(), leak.Place)
		if leak.Certainty != secrets.Sure {
			one = lang.Msg("what may be %s (in %s)", leak.Detector.Finds(), leak.Place)
		}
		if i > 0 {
			one = lang.Msg("%s, %s", all, one)
		}
		all = one
	}
	return lang.Msg("%s would send %s", text.VisibleLine(via), all)
}

// leakNotice tells the person what a refused call would have sent, since a client may show the reason only to the model.
func leakNotice(objections []Objection, l lang.Language) string {
	at := slices.IndexFunc(objections, func(o Objection) bool { return o.Constraint.Kind == rule.Sends && o.Constraint.Action > rule.Warn })
	if at < 0 {
		return ""
	}
	return l.Sprintf("ringi stopped a call: %s. Nothing was sent. To send it all the same, type /ringi:allow-once.", objections[at].Breach())
}
