package web

import (
	"cmp"
	"slices"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/review"
	"ringi/internal/ui/inbox"
)

type inForceView struct {
	Rows         []inForceRow
	Most         int // the greatest count, to which the bars are scaled
	NeverArrived int
}

type inForceRow struct {
	entry
	Fired   *objection.Count // nil for an item with no constraints
	Arrival delivery.Arrival // zero for an item that the client loads itself
}

func (v *request) inForce() error {
	all, err := v.workspace.All()
	if err != nil {
		return err
	}
	counts, err := objection.Fired(v.home)
	v.warn(err)
	var uses agents.Records
	if roster, err := agents.Open(v.home, v.workspace.Project); err == nil { // the agents' own page says what is wrong
		uses = roster.Records
	}
	arrivals, err := delivery.ArrivalsIn(v.home, v.workspace.Project)
	v.warn(err)
	page := inForceView{Most: 1}
	for _, f := range slices.DeleteFunc(all, func(f review.Record) bool { return f.InForce() == nil }) {
		it, _ := v.workspace.Read(f, f.InForce()) // its own page says that the text is lost
		row, decision := inForceRow{entry: entry{f, refOf(f), cmp.Or(it.Title, string(f.ID)), it.Text}}, f.InForce().Decision
		if !f.Kind.LoadedByHost() {
			row.Arrival = arrivals.Of(delivery.Name{ID: string(f.ID), Personal: f.Personal()}, decision.Time)
		}
		if row.Arrival.Never() {
			page.NeverArrived++
		}
		if use := uses[string(f.ID)]; f.Kind == item.Agent {
			row.Fired = &objection.Count{Times: use.Uses, Last: use.LastUsed}
		} else if len(it.Constraints) > 0 {
			row.Fired = new(counts.Rule(f.Key, string(f.ID)))
		}
		if v.matchesEntry(row.entry, who(decision.Actor).In(v.layout.Language), v.dayText(decision.Time)) {
			page.Rows, page.Most = append(page.Rows, row), max(page.Most, row.times())
		}
	}
	slices.SortStableFunc(page.Rows, func(a, b inForceRow) int { return cmp.Or(inbox.ByKind(a.Kind, b.Kind), b.times()-a.times()) })
	return render(v, "in-force", "in-force", page)
}

func (r inForceRow) times() int {
	if r.Fired == nil {
		return 0
	}
	return r.Fired.Times
}

type itemView struct {
	shownItem
	Version    *approval.Version
	Waits      bool
	Objections []objection.Entry
	Days       []day
}

// item shows an item's history, and the version that is asked for, else the one in force, else the latest.
func (v *request) item() error {
	f, err := v.workspaceOf(v.ref()).Find(v.ref().ID)
	if err != nil {
		return notFound(err)
	}
	version := cmp.Or(f.InForce(), f.Latest())
	if name := v.r.Form.Get("version"); name != "" {
		if version = f.Named(name); version == nil {
			return notFound(v.workspace.NoSuchVersion(f, name))
		}
	}
	view, err := inbox.ToRead(v.workspace, f, version)
	v.warn(err)
	page := itemView{Version: version, Waits: f.Pending() != nil, Days: v.daysOf(eventsOf(f))}
	if page.shownItem, err = v.viewOf(inbox.Case{View: view, Record: f}); err != nil {
		return err
	}
	if version != f.InForce() {
		return render(v, "history", "item", page)
	}
	if len(page.Item.Constraints) > 0 {
		v.warn(v.addObjections(&page, f))
	}
	return render(v, "in-force", "item", page)
}

func (v *request) addObjections(page *itemView, f review.Record) error {
	const latest = 5
	counts, err := objection.Fired(v.home)
	if err != nil {
		return err
	}
	for i, c := range page.Item.Constraints {
		page.Effects[i].Fired = new(counts.Constraint(f.Key, string(f.ID), c))
	}
	log, err := objection.Log(v.home)
	for _, e := range slices.Backward(log) {
		ours := slices.ContainsFunc(e.Hits, func(hit objection.Hit) bool { return hit.Ledger == f.Key && hit.Rule == string(f.ID) })
		if ours && len(page.Objections) < latest {
			page.Objections = append(page.Objections, e)
		}
	}
	return err
}
