package cli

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
)

func refreshCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "refresh",
		Short:   a.lang.Translate("Tasks to look at an approved item again"),
		Example: "  ringi refresh list",
	}
	cmd.AddCommand(refreshListCommand(a), refreshRequestCommand(a), refreshResolveCommand(a), refreshDismissCommand(a))
	return cmd
}

func (a *app) refreshQueue() (refresh.Queue, error) {
	p, err := a.project()
	return refresh.Queue{Home: a.home, Project: p, By: a.author()}, err
}

func (a *app) refreshTask(name string) (refresh.Queue, refresh.Task, error) {
	queue, err := a.refreshQueue()
	if err != nil {
		return queue, refresh.Task{}, err
	}
	task, err := queue.Find(name)
	return queue, task, err
}

// A refreshListing is one task in JSON. It has the patch, which nobody approved, only when asked for by id.
type refreshListing struct {
	ID refresh.ID `json:"id"`
	refresh.Request
	HasPatch  bool           `json:"has_patch"`
	State     refresh.State  `json:"state"`
	Dismissal string         `json:"dismissal,omitempty"`
	By        approval.Actor `json:"by"`
	At        time.Time      `json:"at"`
}

func refreshListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [TASK]",
		Short:   a.lang.Translate("List the open tasks, or show one with its patch"),
		Example: "  ringi refresh list\n  ringi refresh list r-1a2b3c4d",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := a.jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.lang.Translate("the answered, resolved and dismissed ones too"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		listings, err := a.refreshListings(args, *all)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSONList(a, listings)
		}
		if len(listings) == 0 {
			a.remark(lang.Msg("No refresh is open."))
		}
		for _, l := range listings {
			a.printRefresh(l)
		}
		return nil
	}
	return cmd
}

func (a *app) refreshListings(named []string, all bool) ([]refreshListing, error) {
	workspace, err := a.workspace() // an answer that has expired opens its task again
	if err != nil {
		return nil, err
	}
	queue := refresh.Queue{Home: a.home, Project: workspace.Project}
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

func (a *app) printRefresh(l refreshListing) {
	a.say("%s  %s  %s  %s, from %s on %s\n%s", l.ID, l.Item, l.Cause, l.State, l.By, l.At.Format(time.DateOnly), review.Quote(l.Note))
	if l.Dismissal != "" {
		a.say("Dismissed because: %q", l.Dismissal)
	}
	if l.Patch != "" {
		a.say("Its patch, which is not approved:\n%s", review.Quote(l.Patch))
	} else if l.HasPatch {
		a.say("It has a patch: %s refresh list %s", a.home.Command(), l.ID)
	}
}

func refreshRequestCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "request ID --note TEXT",
		Short:   a.lang.Translate("Open a task on an approved item; prints the task's id"),
		Example: `  ringi refresh request dev-server --note "The port is 8080 now" --patch port.diff`,
		Args:    cobra.ExactArgs(1),
	}
	var r refresh.Request
	cmd.Flags().StringVar(&r.Note, "note", "", a.lang.Translate("what is no longer right"))
	cause := cmd.Flags().String("cause", string(refresh.Outdated), "outdated, incorrect, unclear, conflict")
	patchFile := cmd.Flags().String("patch", "", a.lang.Translate("a file with a unified diff of the item's text"))
	_ = cmd.MarkFlagRequired("note") // fails only for a flag that does not exist
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if r.Item, err = idArg(args[0]); err != nil {
			return err
		}
		if r.Cause, err = refresh.ParseCause(*cause); err != nil {
			return wrongCall(err)
		}
		if r.Patch, err = readPatch(*patchFile); err != nil {
			return err
		}
		return a.requestRefresh(r)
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

func (a *app) requestRefresh(r refresh.Request) error {
	queue, err := a.refreshQueue()
	if err != nil {
		return err
	}
	id, opened, err := queue.Request(r)
	if err != nil {
		return err
	}
	a.print(string(id))
	if !opened {
		a.remark(lang.Msg("That task was already under way for this item and cause, so your note was not added."))
	}
	return nil
}

func refreshResolveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "resolve TASK [FILE]",
		Short:   a.lang.Translate("Answer a task with a proposal: the file, else the version that waits, else the task's patch"),
		Example: "  ringi refresh resolve r-1a2b3c4d dev-server.md",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, err := a.workspace()
			if err != nil {
				return err
			}
			queue, task, err := a.refreshTask(args[0])
			if err != nil {
				return err
			}
			if err := proposing.Resolve(workspace, queue.By, task, strings.Join(args[1:], "")); err != nil {
				return err
			}
			a.say("Answered %s. The approved text stands until a person approves the new one: %s approve %s",
				task.ID, a.home.Command(), task.Item)
			return nil
		},
	}
}

func refreshDismissCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dismiss TASK",
		Short:   a.lang.Translate("Close a task, and leave its item as it is"),
		Example: `  ringi refresh dismiss r-1a2b3c4d --note "The folder is on another branch"`,
		Args:    cobra.ExactArgs(1),
	}
	note := cmd.Flags().String("note", "", a.lang.Translate("why the item is still right"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		queue, task, err := a.refreshTask(args[0])
		if err != nil {
			return err
		}
		if err := queue.Dismiss(task, *note); err != nil {
			return err
		}
		a.say("Dismissed %s.", task.ID)
		return nil
	}
	return cmd
}
