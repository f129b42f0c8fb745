package agents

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
	"ringi/internal/ui/cli/app"
)

func openOffers(a *app.App) (*offer.Maker, error) {
	maker, err := offer.Open(a.Home, ".", caller.OfProcess(a.Home), a.Author())
	if err == nil && maker.Unread != nil {
		a.Warn(maker.Unread)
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

func candidateListingOf(a *app.App, c offer.Candidate) candidateListing {
	l := candidateListing{Domain: c.Domain, Held: c.Held.In(a.Lang)}
	for _, o := range c.Occasions {
		// Lines that ringi did not record were never masked.
		l.Occasions = append(l.Occasions, occasionListing{o.Day.String(), string(o.Session), o.Source(), secrets.Mask(o.Text)})
	}
	return l
}

func candidatesCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "candidates",
		Short:   a.Lang.Translate("List the work that you recently asked for more than once"),
		Example: "  ringi agents candidates --all",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include work that is already covered, rejected or in a cooldown, with the reason"))
	cmd.RunE = func(*cobra.Command, []string) error {
		maker, err := openOffers(a)
		if err != nil {
			return err
		}
		var listings []candidateListing
		for _, c := range maker.Candidates() {
			if *all || c.Held.IsZero() {
				listings = append(listings, candidateListingOf(a, c))
			}
		}
		if *asJSON {
			return app.PrintJSONList(a, listings)
		}
		return printCandidates(a, listings)
	}
	return cmd
}

func printCandidates(a *app.App, listings []candidateListing) (err error) {
	if len(listings) == 0 {
		a.Note(lang.Msg("No candidates in the notes that are kept."))
	}
	for _, l := range listings {
		heading := cmp.Or(l.Domain, l.Occasions[0].Request) + " ×" + strconv.Itoa(len(l.Occasions))
		if l.Held != "" {
			heading += " (" + l.Held + ")"
		}
		a.Print(heading)
		var rows [][]string
		for _, o := range l.Occasions {
			rows = append(rows, []string{"", o.Source, o.Request})
		}
		err = errors.Join(err, a.Table(rows))
	}
	return err
}

func proposeCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "propose FILE",
		Short: a.Lang.Translate("Check an agent's file, store it as a proposal, and print its id"),
		Example: "  ringi agents propose pr-digest.md --domain \"open pull requests\"\n" +
			"  ringi agents propose pr-digest.md --occasion \"list the open PRs\" --occasion \"which PRs wait?\"",
		Args: cobra.ExactArgs(1),
	}
	domain := cmd.Flags().String("domain", "", a.Lang.Translate("the kind of work, by which rejections are counted (default: the name)"))
	quotes := cmd.Flags().StringArray("occasion", nil, a.Lang.Translate("a quote of one request, used to fill in source_notes; give it once for each request"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		it, err := item.ReadFile(item.Agent, args[0])
		if err != nil {
			return err
		}
		made, err := offerFile(a, it, *domain, *quotes)
		if err != nil {
			return err
		}
		a.Print(string(made.ID))
		a.Note(made.Caution)
		a.Note(lang.Msg("Nothing changes until a person approves it: %s approve %s, or /ringi:approve %[2]s in Claude Code.",
			a.Home.Command(), made.ID))
		return nil
	}
	return cmd
}

func offerFile(a *app.App, it item.Item, domain string, quotes []string) (offer.Offer, error) {
	maker, err := openOffers(a)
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
