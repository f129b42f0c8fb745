package export

import (
	"path"
	"strconv"
	"strings"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/paths"
	"ringi/internal/item"
	"ringi/internal/knowledge/delivery"
)

// sharedFile is the one file that most clients read.
const sharedFile = "AGENTS.md"

// A Client is a program that reads instruction files: either the shared file, or a folder with a file for each item.
type Client struct {
	Name           string
	folder, suffix string
	front          func(globs []string) string  // no globs means everywhere
	loads          func(root, file string) bool // whether it reads a file of the project by itself
}

// Clients lists the clients that ringi can export to.
func Clients() []Client {
	return []Client{
		{Name: "agents", loads: agentsLoad},
		{"claude", paths.Rules + "/ringi", ".md", func(globs []string) string {
			if len(globs) == 0 {
				return ""
			}
			lines := []string{"paths:"}
			for _, glob := range globs {
				lines = append(lines, "  - "+strconv.Quote(glob))
			}
			return strings.Join(lines, "\n") + "\n"
		}, claudeLoads},
		{"copilot", ".github/instructions/ringi", ".instructions.md", func(globs []string) string {
			if len(globs) == 0 {
				globs = []string{"**"}
			}
			return "applyTo: " + strconv.Quote(strings.Join(globs, ",")) + "\n"
		}, copilotLoads},
	}
}

func (c Client) files(items []item.Item) map[string]file {
	files := map[string]file{}
	if c.folder == "" {
		var sections []string
		for _, it := range items {
			sections = append(sections, section(it))
		}
		files[sharedFile] = file{body: strings.Join(sections, "\n")}
		return files
	}
	for _, it := range items {
		front := c.front(it.Scope.Included())
		if front != "" {
			front = frontmatter.Join(front, "")
		}
		files[path.Join(c.folder, string(it.ID)+c.suffix)] = file{front, section(it)}
	}
	return files
}

// section writes one item. It states the scope in words too, since not every client supports globs or exclusions.
func section(it item.Item) string {
	paragraphs := []string{heading(it)}
	if included := it.Scope.Included(); len(included) > 0 {
		paragraphs = append(paragraphs, "Applies to `"+strings.Join(included, "`, `")+"`.")
	}
	if excluded := it.Scope.Excluded(); len(excluded) > 0 {
		paragraphs = append(paragraphs, "Does not apply to `"+strings.Join(excluded, "`, `")+"`.")
	}
	if wording := delivery.Wording(it); wording != "" {
		paragraphs = append(paragraphs, wording)
	}
	// A text that was approved before secrets were refused may hold one.
	return text.Visible(secrets.MaskSure(strings.Join(paragraphs, "\n\n"))) + "\n"
}

func heading(it item.Item) string { return "## " + it.Kind.Traits().ExportLabel + ": " + it.Title }
