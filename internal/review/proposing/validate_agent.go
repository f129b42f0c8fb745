package proposing

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
)

// validateAgent checks an agent against the folder in which it is to be installed.
func validateAgent(w *review.Workspace, it item.Item, place string) error {
	if place == "" {
		return lang.Errorf("the agent %s has no folder", it.ID).
			WithHint("propose it with %s agents propose", w.Home.Command())
	}
	roster, err := agents.Open(w.Home, w.Project)
	if err != nil {
		return err
	}
	row, _ := roster.Find(string(it.ID))
	rec, _, _ := w.Agent(string(it.ID)) // validateAgentName reports the error
	return errors.Join(validateAgentText(it, row.Active() || rec.WasApproved(it.Digest)), validateAgentTools(w, it, place), validateAgentFolder(w, place), validateAgentName(w, it, place, roster))
}

// problemAt points at the line of a key in an item's front matter.
func problemAt(it item.Item, key string, problem, hint lang.Message) error {
	return &lang.FileError{File: it.File, Line: text.LineAt(it.Text, strings.Index(it.Text, "\n"+key+":")+1), Problem: problem, Hint: hint}
}

func validateAgentText(it item.Item, adopted bool) (problems error) {
	loaded, err := agents.Parse(it.File, []byte(it.Text))
	if err != nil {
		return err
	}
	// If the host failed to read the list, it would give the agent every tool.
	if !slices.Equal(loaded.Tools, it.Tools) {
		problems = problemAt(it, "tools", lang.Msg("Claude Code would read other tools than these: %q", loaded.Tools),
			lang.Msg("divide them by commas, and put no --- inside the front matter"))
	}
	if !slices.Contains([]string{"haiku", "sonnet", "inherit"}, it.Model) {
		problems = errors.Join(problems, problemAt(it, "model", lang.Msg("the model cannot be %q", it.Model),
			lang.Msg("write haiku for extracting and listing, sonnet for ordinary work, or inherit for design and judgement; in doubt the higher")))
	}
	// The notes behind an agent that is already adopted may have been deleted since.
	if !adopted && (len(it.SourceNotes) == 0 || slices.ContainsFunc(it.SourceNotes, notANote)) {
		problems = errors.Join(problems, TooFewOccasions(it))
	}
	return problems
}

// TooFewOccasions is the error for an agent's file that does not cite the requests behind it.
func TooFewOccasions(it item.Item) error {
	return problemAt(it, "source_notes", lang.Msg("source_notes does not name two occasions"),
		lang.Msg("list one notes/YYYY-MM-DD.md for each occasion"))
}

func notANote(source string) bool {
	_, isDay := workday.Parse(strings.TrimSuffix(path.Base(source), ".md"))
	return !isDay || path.Base(path.Dir(source)) != "notes"
}

// validateAgentTools refuses any tool that the settings of the agent's folder do not already allow.
func validateAgentTools(w *review.Workspace, it item.Item, place string) (problems error) {
	settings, err := permissions.Load(w.Home, place)
	if err != nil {
		return err
	}
	for _, tool := range permissions.ParseList(it.Tools) {
		if err := tool.Grantable(); err != nil {
			problems = errors.Join(problems, problemAt(it, "tools", lang.Msg("%s", err), lang.Message{}))
		} else if gaps := settings.Gaps(permissions.List{tool}); len(gaps) > 0 {
			problems = errors.Join(problems, problemAt(it, "tools", lang.Msg("%s", gaps[0]), lang.Message{}))
		}
	}
	if allowed := settings.Allowed(); problems != nil && len(allowed) > 0 {
		return lang.Errorf("%w", problems).WithHint("the folder allows %s", text.Clip(allowed.String(), 1500))
	}
	return problems
}

func validateAgentFolder(w *review.Workspace, place string) error {
	dir := project.Resolve(agents.Dir(place))
	switch _, err := os.Stat(place); {
	case err != nil:
		return lang.Errorf("cannot reach the agent's folder: %w", err)
	case project.Within(project.Resolve(clients.Default().UserFolders(w.Home).Root), dir) || dir == project.Resolve(agents.Dir(w.Home.User)):
		return lang.Errorf("an agent in %s would load in every project", dir).
			WithHint("give agents a folder of their own: type /ringi:agents home ~/my-agents")
	case !project.Within(project.Resolve(place), dir):
		return lang.Errorf("%s is a link that leads out of the folder", agents.Dir(place)).WithHint("make it a plain folder")
	}
	return nil
}

// validateAgentName keeps an agent from replacing or hiding one that ringi did not write.
func validateAgentName(w *review.Workspace, it item.Item, place string, roster *agents.Roster) error {
	slug := string(it.ID)
	taken := func(by string) error {
		return lang.Errorf("the name %s is taken: %s", slug, by).WithHint("choose another name")
	}
	rec, _, err := w.Agent(slug)
	row, _ := roster.Find(slug)
	switch {
	case err != nil:
		return err
	case claude.IsBuiltInAgent(slug):
		return taken("Claude Code")
	case row.Active() && project.Resolve(roster.FolderOf(slug)) != project.Resolve(place):
		return taken(agents.File(roster.FolderOf(slug), slug))
	case rec.InForce() != nil:
		return nil
	}
	file := agents.File(place, slug)
	for _, dir := range []string{agents.Dir(place), agents.DirOfUser(w.Home)} {
		for other, definition := range agents.Installed(dir) {
			if definition.Name == slug && other != file {
				return taken(other)
			}
		}
	}
	// A repair may replace an adopted agent's broken file, or bring back an approved text. The file is kept as a backup.
	_, broken := agents.Load(file)
	repairs := broken != nil && row.Active() || rec.WasApproved(it.Digest)
	if onDisk, exists := itemfile.Digest(file); exists && onDisk != it.Digest && rec.Version(onDisk) == nil && !repairs {
		return taken(file)
	}
	return nil
}
