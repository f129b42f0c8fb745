package conversation

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
)

// maxShown is the longest text that the host is known to show in full.
const maxShown = 15000

const allowOnceCommand = "ringi:allow-once"

func actOf(call hookio.Invocation) (approval.Act, bool) {
	name, ours := strings.CutPrefix(call.SlashCommand.Name, "ringi:")
	act := approval.Act(name)
	return act, ours && slices.Contains([]approval.Act{approval.Approve, approval.Reject, approval.Retire, approval.Revert}, act)
}

func isOurCommand(call hookio.Invocation) bool {
	_, decides := actOf(call)
	return decides || slices.Contains([]string{allowOnceCommand, bringOverCommand, agentsCommand, languageCommand}, call.SlashCommand.Name)
}

// TakeCommand handles UserPromptExpansion, the only event that proves a person typed the command. A prompt that the
// model scheduled looks the same at UserPromptSubmit, but is never expanded. The reply blocks the prompt, so the
// person sees the reply and the model does not.
func TakeCommand(call hookio.Invocation) (host.Reply, error) {
	if !isOurCommand(call) {
		return host.Reply{}, nil
	}
	if err := requirePerson(call); err != nil {
		return host.Reply{}, err
	}
	args, take := parseArguments(call.SlashCommand.Args), decide
	switch call.SlashCommand.Name {
	case allowOnceCommand:
		return allowOnce(call, args)
	case bringOverCommand:
		take = bringOver
	case agentsCommand:
		take = manageAgents
	case languageCommand:
		take = setLanguage
	}
	message, err := take(call, args)
	if err != nil {
		return host.Reply{}, err
	}
	return host.Reply{Block: text.Visible(message)}, nil
}

func requirePerson(call hookio.Invocation) error {
	switch {
	case !call.SlashCommand.FromPlugin:
		return lang.Errorf("another command has taken the name /%s (from %q), so nothing was decided", call.SlashCommand.Name, call.SlashCommand.Source).
			WithHint("remove it from .claude/commands or .claude/skills, or use %s in a terminal", call.Home.Command())
	case !call.ClientSession().Attended || call.AgentID != "" || call.SessionID == "":
		return lang.Errorf("Claude Code does not say that a person is at this session, so nothing was decided").
			WithHint("type it in an interactive session, or use %s in a terminal", call.Home.Command())
	}
	return nil
}

// arguments is what follows a command: WORD… [yes [REASON]].
type arguments struct {
	words  []string // in lower case
	typed  []string // the same words as they were typed
	yes    bool
	reason string
}

func parseArguments(raw string) arguments {
	fields := strings.Fields(raw)
	var args arguments
	for i, field := range fields {
		// A Japanese keyboard may give full-width letters.
		word := strings.ToLower(norm.NFKC.String(field))
		if word == "yes" || word == "はい" {
			args.yes, args.reason = true, strings.Join(fields[i+1:], " ")
			break
		}
		args.words, args.typed = append(args.words, word), append(args.typed, field)
	}
	return args
}

func decide(call hookio.Invocation, args arguments) (string, error) {
	act, _ := actOf(call)
	l := call.Home.Language()
	workspace, err := updatedWorkspace(call)
	switch {
	case err != nil:
		return "", err
	case len(args.words) == 0:
		return listEligible(workspace, act, l)
	case act.Enacts() && args.reason != "":
		return "", conditionalYes()
	}
	person := approval.PersonAt(call.Home, approval.SlashCommand, call.SessionID)
	views, err := viewsOf(workspace, person, act, args.words)
	if err != nil {
		return "", err
	}
	if !args.yes || slices.ContainsFunc(views, func(view review.View) bool { return !wasShown(call, view.Decision) }) {
		return show(call, workspace, args, views)
	}
	outcomes, err := deciding.Decide(workspace, person, args.reason, review.Decisions(views)...)
	var lines []string
	for _, o := range outcomes {
		lines = append(lines, o.In(l))
		err = errors.Join(err, shownFile(o.ID).Remove(call.Session()))
	}
	if err != nil {
		lines = append(lines, "ringi: "+l.Explain(err))
	}
	return strings.Join(lines, "\n"), nil
}

// conditionalYes refuses an answer such as "yes, but …", since ringi cannot honour the condition.
func conditionalYes() error {
	return lang.Errorf("words follow the yes, so nothing was decided").WithHint("end the command with yes")
}

func viewsOf(workspace *review.Workspace, person approval.Actor, act approval.Act, words []string) ([]review.View, error) {
	version := ""
	if act == approval.Revert {
		words, version = words[:1], strings.Join(words[1:], " ")
	}
	ids := make([]item.ID, len(words))
	for i, word := range words {
		var err error
		if ids[i], err = item.ParseID(strings.TrimSuffix(word, ",")); err != nil {
			return nil, err
		}
	}
	if act == approval.Approve {
		if err := proposing.ReadyToApprove(workspace, person, ids); err != nil {
			return nil, err
		}
	}
	return deciding.ShowAll(workspace, act, ids, version)
}

func shownFile(id item.ID) session.File[review.Decision] {
	return session.NewFile[review.Decision]("shown").For(string(id))
}

func wasShown(call hookio.Invocation, d review.Decision) bool {
	shown, ok := shownFile(d.ID).Read(call.Session())
	return ok && shown.For(d.Act) == d
}

// show presents as many of the views as the host can show at once, and says how to go on with the rest.
func show(call hookio.Invocation, workspace *review.Workspace, args arguments, views []review.View) (string, error) {
	l := call.Home.Language()
	rendered := deciding.RenderEach(workspace, l, views...)
	first := func(n int) string {
		now, later := args.words, []string(nil)
		if n < len(views) {
			now, later = idsOf(views[:n]), idsOf(views[n:])
		}
		message := l.Sprintf("%s\n\n%s To say yes, type: /%s %s yes",
			strings.Join(rendered[:n], "\n\n"), review.Question(views[:n]...), call.SlashCommand.Name, strings.Join(now, " "))
		if later != nil {
			message += "\n" + l.Sprintf("The rest did not fit here. To read them next, type: /%s %s", call.SlashCommand.Name, strings.Join(later, " "))
		}
		if args.yes {
			message = l.Sprintf("Nothing was decided: you have not seen this version yet.\n\n%s", message)
		}
		return message
	}
	fitting := len(views)
	for fitting > 0 && host.Length(first(fitting)) > maxShown {
		fitting--
	}
	if fitting == 0 {
		return "", lang.Errorf("that is too long to show here").
			WithHint("take fewer at a time, or run in a terminal: %s %s %s",
				call.Home.Command(), string(views[0].Act), strings.Join(args.words, " "))
	}
	for _, view := range views[:fitting] {
		if err := shownFile(view.ID).Write(call.Session(), view.Decision); err != nil {
			return "", err
		}
	}
	return first(fitting), nil
}

func idsOf(views []review.View) (ids []string) {
	for _, view := range views {
		ids = append(ids, string(view.ID))
	}
	return ids
}

// listEligible answers a command that has no arguments, by listing the items that it could be given.
func listEligible(workspace *review.Workspace, act approval.Act, l lang.Language) (string, error) {
	ids, err := deciding.Eligible(workspace, act)
	if err != nil || len(ids) == 0 {
		return l.Sprintf("There is nothing to %s.", act), err
	}
	lines := []string{l.Translate("To read one and decide, type:")}
	for _, id := range ids {
		lines = append(lines, "  /ringi:"+string(act)+" "+string(id))
	}
	return text.Clip(strings.Join(lines, "\n"), maxShown), nil
}
