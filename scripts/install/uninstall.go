package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/plugin"
	"ringi/internal/item"
)

func (in installer) uninstall() error {
	all, err := in.registry().List()
	if err != nil {
		return err
	}
	var kept []plugin.Registration
	for _, r := range all {
		if in.folder != "" && (r.ProjectPath == "" || project.Resolve(r.ProjectPath) != in.folder) {
			kept = append(kept, r)
		} else if err := in.registry().Unregister(r); err != nil {
			return err
		}
	}
	if len(kept) == 0 {
		// The error is ignored: it means that the marketplace is gone already.
		_ = in.registry().RemoveMarketplace()
		if err := in.takeOffPath(); err != nil {
			return err
		}
	}
	switch {
	case plugin.OnEverywhere(kept):
		in.say("ringi is still on in %s, since it is installed for all your folders. To end that, uninstall it with no folder.", in.folder)
	case len(kept) == len(all):
		in.say("ringi was not installed there.")
	default:
		in.reportUninstalled()
	}
	return nil
}

func (in installer) reportUninstalled() {
	in.say("ringi is uninstalled. From the next start of Claude Code, no rule is enforced and no approved knowledge is delivered.")
	rules, err := in.rulesInForce()
	if len(rules) > 0 {
		in.say("These rules are no longer enforced:")
	}
	for _, rule := range rules {
		fmt.Fprintln(in.out, "  "+rule)
	}
	if err != nil {
		in.say("Some rules could not be listed: %v", err)
	}
	in.say("Approved agents and skills still load, but ringi no longer holds them to what you approved.")
	in.say("Your data stays in %s and in each project's .ringi folder. Installing again puts it all back in force.", in.home.Dir)
}

// rulesInForce names the rules of the folder, or of every project.
func (in installer) rulesInForce() ([]string, error) {
	keys, err := in.keys()
	var rules []string
	for _, key := range keys {
		inForce, loadErr := approval.Open(in.home, key).InForce(item.Rule)
		for _, rule := range inForce {
			rules = append(rules, fmt.Sprintf("%s: %s", rule.Item().ID, text.VisibleLine(rule.Item().Title)))
		}
		err = errors.Join(err, loadErr)
	}
	slices.Sort(rules)
	return slices.Compact(rules), err
}

func (in installer) keys() ([]project.Key, error) {
	if in.folder != "" {
		p, err := project.Find(in.home, in.folder)
		return p.Keys(), err
	}
	keys := []project.Key{project.Personal}
	entries, err := os.ReadDir(in.home.Path("projects"))
	if os.IsNotExist(err) {
		return keys, nil
	}
	for _, entry := range entries {
		if entry.IsDir() {
			keys = append(keys, project.Key(entry.Name()))
		}
	}
	return keys, err
}
