package check

import (
	"context"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

// Outer is the rules of a project around the one that is checked.
type Outer struct {
	Rules
	project project.Project
}

func outerRules(h home.Home, p project.Project) (all []Outer, err error) {
	for _, around := range p.WithOuter()[1:] {
		inForce, err := approval.Open(h, around.Key).InForce(item.Rule, item.Exception)
		if err != nil {
			return nil, err
		}
		outer := Outer{project: around}
		for _, verified := range inForce {
			outer.add(verified.Item())
		}
		if len(outer.Items) > 0 {
			all = append(all, outer)
		}
	}
	return all, nil
}

// All lists the rules, with those of the projects around.
func (r Rules) All() []item.Item {
	all := slices.Clone(r.Items)
	for _, outer := range r.Outer {
		all = append(all, outer.Items...)
	}
	return all
}

// Check applies all the rules to what is selected. It lets git download what a partial clone lacks.
func (r Rules) Check(ctx context.Context, h home.Home, p project.Project, s Selection) (Report, error) {
	report, err := r.checkUnder(ctx, h, p, s, "")
	for _, outer := range r.Outer {
		if err != nil {
			break
		}
		under, _ := outer.project.Rel(p.Root)
		var more Report
		more, err = outer.checkUnder(ctx, h, p, s, under)
		for _, v := range more.Violations {
			// An exception is granted in the project that has the rule.
			v.Rule, v.Path, v.Exception = p.WayUpTo(outer.project)+v.Rule, strings.TrimPrefix(v.Path, under+"/"), nil
			report.Violations = append(report.Violations, v)
		}
		for _, u := range more.Unchecked {
			if !slices.ContainsFunc(report.Unchecked, func(listed Unchecked) bool { return listed.Path == u.Path }) {
				report.Unchecked = append(report.Unchecked, u)
			}
		}
	}
	return report, err
}

func (r Rules) checkUnder(ctx context.Context, h home.Home, p project.Project, s Selection, under string) (Report, error) {
	checker, err := New(h, p, r.WithExceptions()...)
	if err != nil {
		return Report{}, err
	}
	checker.Fetch, checker.Judge.Under = true, under
	return checker.Run(ctx, s)
}
