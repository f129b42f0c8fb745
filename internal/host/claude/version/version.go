// Package version finds out which Claude Code is installed.
package version

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ringi/internal/base/home"
)

// A Version is a major, a minor and a patch number.
type Version [3]int

// Oldest is the first Claude Code that tells a hook whether a person is at the session.
func Oldest() Version { return Version{2, 1, 269} }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

// Before reports whether v is older than other.
func (v Version) Before(other Version) bool { return slices.Compare(v[:], other[:]) < 0 }

// Installed is the version of the session that started this process, or else that of the claude on PATH.
func Installed(env home.Env) (Version, bool) {
	if agent, ok := strings.CutPrefix(env.Get("AI_AGENT"), "claude-code"); ok {
		if v, found := find(agent); found {
			return v, true
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "claude", "--version")
	cmd.Env, cmd.WaitDelay = env, time.Second
	output, err := cmd.Output()
	if err != nil {
		return Version{}, false
	}
	return find(string(output))
}

func find(s string) (v Version, ok bool) {
	groups := regexp.MustCompile(`(\d+)[.-](\d+)[.-](\d+)`).FindStringSubmatch(s)
	if groups == nil {
		return v, false
	}
	for i := range v {
		v[i], _ = strconv.Atoi(groups[i+1]) // too many digits give the largest number
	}
	return v, true
}
