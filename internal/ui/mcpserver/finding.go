package mcpserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
)

type findingInput struct {
	Action      string      `json:"action,omitempty" jsonschema:"record (default), withdraw or list"`
	Subject     string      `json:"subject,omitempty" jsonschema:"a short, stable key, such as auth-token-refresh"`
	Claim       string      `json:"claim,omitempty" jsonschema:"one conclusion, at most 500 characters"`
	Evidence    []string    `json:"evidence,omitempty" jsonschema:"the files that prove it, as FILE or FILE:FROM-TO, from the project's root"`
	Confirms    findings.ID `json:"confirms,omitempty" jsonschema:"the subject's live finding, if this agrees with it"`
	Replaces    findings.ID `json:"replaces,omitempty" jsonschema:"the subject's live finding, if this replaces it"`
	Contradicts findings.ID `json:"contradicts,omitempty" jsonschema:"the subject's live finding, if they disagree; both are then withheld"`
	ID          findings.ID `json:"id,omitempty" jsonschema:"the finding to withdraw"`
}

func findingTool() tool {
	return writingTool("finding", "Record a conclusion that you drew from code, as advice to later agents while its files are unchanged; or withdraw or list findings.", finding)
}

func finding(c call, in findingInput) (string, error) {
	_, _ = teamsync.CatchUp(c.workspace()) // the next prompt reports a failure
	writer := findings.Writer{Home: c.Home, Project: c.Project, By: c.author()}
	switch in.Action {
	case "", "record":
		f, err := writer.Add(findings.Draft{
			Subject: in.Subject, Claim: in.Claim, Evidence: in.Evidence, Dir: c.Project.Root,
			Link: findings.Link{Confirms: in.Confirms, Replaces: in.Replaces, Contradicts: in.Contradicts},
		})
		if f.Contradicts != "" {
			return fmt.Sprintf("Recorded %s. It and %s are withheld until one is withdrawn.", f.ID, f.Contradicts), err
		}
		return fmt.Sprintf("Recorded %s.", f.ID), err
	case "withdraw":
		return fmt.Sprintf("Withdrew %s.", in.ID), writer.Withdraw(in.ID)
	case "list":
		return listFindings(c)
	}
	return "", unknownAction(in.Action, "record, withdraw, list")
}

func unknownAction(action, choices string) error {
	return lang.Errorf("%q is not an action", action).WithHint("choose from %s", choices)
}

// listFindings leaves the claims out, since some are withheld.
func listFindings(c call) (string, error) {
	reports, err := findings.List(c.Home, c.Project, false)
	reply := make([]string, len(reports))
	for i, r := range reports {
		reply[i] = fmt.Sprintf("%s on %q: %s", r.ID, r.Subject, r.Reason.In(lang.English))
	}
	return cmp.Or(listed(reply), "There are no findings."), err
}

func readFinding(c call, id string) (reply string, found bool) {
	reports, _ := findings.List(c.Home, c.Project, true) // the caller reports that nothing has the id
	i := slices.IndexFunc(reports, func(r findings.Report) bool { return string(r.ID) == id })
	if i < 0 {
		return "", false
	}
	r := reports[i]
	heading := fmt.Sprintf("%s, finding, unapproved advice to verify; %s.", r.ID, r.Reason.In(lang.English))
	// Someone has to read both sides of a contradiction to settle it.
	if r.State != findings.Live && r.State != findings.Contradicted {
		return heading, true
	}
	return text.JoinLines(heading, review.Quote(text.JoinLines(r.Subject, r.Claim, strings.Join(evidence.Strings(r.Evidence), " ")))), true
}
