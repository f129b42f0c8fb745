package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/install"
	"ringi/internal/host/plugin"
	"ringi/internal/item"
)

func (in installer) uninstall() error {
	var removed []string // the clients' names
	var errs []error
	note := func(client string, err error) {
		if errs = append(errs, err); err == nil {
			removed = append(removed, client)
		}
	}
	var kept []plugin.Registration
	if claude := in.registry().CommandLine(); in.includesClaudeCode() {
		all, err := in.registry().List()
		if err == nil {
			kept, err = in.unregister(all)
		}
		if err != nil || len(kept) < len(all) {
			note(claude.Client, err)
		}
	} else if claude.Found() {
		kept, _ = in.registry().List() // only to know whether the command is still needed
	}
	for _, client := range in.otherClients() {
		if client.Installed() {
			note(client.Client, client.Uninstall(context.Background()))
		}
	}
	err := errors.Join(errs...)
	if err == nil && len(kept) == 0 && !slices.ContainsFunc(install.Clients(in.home), install.Client.Installed) {
		err = in.takeOffPath()
	}
	switch {
	case in.folder != "" && plugin.OnEverywhere(kept):
		in.say("ringi is still on in %s, since it is installed for all your folders. To end that, uninstall it with no folder.", in.folder)
	case len(removed) > 0:
		in.reportUninstalled(removed)
	case err == nil:
		in.say("ringi was not installed there.")
	}
	return err
}

// unregister takes ringi out of Claude Code, in the folder or everywhere, and returns the places where it stays.
func (in installer) unregister(all []plugin.Registration) (kept []plugin.Registration, err error) {
	for _, r := range all {
		if in.folder != "" && (r.ProjectPath == "" || project.Resolve(r.ProjectPath) != in.folder) {
			kept = append(kept, r)
		} else if err := in.registry().Unregister(r); err != nil {
			return nil, err
		}
	}
	if len(kept) == 0 {
		_ = in.registry().RemoveMarketplace() // an error means that it is gone already
	}
	return kept, nil
}

func (in installer) reportUninstalled(clients []string) {
	in.say("ringi is uninstalled from %s. From the next session there, no rule is enforced and no approved knowledge is delivered.",
		strings.Join(clients, ", "))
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
