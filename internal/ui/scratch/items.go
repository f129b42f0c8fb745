package scratch

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/review/upkeep"
)

// workspace opens the ledgers of the scratch machine. They are not the user's, so it is safe to approve in them.
func (m *Machine) workspace() (*review.Workspace, error) {
	h, err := m.Home()
	if err != nil {
		return nil, err
	}
	p, err := project.Find(h, clients.Session(m.Env).ProjectDir)
	return &review.Workspace{Home: h, Project: p}, err
}

// Propose stores a proposal, as an agent would.
func (m *Machine) Propose(it item.Item, personal bool) error {
	workspace, err := m.workspace()
	if err != nil {
		return err
	}
	workspace.Personal = personal
	agent := approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.CommandLine}
	_, err = proposing.Propose(workspace, proposing.Proposal{Item: it, By: agent})
	return err
}

// Approve approves waiting items, including files in .ringi/, as a person at a terminal would.
func (m *Machine) Approve(ids ...item.ID) error { return m.Decide(approval.Approve, ids...) }

// Decide makes one decision on each item, as a person at a terminal would.
func (m *Machine) Decide(act approval.Act, ids ...item.ID) error {
	workspace, err := m.workspace()
	if err != nil {
		return err
	}
	ignored, err := upkeep.Run(workspace)
	if err != nil {
		return err
	}
	views := make([]review.View, len(ids))
	for i, id := range ids {
		if views[i], err = deciding.Show(workspace, act, id, ""); err != nil {
			for _, file := range ignored {
				err = errors.Join(err, file.Why)
			}
			return err
		}
	}
	outcomes, err := deciding.Decide(workspace, approval.PersonAt(workspace.Home, approval.Terminal, ""), "", review.Decisions(views)...)
	for _, outcome := range outcomes {
		err = errors.Join(err, outcome.Err)
	}
	return err
}

// ApproveRules writes rules, given as texts by id, and approves them in one decision.
func (m *Machine) ApproveRules(rules map[string]string) error {
	var ids []item.ID
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		if err := m.Write(filepath.Join(project.MarkerDir, "rules", id+".md"), rules[id]); err != nil {
			return err
		}
		ids = append(ids, item.ID(id))
	}
	return m.Approve(ids...)
}
