package guard

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/guard/audit"
	"ringi/internal/guard/objection"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// AuditHook is the hook that the client does not wait for: it audits after a call, and prepares for that before a turn.
func (g Guard) AuditHook() hookio.Hook {
	prepare, follow := g.auditing(audit.Auditor.Prepare), g.auditing(audit.Auditor.Follow)
	return hookio.Hook{
		Name: "rule-guard", Role: "audit", Deadline: audit.Deadline,
		SessionStart: prepare, UserPromptSubmit: prepare, PostToolUse: follow, PostToolUseFailure: follow,
	}
}

// FinishAudit answers Stop: it judges every change of the turn that has not been judged yet.
func (g Guard) FinishAudit(call hookio.Invocation) (host.Reply, error) {
	return g.auditing(audit.Auditor.Finish)(call)
}

// auditing gives one of the audit's steps the rules in force, and logs what it finds.
func (g Guard) auditing(step func(audit.Auditor) (host.Reply, error)) hookio.Handler {
	return func(call hookio.Invocation) (host.Reply, error) {
		ps, err := g.loadProjects(call)
		if err != nil {
			return host.Reply{}, err
		}
		rules := &auditRules{projects: ps, verdict: verdict{call: call, planned: toolcall.Outline(call.Tool, call.Cwd), project: ps.session.Key}}
		reply, err := step(audit.Auditor{Call: call, Rules: rules})
		if len(rules.verdict.objections) > 0 {
			rules.verdict.record(objection.Entry{Outcome: objection.Reported, Cause: objection.Audit})
		}
		return reply, errors.Join(err, ps.problem)
	}
}

// beginAudit tells the audit of a call that may run, and of the objections that did not stop it.
func (ps *projects) beginAudit(v verdict) error {
	worktrees := ps.toAudit(audit.Folders(v.planned))
	if len(worktrees) == 0 || v.noHome {
		return nil
	}
	var passed []audit.Passed
	for _, o := range v.objections {
		for _, f := range v.planned.Files {
			if o.Path != "" && f.Act != rule.Read && (f.Folder || strings.HasSuffix(toNFC(filepath.ToSlash(f.Path)), "/"+o.Path)) {
				passed = append(passed, audit.Passed{File: f, Constraint: constraintOf(o), Count: 1 + len(o.Others)})
			}
		}
	}
	return audit.Begin(v.call, v.planned, worktrees, passed, ps.waivers(v.planned, worktrees))
}

// toAudit lists the projects whose files must be audited after a call that runs in these folders.
func (ps *projects) toAudit(folders []string) []project.Project {
	var projects []project.Project
	for _, folder := range folders {
		for _, p := range ps.atFolder(folder) {
			listed := slices.ContainsFunc(projects, func(other project.Project) bool { return other.Root == p.Root })
			if !listed && ps.judgeFor(p).constrains(rule.OnFile) {
				projects = append(projects, p)
			}
		}
	}
	return projects
}
