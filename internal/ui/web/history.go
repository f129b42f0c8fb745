package web

import (
	"slices"
	"strconv"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/workday"
	"ringi/internal/review"
)

const eventsOnAPage = 100

type historyView struct {
	Days         []day
	Newer, Older int // the numbers of the neighbouring pages; 0 where there is none
}

type day struct {
	Date   time.Time
	Events []event
}

// An event is a line of the ledger.
type event struct {
	approval.Entry
	About   entry
	Version *approval.Version
	Restore bool // a revert to this version is offered here
}

// Label names the act in the past tense.
func (e event) Label() lang.Message {
	return map[approval.Act]lang.Message{
		approval.Draft:    lang.Msg("{done}drafted"),
		approval.Propose:  lang.Msg("{done}proposed"),
		approval.Withdraw: lang.Msg("{done}withdrawn"),
		approval.Expire:   lang.Msg("{done}expired"),
		approval.Approve:  lang.Msg("{done}approved"),
		approval.Revert:   lang.Msg("{done}reverted"),
		approval.Reject:   lang.Msg("{done}rejected"),
		approval.Retire:   lang.Msg("{done}retired"),
		approval.Erase:    lang.Msg("{done}erased"),
	}[e.Act]
}

func (v *request) history() error {
	all, err := v.workspace.All()
	if err != nil {
		return err
	}
	events := eventsOf(all...)
	if v.layout.Query != "" {
		events = slices.DeleteFunc(events, func(e event) bool { return !v.matchesEvent(v.titled(e)) })
	}
	pages := max(1, (len(events)+eventsOnAPage-1)/eventsOnAPage)
	page, _ := strconv.Atoi(v.r.Form.Get("page")) // anything else is the first
	page = min(max(page, 1), pages)
	view := historyView{Days: v.daysOf(events[(page-1)*eventsOnAPage : min(page*eventsOnAPage, len(events))]), Newer: page - 1}
	if page < pages {
		view.Older = page + 1
	}
	return render(v, "history", "history", view)
}

// eventsOf lists what happened to some items, newest first.
func eventsOf(records ...review.Record) (events []event) {
	for _, f := range records {
		offered := map[*approval.Version]bool{}
		for _, e := range slices.Backward(f.History) {
			ev := event{Entry: e, About: entry{Record: f}, Version: f.Version(e.Digest)}
			// Offer to revert only at the latest event of each version that is not in force.
			if out := ev.Version != f.InForce() && ev.Version != f.Open(); out && !ev.Version.Erased && !offered[ev.Version] {
				ev.Restore, offered[ev.Version] = true, true
			}
			events = append(events, ev)
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return b.Time.Compare(a.Time) })
	return events
}

// daysOf groups events by local day. It reads their titles here, so that only one page of texts is read.
func (v *request) daysOf(events []event) (days []day) {
	for _, e := range events {
		if len(days) == 0 || workday.Of(days[len(days)-1].Date.Local()) != workday.Of(e.Time.Local()) {
			days = append(days, day{Date: e.Time})
		}
		days[len(days)-1].Events = append(days[len(days)-1].Events, v.titled(e))
	}
	return days
}

// titled reads the version that an event is about, whose title need not be the item's today.
func (v *request) titled(e event) event {
	e.About = v.entryAt(e.About.Record, e.Version)
	return e
}

func (v *request) matchesEvent(e event) bool {
	l := v.layout.Language
	return v.matchesEntry(e.About, e.Label().In(l), who(e.Actor).In(l), e.Reason, v.dayText(e.Time))
}
