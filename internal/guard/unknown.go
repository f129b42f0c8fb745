package guard

import (
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// WarnOfUnknownClient says, once in a session, that the rules in force may not hold in the client that sent the event.
// The agent is asked to pass that on, since such a client may not show a notice.
func (Guard) WarnOfUnknownClient(call hookio.Invocation) (host.Reply, error) {
	session, err := call.Project()
	if err != nil || !mayHaveRules(call, session) {
		return host.Reply{}, err
	}
	once := "unknown-client"
	if call.SessionID == "" { // all such sessions share one folder
		once += "-" + string(session.Key) + call.Home.Now().Format("-20060102")
	}
	if !call.Session().FirstTime(once) {
		return host.Reply{}, nil
	}
	l := call.Home.Language()
	notice := l.Sprintf("ringi does not know this client, so the approved rules are not enforced here. "+
		"To give it the rules as instructions, run: %s export", call.Home.Command())
	return host.Reply{Notice: notice, Context: l.Sprintf("Tell the user: %s", notice)}, nil
}
