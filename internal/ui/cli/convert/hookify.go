package convert

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/convert/hookify"
	"ringi/internal/host/claude/paths"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

// An importOutcome is what became of one file.
type importOutcome string

const (
	outcomeProposed  importOutcome = "proposed"
	outcomeUnchanged importOutcome = "unchanged"
	outcomeSkipped   importOutcome = "skipped"
	outcomeFailed    importOutcome = "failed"
)

type hookifyRow struct {
	File    string        `json:"file"`
	Outcome importOutcome `json:"outcome"`
	ID      item.ID       `json:"id,omitempty"`
	Notes   []string      `json:"notes"`
}

func importHookifyCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "hookify [FILE|FOLDER…]",
		Short:   a.Lang.Translate("Propose a rule for each .claude/hookify.*.local.md, and list what cannot be converted"),
		Example: "  ringi import hookify\n  ringi import hookify --personal ~/.claude",
	}
	a.PersonalFlag(cmd)
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, places []string) error {
		workspace, err := a.WorkspaceAsStored()
		if err != nil {
			return err
		}
		if len(places) == 0 {
			places = []string{filepath.Join(workspace.Project.Root, paths.Root)}
		}
		files, misnamed, err := hookifyFiles(places)
		if err != nil {
			return err
		}
		rows := importHookify(a, workspace, files)
		for _, file := range misnamed {
			rows = append(rows, hookifyRowOf(a, filepath.Base(file), hookify.Import{}, proposing.Result{}, hookify.Misnamed()))
		}
		return reportHookify(a, rows, *asJSON)
	}
	return cmd
}

func hookifyFiles(places []string) (files, misnamed []string, err error) {
	for _, place := range places {
		if info, err := os.Stat(place); err == nil && !info.IsDir() {
			files = append(files, place)
			continue
		}
		found, others, err := hookify.Files(place)
		if err != nil {
			return nil, nil, err
		}
		if len(found)+len(others) == 0 {
			return nil, nil, lang.Errorf("there is no hookify.*.local.md in %s", place).WithHint("name the files, or their folder")
		}
		files, misnamed = append(files, found...), append(misnamed, others...)
	}
	return files, misnamed, nil
}

func importHookify(a *app.App, workspace *review.Workspace, files []string) []hookifyRow {
	rows := make([]hookifyRow, len(files))
	taken, author := map[item.ID]string{}, a.Author()
	for i, file := range files {
		name := filepath.Base(file)
		var result proposing.Result
		imported, err := hookify.ConvertFile(file)
		if other, ok := taken[imported.Rule.ID]; ok {
			err = lang.Errorf("its id, %s, is also that of %s; change `name` in one of them", imported.Rule.ID, other)
		}
		if err == nil {
			taken[imported.Rule.ID] = name
			reason := a.Lang.Sprintf("imported from %s", name)
			result, err = proposing.Propose(workspace, proposing.Proposal{Item: imported.Rule, By: author, Reason: reason})
		}
		rows[i] = hookifyRowOf(a, name, imported, result, err)
	}
	return rows
}

func hookifyRowOf(a *app.App, name string, imported hookify.Import, result proposing.Result, err error) hookifyRow {
	if _, unsupported := errors.AsType[*hookify.UnsupportedError](err); unsupported {
		return hookifyRow{name, outcomeSkipped, "", strings.Split(a.Lang.Explain(err), "\n")}
	}
	if err != nil {
		return hookifyRow{name, outcomeFailed, "", strings.Split(a.Lang.Explain(err), "\n")}
	}
	row := hookifyRow{name, outcomeProposed, imported.Rule.ID, []string{}}
	if result.Unchanged {
		row.Outcome = outcomeUnchanged
	}
	for _, caveat := range imported.Caveats {
		row.Notes = append(row.Notes, caveat.In(a.Lang))
	}
	return row
}

func reportHookify(a *app.App, rows []hookifyRow, asJSON bool) error {
	count := map[importOutcome]int{}
	for _, row := range rows {
		count[row.Outcome]++
		if !asJSON {
			a.Print(strings.Join(append([]string{row.File + ": " + row.heading().In(a.Lang)}, row.Notes...), "\n  "))
		}
	}
	if count[outcomeProposed] > 0 {
		a.Note(lang.Msg("Nothing changes until a person approves: %s review. Hookify's files are left as they are.", a.Home.Command()))
	}
	var err error
	if asJSON {
		err = app.PrintJSONList(a, rows)
	}
	if err == nil && count[outcomeFailed] > 0 {
		return app.ErrReported
	}
	return err
}

func (r hookifyRow) heading() lang.Message {
	switch r.Outcome {
	case outcomeProposed:
		return lang.Msg("proposed as %s", r.ID)
	case outcomeUnchanged:
		return lang.Msg("already here as %s", r.ID)
	case outcomeSkipped:
		return lang.Msg("not carried over")
	default:
		return lang.Msg("failed")
	}
}
