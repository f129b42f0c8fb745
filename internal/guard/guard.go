package guard

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/guard/audit"
	"ringi/internal/guard/objection"
	"ringi/internal/guard/tamper"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
)

// A Guard answers the host's events.
type Guard struct {
	Bin     string   // the folder of ringi's programs
	Compile Compiler // nil to run the ringi in Bin

	// Patience is how long a guard that has failed waits to learn whether a rule could apply. Zero is the default.
	Patience time.Duration
}

// Installed is the guard of the running program.
func Installed() Guard {
	self, err := os.Executable()
	if err != nil {
		return Guard{}
	}
	return Guard{Bin: filepath.Dir(self)}
}

func (g Guard) compiler() Compiler {
	if g.Compile != nil {
		return g.Compile
	}
	return compilerIn(g.Bin)
}

// Judge answers PreToolUse.
func (g Guard) Judge(call hookio.Call) (host.Reply, error) {
	reply := g.judge(call)
	reply.Notice = heldBack(call)
	return reply, nil
}

func (g Guard) judge(call hookio.Call) host.Reply {
	c, lost := g.loadProjects(call)
	planned, unread := toolcall.Read(call.Home, call.Tool, cmp.Or(call.Cwd, c.start))
	v := verdict{call: call, planned: planned, project: c.session.Key, noHome: lost != nil}
	if why := (tamper.Checker{Home: call.Home, Bin: g.Bin}).Check(planned); !why.IsZero() {
		return v.forbid(objection.SelfProtection, why)
	}

	var left lang.Message
	unjudged := c.twice(func() (err error) {
		if left, err = c.leaves(call, planned); left.IsZero() && err == nil {
			v.objections, err = c.judge(withoutRepairs(call, planned), unread)
		}
		return err
	})
	v.problem = errors.Join(lost, c.problem, unjudged, c.damagedID())
	if !left.IsZero() {
		return v.forbid(objection.Unapproved, left)
	}
	// With no rule at all, what could not be read may still be aimed at ringi itself.
	if v.problem == nil && unread != nil && strings.Contains(planned.Command.Line, "ringi") {
		v.problem = unread
	}
	reply := v.reply()
	if len(planned.Script.Commands)+len(planned.Script.Effects) > 0 && reply.Decision != host.Deny && len(c.audited(audit.Folders(planned.Cwd, planned.Script))) > 0 {
		audit.Begin(call, planned.Script)
	}
	return reply
}
