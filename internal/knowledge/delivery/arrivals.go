package delivery

import (
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
)

// earlierLog keeps what a session's main context was sent before each compaction, which empties its own log.
var earlierLog = session.NewLog[Name]("delivered-earlier")

// rememberArrivals is called before the main context's log is emptied.
func rememberArrivals(s session.Session) error {
	sent := readContextLog(s, MainContext).arrived()
	if len(sent) == 0 {
		return nil
	}
	return earlierLog.Append(s, func(earlier []Name) []Name {
		return slices.DeleteFunc(sent, func(name Name) bool { return slices.Contains(earlier, name) })
	})
}

func (log contextLog) arrived() (names []Name) {
	for _, e := range log.last {
		if e.Outcome.delivers() {
			names = append(names, e.Header.Name)
		}
	}
	return names
}

// Arrivals says what reached an agent in each of a project's sessions that are still on record.
type Arrivals []sessionArrivals

type sessionArrivals struct {
	began time.Time
	names map[Name]bool
}

// An Arrival counts the sessions in which an item's text reached any agent, among those in which it could have.
type Arrival struct{ Arrived, Sessions int }

// Never reports whether the item has had its chance, and did not arrive.
func (a Arrival) Never() bool { return a.Arrived == 0 && a.Sessions > 0 }

// ArrivalsIn reads the logs of the sessions in which someone asked for something in p.
func ArrivalsIn(h home.Home, p project.Project) (Arrivals, error) {
	sessions, err := session.All(h)
	var all Arrivals
	for _, s := range sessions {
		main := readContextLog(s, MainContext)
		if main.start.Header.Version != string(p.Key) {
			continue
		}
		names := append(earlierLog.Read(s), main.arrived()...)
		for _, context := range contextsOf(s) {
			if context != MainContext {
				names = append(names, readContextLog(s, context).arrived()...)
			}
		}
		if _, compacted := earlierLog.Modified(s); !compacted && !main.budget.begun {
			continue
		}
		one := sessionArrivals{began: time.Unix(main.start.Unix, 0), names: map[Name]bool{}}
		for _, name := range names {
			one.names[name] = true
		}
		all = append(all, one)
	}
	return all, err
}

// Of counts the sessions that got an item, and those that began after its approval and did not.
func (all Arrivals) Of(name Name, approved time.Time) (a Arrival) {
	for _, s := range all {
		if s.names[name] {
			a.Arrived++
		}
		if s.names[name] || !s.began.Before(approved.Truncate(time.Second)) {
			a.Sessions++
		}
	}
	return a
}
