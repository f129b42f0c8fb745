package findings

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/evidence"
)

// State says whether a finding is delivered in a checkout.
type State string

// The states. Only a live finding is delivered.
const (
	Live         State = "live"
	Stale        State = "stale"
	Contradicted State = "contradicted"
	Older        State = "older" // than another live finding on its subject
	Replaced     State = "replaced"
	Withdrawn    State = "withdrawn"
)

// A Status is a finding's state in one checkout, and all the reasons for it.
type Status struct {
	State      State        `json:"state"`
	Reason     lang.Message `json:"-"`
	Restorable bool         `json:"-"`
}

// Status works out the state of one of the set's findings in a checkout.
func (s Set) Status(f Finding, reader evidence.Checkout) Status {
	switch r := s.byID[f.ID]; {
	case s.DroppedByTeam(f.ID):
		return Status{State: Withdrawn, Reason: lang.Msg("withdrawn: its author took it back, or is no longer in your team")}
	case r == nil || r.withdrawn:
		return Status{State: Withdrawn, Reason: lang.Msg("withdrawn"), Restorable: true}
	case r.replacedBy != "":
		return Status{State: Replaced, Reason: lang.Msg("replaced by %s", r.replacedBy), Restorable: true}
	}
	status := Status{State: Live, Reason: lang.Msg("live")}
	withhold := func(state State, why lang.Message) {
		if status.State == Live {
			status = Status{State: state, Reason: why}
		} else {
			status.Reason = lang.Msg("%s; also %s", status.Reason, why)
		}
	}
	if others := s.Contradictions(f.ID); len(others) > 0 {
		withhold(Contradicted, lang.Msg("contradicted: withheld until it or %s is withdrawn", allOf(others)))
	}
	if paths := changedPaths(f, reader); len(paths) > 0 {
		withhold(Stale, lang.Msg("stale: withheld while %s differs here", allOf(paths)))
	}
	if newer := slices.DeleteFunc(s.Newer(f.ID), func(id ID) bool { return s.byID[id].staleIn(reader) }); len(newer) > 0 {
		withhold(Older, lang.Msg("older: withheld while %s stands on the same subject", allOf(newer)))
	}
	return status
}

func (f Finding) staleIn(checkout evidence.Checkout) bool {
	_, changed := checkout.Changed(f.Evidence)
	return changed
}

// changedPaths quotes each cited file that differs in a checkout.
func changedPaths(f Finding, checkout evidence.Checkout) (paths []string) {
	for i := range f.Evidence {
		if path, changed := checkout.Changed(f.Evidence[i : i+1]); changed && !slices.Contains(paths, strconv.Quote(path)) {
			paths = append(paths, strconv.Quote(path))
		}
	}
	return paths
}

func allOf[Name ~string](names []Name) lang.Message {
	if len(names) == 1 {
		return lang.Msg("%s", names[0])
	}
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = string(name)
	}
	return lang.Msg("each of %s", strings.Join(all, ", "))
}
