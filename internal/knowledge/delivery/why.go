package delivery

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
)

// An Explanation says whether a context got an item or a finding, and why.
type Explanation struct {
	Session session.ID `json:"session"`
	Context string     `json:"context"`         // "main", or a subagent's id
	Agent   string     `json:"agent,omitempty"` // the type of a subagent
	Name
	Kind      item.Kind `json:"kind"`
	Version   string    `json:"version,omitempty"`
	Delivered bool      `json:"delivered"`
	Outcome   Outcome   `json:"outcome"`
	Reason    string    `json:"reason"`
	Time      time.Time `json:"time,omitzero"`
}

// FindSession finds the session whose id starts with prefix. With no prefix, it finds the last session that had a delivery
// in p. It is false if there is no such session.
func FindSession(h home.Home, p project.Project, prefix string) (session.Session, bool, error) {
	sessions, err := session.All(h)
	var found session.Session
	var latest time.Time
	for _, s := range sessions {
		if !strings.HasPrefix(string(s.ID), prefix) {
			continue
		}
		for _, context := range contextsOf(s) {
			modified, exists := deliveryLog.For(context).Modified(s)
			if exists && modified.After(latest) && (prefix != "" || readContextLog(s, context).start.Header.Version == string(p.Key)) {
				found, latest = s, modified
			}
		}
	}
	return found, !latest.IsZero(), err
}

// contextsOf lists a session's contexts, the main one first.
func contextsOf(s session.Session) []string {
	contexts := deliveryLog.Keys(s)
	if at := slices.Index(contexts, MainContext); at > 0 {
		contexts = slices.Insert(slices.Delete(contexts, at, at+1), 0, MainContext)
	}
	return contexts
}

func readContextLog(s session.Session, context string) contextLog {
	return newContextLog(deliveryLog.For(context).Read(s))
}

// Explain lists what each context of a session was sent, and why the main conversation was not sent the rest. It uses the
// checkout that the session logged, or else p.
func Explain(h home.Home, p project.Project, s session.Session, l lang.Language) ([]Explanation, error) {
	explanations := []Explanation{}
	for _, context := range contextsOf(s) {
		log := readContextLog(s, context)
		for _, r := range log.last {
			explanations = append(explanations, Explanation{
				Session: s.ID, Context: context, Agent: log.start.Header.ID, Name: r.Header.Name, Kind: r.Header.Kind, Version: r.Header.Version,
				Delivered: r.Outcome.delivers(), Outcome: r.Outcome, Reason: r.reason().In(l), Time: time.Unix(r.Unix, 0).In(h.Now().Location()),
			})
		}
	}
	log := readContextLog(s, MainContext)
	if root := log.start.Detail; root != "" && root != p.Root && safefile.Exists(root) {
		if there, err := project.Find(h, root); err == nil {
			p = there
		}
	}
	err := eachWithheld(h, p, log, func(c header, why lang.Message) {
		explanations = append(explanations, Explanation{
			Session: s.ID, Context: MainContext, Name: c.Name, Kind: c.Kind, Version: c.Version, Outcome: Withheld, Reason: why.In(l),
		})
	})
	return explanations, err
}

func eachWithheld(h home.Home, p project.Project, log contextLog, visit func(header, lang.Message)) error {
	indexes := openIndexes(h, p)
	defer indexes.close()
	fits := readWithRepair(indexes, indexes.generalSize) <= wholeLimit
	ifNotSent := func(c header) {
		found := readWithRepair(indexes, func() document { found, _ := indexes.current(c); return found })
		if found.ID != "" && log.of(c.Name).Header.Version != found.Version {
			visit(found.header, found.reasonNotSent(log, fits))
		}
	}
	for _, key := range p.Keys() {
		ledger, err := approval.Open(h, key).Load()
		if err != nil {
			return err
		}
		for _, r := range ledger.Records() {
			c := header{Name: Name{string(r.ID), key == project.Personal}, Kind: r.Kind}
			ifNotSent(c)
			if v := cmp.Or(r.Pending(), r.InForce(), r.Latest()); v != nil && v != r.InForce() && log.of(c.Name).Header.Version != v.Digest.Short() {
				c.Version = v.Digest.Short()
				visit(c, unapproved(v.State))
			}
		}
	}
	if err := eachInherited(h, p, ifNotSent); err != nil {
		return err
	}
	all, err := findings.Load(h, p)
	checkout := evidence.In(p)
	for _, f := range all.All() {
		c := documentOfFinding(all, f)
		switch status, last := all.Status(f, checkout), log.of(c.Name); {
		case status.State != findings.Live && last.Outcome != Recalled:
			visit(c.header, status.Reason)
		case last.Outcome == "":
			visit(c.header, c.reasonNotSent(log, fits))
		}
	}
	return cmp.Or(err, indexes.problem())
}

// eachInherited visits the items of the revision and of the projects around p, under the names that delivery gives them.
func eachInherited(h home.Home, p project.Project, visit func(header)) error {
	up := map[project.Key]string{}
	for _, outer := range p.WithOuter()[1:] {
		up[outer.Key] = p.WayUpTo(outer)
	}
	for _, key := range p.Inherited() {
		ledger, err := approval.Open(h, key).Load()
		if err != nil {
			return err
		}
		for _, r := range ledger.Records() {
			visit(header{Name: Name{ID: up[key] + string(r.ID)}, Kind: r.Kind})
		}
	}
	return nil
}
