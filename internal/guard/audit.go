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

// Audit answers PostToolUse and PostToolUseFailure: it judges what a command turned out to write.
func (g Guard) Audit(call hookio.Call) (host.Reply, error) {
	c, err := g.loadProjects(call)
	if err != nil {
		return host.Reply{}, err
	}
	v := verdict{call: call, planned: toolcall.Outline(call.Tool, call.Cwd), project: c.session.Key}
	reply, err := audit.After(call, func(folders []string) (worktrees []audit.Worktree) {
		for _, p := range c.audited(folders) {
			worktrees = append(worktrees, c.worktree(p, &v))
		}
		return worktrees
	})
	if len(v.objections) > 0 {
		v.record(objection.Entry{Outcome: objection.Reported, Cause: objection.Audit})
	}
	return reply, errors.Join(err, c.problem)
}

// audited lists the projects whose files are looked at after a command that runs in some folders.
func (c *projects) audited(folders []string) []project.Project {
	var projects []project.Project
	for _, folder := range folders {
		for _, p := range c.present(folder) {
			listed := slices.ContainsFunc(projects, func(other project.Project) bool { return other.Root == p.Root })
			if !listed && c.judgeIn(p).constrains(rule.OnFile) {
				projects = append(projects, p)
			}
		}
	}
	return projects
}

// worktree lets the audit apply a project's rules, and adds what it finds to a verdict.
func (c *projects) worktree(p project.Project, v *verdict) audit.Worktree {
	return audit.Worktree{
		Project: p,
		Watches: func(path string) bool { return c.judgeIn(p).Watches(path) }, // judging may replace a snapshot
		Judge: func(change audit.Change) ([]string, error) {
			objections, err := c.inHindsight(p, change)
			v.objections = append(v.objections, objections...)
			if len(objections) > 0 {
				noteReported(v.call.Session(), filepath.Join(p.Root, change.Path))
			}
			said := make([]string, len(objections))
			for i, o := range objections {
				said[i] = o.In(c.home.Language())
			}
			return said, err
		},
	}
}

func (c *projects) inHindsight(p project.Project, change audit.Change) (objections []Objection, err error) {
	err = c.twice(func() (err error) {
		objections, err = c.judgeIn(p).Change(Change{Path: change.Path, Act: change.Act, From: change.From, Before: change.Before, After: change.After})
		return err
	})
	return slices.DeleteFunc(objections, func(o Objection) bool { return change.Foreseen && o.Constraint.Kind == rule.FilePath }), err
}
