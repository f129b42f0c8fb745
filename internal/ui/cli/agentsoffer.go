package cli

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
	"ringi/internal/review/caller"
)

func (a *app) offers() (*offer.Maker, error) {
	maker, err := offer.Open(a.home, ".", caller.OfProcess(a.home), a.author())
	if err == nil && maker.Unread != nil {
		a.warn(maker.Unread)
	}
	return maker, err
}

type candidateListing struct {
	Domain    string            `json:"domain"`
	Occasions []occasionListing `json:"occasions"`
	Held      string            `json:"held,omitempty"` // why it is not to be offered
}

type occasionListing struct {
	Day     string `json:"day"`
	Session string `json:"session"`
	Source  string `json:"source"`
	Request string `json:"request"`
}

func (a *app) candidateListing(c offer.Candidate) candidateListing {
	l := candidateListing{Domain: c.Domain, Held: c.Held.In(a.lang)}
	for _, o := range c.Occasions {
		// Lines that ringi did not record were never masked.
		l.Occasions = append(l.Occasions, occasionListing{o.Day.String(), string(o.Session), o.Source(), secrets.Mask(o.Text)})
	}
	return l
}

func agentsCandidatesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "candidates",
		Short:   a.lang.Translate("List the work that was asked for twice or more lately"),
		Example: "  ringi agents candidates --all",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.lang.Translate("also what is covered, rejected or cooling, and why"))
	cmd.RunE = func(*cobra.Command, []string) error {
		maker, err := a.offers()
		if err != nil {
			return err
		}
		var listings []candidateListing
		for _, c := range maker.Candidates() {
			if *all || c.Held.IsZero() {
				listings = append(listings, a.candidateListing(c))
			}
		}
		if *asJSON {
			return printJSONList(a, listings)
		}
		return a.printCandidates(listings)
	}
	return cmd
}

func (a *app) printCandidates(listings []candidateListing) (err error) {
	if len(listings) == 0 {
		a.remark(lang.Msg("No candidates in the last 5 business days."))
	}
	for _, l := range listings {
		heading := cmp.Or(l.Domain, l.Occasions[0].Request) + " ×" + strconv.Itoa(len(l.Occasions))
		if l.Held != "" {
			heading += " (" + l.Held + ")"
		}
		a.print(heading)
		var rows [][]string
		for _, o := range l.Occasions {
			rows = append(rows, []string{"", o.Source, o.Request})
		}
		err = errors.Join(err, a.table(rows))
	}
	return err
}

func agentsProposeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "propose FILE",
		Short: a.lang.Translate("Check an agent's file and store it as a proposal; prints its id"),
		Example: "  ringi agents propose pr-digest.md --domain \"open pull requests\"\n" +
			"  ringi agents propose pr-digest.md --occasion \"list the open PRs\" --occasion \"which PRs wait?\"",
		Args: cobra.ExactArgs(1),
	}
	domain := cmd.Flags().String("domain", "", a.lang.Translate("the kind of work, by which rejections are counted (default: the name)"))
	quotes := cmd.Flags().StringArray("occasion", nil, a.lang.Translate("a request, in its own words, from which source_notes is filled in; repeat it"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		it, err := item.ReadFile(item.Agent, args[0])
		if err != nil {
			return err
		}
		made, err := a.offerFile(it, *domain, *quotes)
		if err != nil {
			return err
		}
		a.print(string(made.ID))
		a.remark(made.Caution)
		a.remark(lang.Msg("Nothing changes until a person approves it: %s approve %s, or /ringi:approve %[2]s in Claude Code.",
			a.home.Command(), made.ID))
		return nil
	}
	return cmd
}

func (a *app) offerFile(it item.Item, domain string, quotes []string) (offer.Offer, error) {
	maker, err := a.offers()
	switch {
	case err != nil:
		return offer.Offer{}, err
	case len(quotes) == 0:
		return maker.File(it, domain)
	}
	return maker.Make(offer.Draft{
		Slug: string(it.ID), Domain: domain, Occasions: quotes,
		Description: it.Description, Instructions: it.Body, Tools: it.Tools, Model: it.Model,
	})
}
