package convert

import (
	"errors"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/convert/claudemd"
	"ringi/internal/item"
	"ringi/internal/ui/cli/app"
)

type claudeMDRow struct {
	File    string        `json:"file"`
	Outcome importOutcome `json:"outcome"`
	ID      item.ID       `json:"id"`
	Kind    item.Kind     `json:"kind"`
	Scope   []string      `json:"scope"`
}

func importClaudeMDCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "claude-md",
		Short:   a.Lang.Translate("Propose each section of CLAUDE.md, AGENTS.md and other instruction files, with its paths"),
		Example: "  ringi import claude-md\n  ringi review",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		workspace, err := a.Workspace()
		if err != nil {
			return err
		}
		imported, err := claudemd.Import(cmd.Context(), workspace, a.Author())
		rows := make([]claudeMDRow, len(imported))
		for i, section := range imported {
			rows[i] = claudeMDRow{section.File, outcomeProposed, section.ID, section.Kind, append([]string{}, section.Scope...)}
			if section.Known {
				rows[i].Outcome = outcomeUnchanged
			}
		}
		if *asJSON {
			return errors.Join(app.PrintJSONList(a, rows), err)
		}
		if len(rows) == 0 && err == nil {
			a.Note(lang.Msg("There is nothing to import from CLAUDE.md, AGENTS.md or other instruction files."))
		}
		return errors.Join(printClaudeMD(a, rows), err)
	}
	return cmd
}

func printClaudeMD(a *app.App, rows []claudeMDRow) error {
	table, proposed := make([][]string, len(rows)), 0
	for i, row := range rows {
		outcome := a.Lang.Translate("unchanged")
		if row.Outcome == outcomeProposed {
			outcome = a.Lang.Translate("proposed")
			proposed++
		}
		table[i] = []string{string(row.ID), row.Kind.In(a.Lang), outcome, row.File}
	}
	err := a.Table(table)
	if proposed > 0 {
		a.Note(lang.Msg("%d proposed, and your files are as they were. Decide with: %s review\n"+
			"They have no constraints yet; /ringi:setup in Claude Code can add them.", proposed, a.Home.Command()))
	}
	return err
}
