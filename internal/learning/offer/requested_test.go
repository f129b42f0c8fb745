package offer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"ringi/internal/approval"
	"ringi/internal/learning/offer"
	"ringi/internal/review/caller"
	"ringi/internal/test/transcripttest"
)

const wish = "Make an agent that prints the shipping labels"

// say types a prompt into the conversation, a minute after the last.
func (o *fixture) say(prompt string) {
	o.SetClock(o.Home.Now().Add(time.Minute))
	o.from = caller.Caller{Session: "current", Transcript: o.Write("../transcript.jsonl", transcripttest.Typed(o.Home.Now(), prompt))}
}

func quoting(words string) func(*offer.Draft) {
	return func(d *offer.Draft) { d.Slug, d.Domain, d.Occasions, d.Quote = "labels", "shipping labels", nil, words }
}

func TestAnAgentThatThePersonAsksForNeedsNoOccasions(t *testing.T) {
	o := newFixture(t)
	o.say(wish)
	assert.Contains(t, o.refusal(quoting("make an agent that pays the invoices")), "did not type that quote")
	o.offer()

	made := o.offer(quoting("make an agent that prints"))
	assert.Equal(t, "You said: "+wish, made.Version.Proposal.Reason)
	assert.Contains(t, o.summaryOf("labels"), `You asked for an agent for "shipping labels".`)
	o.decide(approval.Approve, "labels")
	assert.Contains(t, o.Read(".claude/agents/labels.md"), "source_notes: [notes/2026-06-09.md]")
}

func TestAskingAgainEndsACooldownButTheOldWordsDoNot(t *testing.T) {
	o := newFixture(t)
	for range 3 {
		o.say(wish)
		o.offer(quoting(wish))
		o.decide(approval.Reject, "labels")
		assert.Contains(t, o.refusal(quoting(wish)), "turned labels down after they said that")
	}
	assert.Contains(t, o.row("labels"), "(3) / cooldown_until:2026-06-29")
	for _, work := range []string{"Print the shipping labels", "配送ラベルを印刷して"} {
		o.say(work)
		assert.Contains(t, o.refusal(quoting(work)), "those words do not ask for an agent")
	}
	o.say("やっぱりエージェントにして")
	o.offer(quoting("やっぱりエージェントにして"))
	o.decide(approval.Approve, "labels")
	assert.Equal(t, "[fired:2026-06-09 / adopted:2026-06-09 / deleted:-]", o.row("labels"))
}

func TestARequestedAgentWaitsForItsConnectorAcrossSessions(t *testing.T) {
	o := newFixture(t)
	o.say(wish)
	refusal := o.refusal(quoting(wish), holding("mcp__post__print"))
	assert.Contains(t, refusal, `choose "Yes, and don't ask again"`)
	assert.NotContains(t, refusal, "permissions.allow")

	o.Write(localSettingsFile, `{"permissions": {"allow": ["mcp__post__print"]}}`)
	o.from = caller.Caller{Session: "next"}
	o.offer(quoting(""), holding("mcp__post__print"))
	assert.Contains(t, o.summaryOf("labels"), "You asked for an agent")
}
