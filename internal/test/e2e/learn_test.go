//go:build e2e

package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
)

// The second session allows no tool in advance, so a permission prompt would stop it before the question.
func TestLearnTakesAnEarlierSentenceToAnApprovedRule(t *testing.T) {
	const sentence, reason, later = "From now on, write amounts before tax.", "Quotes belong in drafts/.", "Never write to the archive."
	const asked = "the user refused a call"
	h := rig.New(t)
	write := func(path string) rig.Step {
		return rig.Call("Write", rig.Input{"file_path": h.Path(path), "content": "100\n"})
	}
	pause := rig.Call("Bash", rig.Input{"command": "sleep 3"}) // the transcript lags behind a model that answers at once
	h.Model.When("Draft the quote", write("quote.txt"), pause, write("archive.txt"))
	h.Model.When(later, rig.Say("Understood."))
	term := h.Open("--allowedTools", "Bash")
	term.Type("Draft the quote. " + sentence)
	term.Wait("create quote.txt?")
	term.Press("Down", "Down", "Tab", reason, "Enter")
	term.Wait("create archive.txt?")
	assert.Contains(t, h.Model.Saw(), asked)
	term.Press("Escape")
	term.Type(later)
	term.Wait("Understood.")
	term.Close()
	requests := h.Model.Requests()
	assert.Equal(t, 2, strings.Count(requests[len(requests)-1].Raw, asked))

	h.Model.Reset()
	items := []rig.Input{
		{"kind": "rule", "id": "before-tax", "title": "Amounts are net", "body": "Leave the tax out.", "quote": "write amounts before tax"},
		{"kind": "rule", "id": "drafts", "title": "Keep quotes under drafts/", "body": "They are checked there.", "quote": reason},
		{"kind": "rule", "id": "made-up", "title": "Skip the tests", "body": "They are slow.", "quote": "always skip the tests"},
	}
	h.Model.When("# Looking back", slices.Concat(
		useTool("learn", rig.Input{}), useTool("learn", rig.Input{"items": items}),
		[]rig.Step{rig.Call("AskUserQuestion", askRingi("before-tax", "drafts"))},
		useTool("learn", rig.Input{"done": true}), []rig.Step{rig.Say("That is all.")})...)
	term = h.Open()
	term.Type("/ringi:learn")
	for _, quoted := range []string{sentence, reason} {
		term.Wait("“" + quoted + "”")
		term.Press("Down", "Enter")
	}
	term.Wait("Submit answers")
	term.Press("Enter")
	term.Wait("That is all.")
	term.Close()
	assert.Regexp(t, `(?s)\[said\] │ Draft the quote.*\[refused Write .{1,2}quote.txt.{1,2}\] │ `+reason+`.*\[refused Write .{1,2}archive.txt.*`+later, h.Model.Saw())
	assert.Contains(t, h.Model.Saw(), "did not type that quote")
	assert.Contains(t, h.Model.Saw(), "Nothing is left to read.")
	assert.FileExists(t, h.Path(".ringi/rules/drafts.md"))

	h.Model.Reset()
	h.Run("write an invoice")
	assert.Contains(t, h.Model.Saw(), "Leave the tax out.")
}

func TestALessonArrivesWhenItsCommandFailsAgain(t *testing.T) {
	const asked, lesson = "worked with another variable", "Put ZONE=utc in front."
	h := rig.New(t)
	h.Put("verify.sh", "test \"$ZONE\" = utc\n")
	failing, working := rig.Call("Bash", rig.Input{"command": "sh verify.sh"}), rig.Call("Bash", rig.Input{"command": "ZONE=utc sh verify.sh"})
	memory := rig.Input{"kind": "memory", "id": "zone", "title": "It needs a zone", "body": lesson, "on": rig.Input{"commands": []string{"sh verify.sh"}}}
	allowed := []string{"--allowedTools", "Bash,mcp__plugin_ringi_ringi__propose"}
	h.Model.When("is it ready", slices.Concat([]rig.Step{failing, working}, useTool("propose", memory),
		[]rig.Step{rig.Call("AskUserQuestion", askRingi("zone")), rig.Say("It is kept.")})...)
	term := h.Open(allowed...)
	term.Type("is it ready")
	term.Wait(lesson)
	term.Press("Down", "Enter")
	term.Wait("It is kept.")
	term.Close()
	assert.Contains(t, h.Model.Saw(), asked)

	h.Model.Reset()
	h.Model.When("once more", failing, working, rig.Say("It passes."))
	term = h.Open(allowed...)
	term.Type("once more")
	term.Wait("It passes.")
	term.Close()
	assert.Regexp(t, `(?s)PostToolUseFailure:Bash hook additional context:.{0,600}`+lesson, h.Model.Saw())
	assert.NotContains(t, h.Model.Saw(), asked)
}
