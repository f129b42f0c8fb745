package guard

import (
	"errors"
	"path/filepath"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/guard/audit"
	"ringi/internal/guard/objection"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// Audit answers PostToolUse and PostToolUseFailure: it judges what a command really wrote.
func (g Guard) Audit(call hookio.Invocation) (host.Reply, error) {
	ps, err := g.loadProjects(call)
	if err != nil {
		return host.Reply{}, err
	}
	v := verdict{call: call, planned: toolcall.Outline(call.Tool, call.Cwd), project: ps.session.Key}
	reply, err := audit.After(call, func(folders []string) (worktrees []audit.Worktree) {
		for _, p := range ps.toAudit(folders) {
			worktrees = append(worktrees, ps.worktree(p, &v))
		}
		return worktrees
	})
	if len(v.objections) > 0 {
		v.record(objection.Entry{Outcome: objection.Reported, Cause: objection.Audit})
	}
	return reply, errors.Join(err, ps.problem)
}

// toAudit lists the projects whose files must be audited after a command that runs in these folders.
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

// worktree lets the audit apply a project's rules, and adds what it finds to a verdict.
func (ps *projects) worktree(p project.Project, v *verdict) audit.Worktree {
	return audit.Worktree{
		Project: p,
		Watches: func(path string) bool { return ps.judgeFor(p).Watches(path) }, // a new judge each time, since a snapshot may have been compiled again
		Judge: func(change audit.Change) ([]string, error) {
			objections, err := ps.judgeAfterwards(p, change)
			v.objections = append(v.objections, objections...)
			if len(objections) > 0 {
				rememberReported(v.call.Session(), filepath.Join(p.Root, change.Path))
			}
			messages := make([]string, len(objections))
			for i, o := range objections {
				messages[i] = o.In(ps.home.Language())
			}
			return messages, err
		},
	}
}

// judgeAfterwards judges a change that has happened. If the change was foreseen, its path was judged before the call.
func (ps *projects) judgeAfterwards(p project.Project, change audit.Change) (objections []Objection, err error) {
	err = ps.retryIfCorrupt(func() (err error) {
		objections, err = ps.judgeFor(p).Change(Change{Path: change.Path, Act: change.Act, From: change.From, Before: change.Before, After: change.After})
		return err
	})
	return slices.DeleteFunc(objections, func(o Objection) bool { return change.Foreseen && o.Constraint.Kind == rule.FilePath }), err
}
