package doctor

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ringi/internal/base/lang"
)

// Host is the topic of Claude Code itself.
const Host Topic = "host"

// oldestHost is the first Claude Code that tells a hook whether a person is at the session.
const oldestHost = "2.1.269"

// A hostVersion is the major, minor and patch number. It is nil if unknown.
type hostVersion []int

var hostVersionPattern = regexp.MustCompile(`(\d+)[.-](\d+)[.-](\d+)`)

func findHostVersion(output string) (version hostVersion) {
	if found := hostVersionPattern.FindStringSubmatch(output); found != nil {
		for _, digits := range found[1:] {
			number, _ := strconv.Atoi(digits)
			version = append(version, number)
		}
	}
	return version
}

func (v hostVersion) String() string {
	return strconv.Itoa(v[0]) + "." + strconv.Itoa(v[1]) + "." + strconv.Itoa(v[2])
}

// host warns of a Claude Code that lacks what ringi relies on.
func (e *examination) host() {
	switch version := e.hostVersion(); {
	case version == nil:
		e.add(Host, Warning, lang.Msg("claude --version gave no answer, so Claude Code was not checked").
			WithHint("ringi needs %s or later", oldestHost))
	case slices.Compare(version, findHostVersion(oldestHost)) < 0:
		e.add(Host, Warning, lang.Msg("Claude Code %s is older than %s: you cannot decide in the conversation, and rules may not be enforced", version, oldestHost).
			WithHint("run claude update"))
	default:
		e.add(Host, OK, lang.Msg("Claude Code %s", version))
	}
}

// hostVersion is that of the session that runs this check, else that of the claude on PATH.
func (e *examination) hostVersion() hostVersion {
	if agent, ok := strings.CutPrefix(e.home.Env.Get("AI_AGENT"), "claude-code"); ok && findHostVersion(agent) != nil {
		return findHostVersion(agent)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "claude", "--version")
	cmd.Env, cmd.WaitDelay = e.home.Env, time.Second
	output, err := cmd.Output()
	if err != nil {
		return nil
	}
	return findHostVersion(string(output))
}
