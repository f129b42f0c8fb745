// Package refresh holds `ringi refresh` and its subcommands.
package refresh

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi refresh`.
func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "refresh",
		Short:   a.Lang.Translate("Manage tasks to recheck approved items"),
		Example: "  ringi refresh list",
	}
	cmd.AddCommand(listCommand(a), requestCommand(a), resolveCommand(a), dismissCommand(a))
	return cmd
}

func refreshQueue(a *app.App) (refresh.Queue, error) {
	p, err := a.Project()
	return refresh.Queue{Home: a.Home, Project: p, By: a.Author()}, err
}

func refreshTask(a *app.App, name string) (refresh.Queue, refresh.Task, error) {
	queue, err := refreshQueue(a)
	if err != nil {
		return queue, refresh.Task{}, err
	}
	task, err := queue.Find(name)
	return queue, task, err
}

// A refreshListing is one task in JSON. The patch is unapproved text, so it is included only when the task is
// named.
type refreshListing struct {
	ID refresh.ID `json:"id"`
	refresh.Request
	HasPatch  bool           `json:"has_patch"`
	State     refresh.State  `json:"state"`
	Dismissal string         `json:"dismissal,omitempty"`
	By        approval.Actor `json:"by"`
	At        time.Time      `json:"at"`
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [TASK]",
		Short:   a.Lang.Translate("List the open tasks, or show one with its patch"),
		Example: "  ringi refresh list\n  ringi refresh list r-1a2b3c4d",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include answered, resolved and dismissed tasks"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		listings, err := refreshListings(a, args, *all)
		if err != nil {
			return err
		}
		if *asJSON {
			return app.PrintJSONList(a, listings)
		}
		if len(listings) == 0 {
			a.Note(lang.Msg("No refresh is open."))
		}
		for _, l := range listings {
			printRefresh(a, l)
		}
		return nil
	}
	return cmd
}

func refreshListings(a *app.App, named []string, all bool) ([]refreshListing, error) {
	workspace, err := a.Workspace() // an answer that has expired opens its task again
	if err != nil {
		return nil, err
	}
	queue := refresh.Queue{Home: a.Home, Project: workspace.Project}
	tasks, err := queue.Current(all)
	if err == nil && len(named) > 0 {
		tasks = make([]refresh.Task, 1)
		tasks[0], err = queue.Find(named[0])
	}
	listings := make([]refreshListing, len(tasks))
	for i, t := range tasks {
		listings[i] = refreshListing{t.ID, t.Request, t.Patch != "", t.State, t.Dismissal, t.By, t.At}
		if len(named) == 0 {
			listings[i].Patch = ""
		}
	}
	return listings, err
}

func printRefresh(a *app.App, l refreshListing) {
	a.Say("%s  %s  %s  %s, from %s on %s\n%s", l.ID, l.Item, l.Cause, l.State, l.By, l.At.Format(time.DateOnly), review.Quote(l.Note))
	if l.Dismissal != "" {
		a.Say("Dismissed because: %q", l.Dismissal)
	}
	if l.Patch != "" {
		a.Say("Its patch, which is not approved:\n%s", review.Quote(l.Patch))
	} else if l.HasPatch {
		a.Say("It has a patch: %s refresh list %s", a.Home.Command(), l.ID)
	}
}

func requestCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "request ID --note TEXT",
		Short:   a.Lang.Translate("Ask for an approved item to be rechecked, and print the task's id"),
		Example: `  ringi refresh request dev-server --note "The port is 8080 now" --patch port.diff`,
		Args:    cobra.ExactArgs(1),
	}
	var r refresh.Request
	cmd.Flags().StringVar(&r.Note, "note", "", a.Lang.Translate("what is no longer right"))
	cause := cmd.Flags().String("cause", string(refresh.Outdated), "outdated, incorrect, unclear, conflict")
	patchFile := cmd.Flags().String("patch", "", a.Lang.Translate("a file with a unified diff of the item's text"))
	_ = cmd.MarkFlagRequired("note") // fails only for a flag that does not exist
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if r.Item, err = app.ParseID(args[0]); err != nil {
			return err
		}
		if r.Cause, err = refresh.ParseCause(*cause); err != nil {
			return app.Usage(err)
		}
		if r.Patch, err = readPatch(*patchFile); err != nil {
			return err
		}
		return requestRefresh(a, r)
	}
	return cmd
}

func readPatch(file string) (string, error) {
	if file == "" {
		return "", nil
	}
	data, err := safefile.ReadAtMost(file, 2*item.MaxSize)
	if err != nil {
		return "", err
	}
	return text.Decode(file, data)
}

func requestRefresh(a *app.App, r refresh.Request) error {
	queue, err := refreshQueue(a)
	if err != nil {
		return err
	}
	id, opened, err := queue.Request(r)
	if err != nil {
		return err
	}
	a.Print(string(id))
	if !opened {
		a.Note(lang.Msg("That task was already under way for this item and cause, so your note was not added."))
	}
	return nil
}

func resolveCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "resolve TASK [FILE]",
		Short:   a.Lang.Translate("Answer a task with FILE or, without one, with the waiting version or the task's patch"),
		Example: "  ringi refresh resolve r-1a2b3c4d dev-server.md",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, err := a.Workspace()
			if err != nil {
				return err
			}
			queue, task, err := refreshTask(a, args[0])
			if err != nil {
				return err
			}
			if err := proposing.Resolve(workspace, queue.By, task, strings.Join(args[1:], "")); err != nil {
				return err
			}
			a.Say("Answered %s. The approved text stays in force until a person approves the new one: %s approve %s",
				task.ID, a.Home.Command(), task.Item)
			return nil
		},
	}
}

func dismissCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dismiss TASK",
		Short:   a.Lang.Translate("Close a task, and leave its item as it is"),
		Example: `  ringi refresh dismiss r-1a2b3c4d --note "The folder is on another branch"`,
		Args:    cobra.ExactArgs(1),
	}
	note := cmd.Flags().String("note", "", a.Lang.Translate("why the item is still right"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		queue, task, err := refreshTask(a, args[0])
		if err != nil {
			return err
		}
		if err := queue.Dismiss(task, *note); err != nil {
			return err
		}
		a.Say("Dismissed %s.", task.ID)
		return nil
	}
	return cmd
}
