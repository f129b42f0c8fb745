package offer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
	"ringi/internal/learning/repeats"
)

func TestASkillAndARuleWaitLikeAnyProposal(t *testing.T) {
	for route, file := range map[offer.Route]string{
		offer.ToSkill: ".claude/skills/stock-count/SKILL.md", offer.ToRule: ".ringi/rules/stock-count.md",
	} {
		o := newFixture(t)
		assert.Contains(t, o.refusal(routed(route), citing(stockRequest)), "two occasions")
		assert.EqualValues(t, route, o.offer(routed(route)).Kind)
		assert.NoFileExists(t, o.Path(file))

		o.offer(routed(route), citing(), func(d *offer.Draft) { d.Description, d.Instructions = "", "Count by the pallet." })
		o.decide(approval.Approve, "stock-count")
		assert.Regexp(t, `(?s)Use for inventory questions.*Count by the pallet`, o.Read(file))
		assert.Contains(t, o.refusal(routed(route)), "in force already")
	}
}

func TestARejectedSkillIsNotOfferedOnTheSameOccasions(t *testing.T) {
	o := newFixture(t)
	o.offer(routed(offer.ToSkill))
	o.decide(approval.Reject, "stock-count")
	assert.Contains(t, o.refusal(routed(offer.ToSkill), named("shelf-count", "inventory")), "the same evidence")
}

func TestAPointerIsToSomethingInstalled(t *testing.T) {
	o := newFixture(t)
	assert.Contains(t, o.refusal(routed(offer.ToPointer)), "is installed here")
	o.Write(".claude/skills/stock-count/SKILL.md", "Counts what is on the shelves.\n")
	assert.Equal(t, "stock-count", o.offer(routed(offer.ToPointer)).Pointer)
	assert.Empty(t, o.waiting())
	assert.Contains(t, o.refusal(routed("memory")), "is not agent, skill, rule or pointer")
}

func TestOneOfferPerPauseAndNoneWithNobodyThere(t *testing.T) {
	const translation = "translate the manual into Thai"
	o := newFixture(t)
	o.ask(translation, translation)
	o.from.Session, o.from.Headless = "one-pause", true
	_, err := o.try()
	require.ErrorIs(t, err, repeats.ErrHeadless)

	o.from.Headless = false
	o.refusal(holding("Write")) // uses up nothing
	o.offer()
	_, err = o.try(named("translator", "translation"), citing(translation, translation))
	require.ErrorIs(t, err, repeats.ErrOnePerPause)
	assert.Equal(t, []item.ID{"stock-count"}, o.waiting())
}

func TestLabelsAreSavedWithAnOffer(t *testing.T) {
	o := newFixture(t)
	o.ask("book a room for Monday", "find us somewhere to meet")
	o.offer(func(d *offer.Draft) {
		d.Labels = []offer.Label{{Domain: "meetings", Requests: []string{"book a room for Monday", "find us somewhere to meet"}}}
	})
	occasions := map[string]int{}
	for _, c := range o.maker().Candidates() {
		occasions[c.Domain] = len(c.Occasions)
	}
	assert.Equal(t, map[string]int{"inventory": 2, "meetings": 2}, occasions)
}

func TestASkillDoesNotEscapeTheRejectionOfAnAgent(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Reject, "stock-count")
	assert.Contains(t, o.refusal(routed(offer.ToSkill), named("stock-steps", "counting")), "needs a new occasion")
	o.ask(stockRequest)
	o.offer(routed(offer.ToSkill), named("stock-steps", "counting"))
}

func TestAnAnswerCanTurnAnAgentIntoASkill(t *testing.T) {
	o := newFixture(t)
	o.from.Session = "one-pause"
	o.offer()
	assert.Contains(t, o.refusal(routed(offer.ToSkill)), "choose another id")
	o.offer(routed(offer.ToSkill), named("stock-steps", "inventory"), citing())
	assert.Equal(t, []item.ID{"stock-steps"}, o.waiting())
}
