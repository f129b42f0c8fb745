// Package refresh holds `ringi refresh` and its subcommands.
package refresh

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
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
