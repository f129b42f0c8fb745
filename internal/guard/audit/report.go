package audit

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// toModel words objections for the model.
func toModel(call hookio.Invocation, objections []Objection) string {
	l := call.Home.Language()
	return strings.Join([]string{
		l.Translate("ringi: files that changed during this turn now break an approved rule."),
		listed(call, objections),
		l.Translate("It is not known who or what changed them. If your work did, put it right as the rule says, unless this is the very way that the rule asks for. If not, tell the user."),
	}, "\n\n")
}

// toUser words what is left at the end of a turn: the breaches that stand, and why some files were not judged.
func toUser(call hookio.Invocation, objections []Objection, gaps []string) string {
	const mostGaps = 3
	l := call.Home.Language()
	var parts []string
	if len(gaps) > 0 {
		parts = append(parts, l.Sprintf("ringi: not all that changed during this turn could be audited: %s\nTo check the files now, run: %s check --all",
			text.Visible(strings.Join(gaps[:min(len(gaps), mostGaps)], "\n")), call.Home.Command()))
	}
	if len(objections) > 0 {
		parts = append(parts, l.Translate("ringi: files that changed during this turn still break an approved rule."), listed(call, objections))
	}
	return strings.Join(parts, "\n\n")
}

// listed spells out as many objections as fit in a reply, with the warnings last.
func listed(call hookio.Invocation, objections []Objection) string {
	var texts []string
	for _, warnings := range []bool{false, true} {
		for _, o := range objections {
			if o.Warns == warnings {
				texts = append(texts, o.Text)
			}
		}
	}
	texts = slices.Compact(texts)
	room, shown := call.Can().ContextLimit()-1000, 1
	for length := host.Length(texts[0]); shown < len(texts); shown++ {
		if length += host.Length(texts[shown]) + 2; length > room {
			break
		}
	}
	if more := len(texts) - shown; more > 0 {
		texts = append(texts[:shown], call.Home.Language().Sprintf("And %d more. To list them, run: %s check", more, call.Home.Command()))
	}
	return strings.Join(texts, "\n\n")
}
