package guard

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ringi/internal/base/lang"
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

	// FailureTimeout is how long a guard that has failed waits to learn whether a rule could apply. Zero means the default.
	FailureTimeout time.Duration
}

// Installed returns a guard that uses the programs beside the running one.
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
func (g Guard) Judge(call hookio.Invocation) (host.Reply, error) {
	reply := g.judge(call)
	reply.Notice = strings.TrimSpace(heldBack(call) + "\n" + reply.Notice)
	return reply, nil
}

func (g Guard) judge(call hookio.Invocation) host.Reply {
	ps, projectErr := g.loadProjects(call)
	planned, unread := toolcall.Read(call.Home, call.Tool.ServedFrom(ps.start, ps.session.Root), cmp.Or(call.Cwd, ps.start))
	planned.Files = append(planned.Files, includedAfter(call, planned)...)
	v := verdict{call: call, planned: planned, project: ps.session.Key, noHome: projectErr != nil}
	if why := (tamper.Checker{Home: call.Home, Bin: g.Bin}).Check(planned); !why.IsZero() {
		return v.denyOutright(objection.SelfProtection, why)
	}

	var unapproved lang.Message
	judgeErr := ps.retryIfCorrupt(func() (err error) {
		if unapproved, err = ps.exceedsApproval(call, planned); unapproved.IsZero() && err == nil {
			v.objections, err = ps.judge(withoutRepairs(call, planned), unread)
		}
		return err
	})
	v.problem = errors.Join(projectErr, ps.problem, judgeErr, ps.checkComplete())
	if !unapproved.IsZero() {
		return v.denyOutright(objection.Unapproved, unapproved)
	}
	// Even with no rules, a command line that could not be read may be an attempt to change ringi itself.
	if v.problem == nil && unread != nil && tamper.NamesRingi(planned.Command.Line) {
		v.problem = unread
	}
	reply := v.reply()
	if reply.Decision != host.Deny && projectErr == nil {
		reply.Context = strings.TrimSpace(reply.Context + "\n" + ps.expect(call, planned))
	}
	if reply.Decision != host.Deny {
		if err := ps.beginAudit(v); err != nil {
			reply.Notice = call.Home.Language().Sprintf("ringi: what this call writes will not be audited: %s", err)
		}
	}
	return reply
}
