package mcpserver

import (
	"cmp"
	"fmt"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/review/upkeep"
)

const (
	maxResults = 8
	maxListed  = 200
	maxExcerpt = 600
)

type searchInput struct {
	Query string `json:"query,omitempty" jsonschema:"words or a path, in English or Japanese; absent lists every approved item"`
}

func searchTool() tool {
	return readOnlyTool("search", "Search the approved rules, memories, skills and preferences, and the findings that still hold.",
		func(c call, in searchInput) (string, error) {
			if strings.TrimSpace(in.Query) == "" {
				return listApproved(c.workspace())
			}
			results, err := delivery.Search(c.Home, c.Project, in.Query, maxResults)
			var reply []string
			for _, r := range results {
				about := strings.Join(append(r.Scope, r.Evidence...), " ")
				reply = append(reply, fmt.Sprintf("%s, %s", r.ID, reliabilityOf(r.Kind)), review.Quote(text.JoinLines(r.Title, text.Clip(r.Body, maxExcerpt), about)))
			}
			return cmp.Or(text.JoinLines(reply...), "Nothing approved matches."), err
		})
}

// reliabilityOf says how far an agent may rely on an item of this kind.
func reliabilityOf(kind item.Kind) string {
	switch {
	case kind.Traits().Delivery == item.AsRequirement:
		return fmt.Sprintf("approved %s, a requirement", kind)
	case kind == delivery.Finding:
		return "finding, unapproved advice to verify"
	default:
		return fmt.Sprintf("approved %s, verified", kind)
	}
}

func listApproved(workspace *review.Workspace) (string, error) {
	var reply []string
	for _, key := range workspace.Project.Keys() {
		inForce, err := workspace.Store(key).InForce()
		if err != nil {
			return "", err
		}
		for _, v := range inForce {
			it := v.Item()
			reply = append(reply, fmt.Sprintf("%s (%s): %q", it.ID, it.Kind, cmp.Or(it.Description, it.Title)))
		}
	}
	inherited, err := workspace.Inherited()
	for _, v := range inherited {
		it := v.Item()
		reply = append(reply, fmt.Sprintf("%s (%s): %q", v.Name, it.Kind, cmp.Or(it.Description, it.Title)))
	}
	return cmp.Or(listed(reply), "Nothing is approved."), err
}

// listed joins rows. It cuts a long list short, and says how many rows it left out.
func listed(rows []string) string {
	if len(rows) > maxListed {
		rows = append(rows[:maxListed], fmt.Sprintf("… and %d more.", len(rows)-maxListed))
	}
	return text.JoinLines(rows...)
}

type readInput struct {
	ID      string `json:"id" jsonschema:"of an item or a finding"`
	Pending bool   `json:"pending,omitempty" jsonschema:"the version that waits for a person, not the one in force"`
}

func readTool() tool {
	return readOnlyTool("read", "Read one item or finding, whole, with its version.", read)
}

// readInherited reads an item that is in force from a revision, or from a project around this one.
func readInherited(c call, name string) (string, bool) {
	inherited, _ := c.workspace().Inherited() // search reports the error
	for _, v := range inherited {
		if strings.EqualFold(v.Name, name) {
			return text.JoinLines(fmt.Sprintf("%s: %s.", v.Name, reliabilityOf(v.Item().Kind)), review.Quote(v.Item().Text)), true
		}
	}
	return "", false
}

func read(c call, in readInput) (string, error) {
	if reply, found := readInherited(c, in.ID); found && !in.Pending {
		return reply, nil
	}
	id, err := item.ParseID(in.ID)
	if err != nil {
		return "", err
	}
	workspace := c.workspace()
	f, err := workspace.Find(id)
	if err != nil {
		if reply, found := readFinding(c, string(id)); found {
			return reply, nil
		}
		return "", err
	}
	v := cmp.Or(f.InForce(), f.Pending())
	if in.Pending {
		v = f.Pending()
	}
	if v == nil {
		return fmt.Sprintf("%s has no such version now. Its latest is %s.", id, f.Latest().State), nil
	}
	it, err := workspace.Read(f, v)
	if err != nil {
		return "", err
	}
	return text.JoinLines(headingOf(f, v), review.Quote(it.Text)), nil
}

func headingOf(f review.Record, v *approval.Version) string {
	if v != f.InForce() {
		return fmt.Sprintf("%s, version %d: UNAPPROVED, a proposed %s. Do not follow it or rely on it.", f.ID, v.Number, f.Kind)
	}
	heading := fmt.Sprintf("%s, version %d: %s.", f.ID, v.Number, reliabilityOf(f.Kind))
	if f.Pending() != nil {
		heading += " A change to it waits for a person."
	}
	return heading
}

type pendingInput struct {
	Withdraw string `json:"withdraw,omitempty" jsonschema:"the id of an agent's proposal to take back first"`
}

func pendingTool() tool {
	return writingTool("pending", "List the ids of the proposals that wait for a person.", pending)
}

func pending(c call, in pendingInput) (string, error) {
	workspace := c.workspace()
	if _, err := upkeep.Run(workspace); err != nil {
		return "", err
	}
	if in.Withdraw != "" {
		if err := proposing.WithdrawOnRequest(workspace, c.author(), in.Withdraw); err != nil {
			return "", err
		}
	}
	waiting, err := workspace.Pending()
	var reply []string
	for _, f := range waiting {
		reply = append(reply, fmt.Sprintf("%s (%s, version %d)", f.ID, f.Kind, f.Pending().Number))
	}
	for _, id := range proposing.DraftsOf(workspace).IDs() {
		reply = append(reply, fmt.Sprintf("%s (a draft of this session)", id))
	}
	return cmp.Or(listed(reply), "Nothing waits."), err
}
