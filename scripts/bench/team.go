package main

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
	"ringi/internal/ui/scratch"
)

const teamSize, signedRules = 100, 1000

func teamScenarios() []scenario {
	const alone = "clerk/start, 1,000 rules"
	return []scenario{
		{
			name: "guard/edit, 1,000 signed rules", program: "rule-guard", target: 2, baseline: "guard/edit, 1,000 rules", baselineTime: 1.1,
			prepare: func(m *scratch.Machine) (trial, error) {
				if err := joinTeam(m); err != nil {
					return trial{}, err
				}
				return checkedTrial(m, writeCall(forbiddenSource), typicalEdit, silent)
			},
		},
		{name: "clerk/prompt, 1,000 signed rules", program: "approval-clerk", target: 3.5, prepare: func(m *scratch.Machine) (trial, error) {
			return trial{event: event(m, host.UserPromptSubmit, fields{"prompt": "Go on"}), check: silent}, joinTeam(m)
		}},
		{name: alone, program: "approval-clerk", runs: 60, prepare: func(m *scratch.Machine) (trial, error) {
			return trial{event: event(m, host.SessionStart, nil), check: silent}, m.ApproveRules(manyRules(signedRules))
		}},
		{
			name: "clerk/start, 1,000 signed rules", program: "approval-clerk", runs: 60, baseline: alone, baselineTime: 1.05,
			prepare: func(m *scratch.Machine) (trial, error) {
				// Silence shows that they are in force, since files that wait are announced.
				return trial{event: event(m, host.SessionStart, nil), check: silent}, joinTeam(m)
			},
		},
	}
}

// joinTeam trusts a team in which each admin has signed some of the rules.
func joinTeam(m *scratch.Machine) error {
	h, err := m.Home()
	if err != nil {
		return err
	}
	founder, err := newSigner(m, h, "founder")
	if err != nil {
		return err
	}
	founder.Role = team.Owner
	founding, err := founder.Sign(h, false, team.Statement{Act: team.Init, Name: "bench", Member: &founder.Member})
	if err != nil {
		return err
	}
	founder.Team, founder.Grant = founding[0].ID, founding[0].ID
	rules := manyRules(signedRules)
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(rules)), signedRules/teamSize) {
		if err := signAsNewAdmin(m, h, founder, ids, rules); err != nil {
			return err
		}
	}
	p, err := project.Find(h, m.Project)
	if err = errors.Join(err, team.Checkout(m.Project).Publish(founding)); err != nil {
		return err
	}
	workspace := &review.Workspace{Home: h, Project: p}
	return teamsync.Trust(workspace, approval.PersonAt(h, approval.Terminal, ""), team.Trust{ID: founder.Team}, team.Fold(founder.Team, nil, founding))
}

func signAsNewAdmin(m *scratch.Machine, h home.Home, founder team.Signer, ids []string, rules map[string]string) error {
	admin, err := newSigner(m, h, "admin-of-"+ids[0])
	if err != nil {
		return err
	}
	grant, err := founder.Sign(h, false, team.Statement{Act: team.Add, Member: &admin.Member})
	if err != nil {
		return err
	}
	admin.Team, admin.Grant = founder.Team, grant[0].ID
	var statements []team.Statement
	for _, id := range ids {
		statements = append(statements, team.Statement{Act: team.Approve, Kind: item.Rule, Item: item.ID(id), Digest: item.DigestOf(rules[id]), Text: rules[id]})
		err = errors.Join(err, m.Write(fmt.Sprintf("%s/rules/%s.md", project.MarkerDir, id), rules[id]))
	}
	signed, signErr := admin.Sign(h, false, statements...)
	return errors.Join(err, signErr, team.Checkout(m.Project).Publish(append(signed, grant...)))
}

func newSigner(m *scratch.Machine, h home.Home, name string) (team.Signer, error) {
	file := m.Path("~/" + name)
	if out, err := exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file).CombinedOutput(); err != nil {
		return team.Signer{}, fmt.Errorf("ssh-keygen: %w: %s", err, out)
	}
	signer, err := sshkey.Read(h, file)
	return team.Signer{Membership: team.Membership{Member: team.Member{Name: name, Role: team.Admin, Key: signer.Key}}, Signer: signer}, err
}
