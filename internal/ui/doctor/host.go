package doctor

import (
	"ringi/internal/base/lang"
	"ringi/internal/host/claude/version"
)

// Host is the topic of Claude Code itself.
const Host Topic = "host"

// host warns of a Claude Code that lacks what ringi relies on.
func (e *examination) host() {
	switch installed, found := version.Installed(e.home.Env); {
	case !found:
		e.add(Host, Warning, lang.Msg("claude --version gave no answer, so Claude Code was not checked").
			WithHint("ringi needs %s or later", version.Oldest()))
	case installed.Before(version.Oldest()):
		e.add(Host, Warning, lang.Msg("Claude Code %s is older than %s: you cannot decide in the conversation, and rules may not be enforced", installed, version.Oldest()).
			WithHint("run claude update"))
	default:
		e.add(Host, OK, lang.Msg("Claude Code %s", installed))
	}
}
