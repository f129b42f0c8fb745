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

// An Account says of one item or finding whether a context got it, and why.
type Account struct {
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

// FindSession is the session whose id starts with prefix, or with none the last that was served in p.
// It is false if there is no such session.
func FindSession(h home.Home, p project.Project, prefix string) (session.Session, bool, error) {
	sessions, err := session.All(h)
	var found session.Session
	var latest time.Time
	for _, s := range sessions {
		if !strings.HasPrefix(string(s.ID), prefix) {
			continue
		}
		for _, context := range contextsOf(s) {
			modified, exists := receiptsFile.For(context).Modified(s)
			if exists && modified.After(latest) && (prefix != "" || readReceipts(s, context).start.Card.Version == string(p.Key)) {
				found, latest = s, modified
			}
		}
	}
	return found, !latest.IsZero(), err
}

// contextsOf lists a session's contexts, the main one first.
func contextsOf(s session.Session) []string {
	contexts := receiptsFile.Keys(s)
	if at := slices.Index(contexts, MainContext); at > 0 {
		contexts = slices.Insert(slices.Delete(contexts, at, at+1), 0, MainContext)
	}
	return contexts
}

func readReceipts(s session.Session, context string) receipts {
	return parseReceipts(receiptsFile.For(context).Read(s))
}

// Explain accounts for what each context of a session was sent, and for all else that the main conversation was not.
// The reader is p, unless the session remembers another checkout.
func Explain(h home.Home, p project.Project, s session.Session, l lang.Language) ([]Account, error) {
	accounts := []Account{}
	for _, context := range contextsOf(s) {
		told := readReceipts(s, context)
		for _, r := range told.last {
			accounts = append(accounts, Account{
				Session: s.ID, Context: context, Agent: told.start.Card.ID, Name: r.Card.Name, Kind: r.Card.Kind, Version: r.Card.Version,
				Delivered: r.Outcome.delivers(), Outcome: r.Outcome, Reason: r.reason().In(l), Time: time.Unix(r.Unix, 0).In(h.Now().Location()),
			})
		}
	}
	told := readReceipts(s, MainContext)
	if root := told.start.Detail; root != "" && root != p.Root && safefile.Exists(root) {
		if there, err := project.Find(h, root); err == nil {
			p = there
		}
	}
	err := eachWithheld(h, p, told, func(c card, why lang.Message) {
		accounts = append(accounts, Account{
			Session: s.ID, Context: MainContext, Name: c.Name, Kind: c.Kind, Version: c.Version, Outcome: Withheld, Reason: why.In(l),
		})
	})
	return accounts, err
}

func eachWithheld(h home.Home, p project.Project, told receipts, visit func(card, lang.Message)) error {
	lib := openLibrary(h, p)
	defer lib.close()
	for _, key := range p.Keys() {
		ledger, err := approval.Open(h, key).Load()
		if err != nil {
			return err
		}
		for _, r := range ledger.Records() {
			c := card{Name: Name{string(r.ID), key == project.Personal}, Kind: r.Kind}
			last := told.of(c.Name)
			if found := consult(lib, func() parcel { found, _ := lib.current(c); return found }); found.ID != "" && last.Card.Version != found.Version {
				visit(found.card, found.awaits(last))
			}
			if v := cmp.Or(r.Pending(), r.InForce(), r.Latest()); v != nil && v != r.InForce() && last.Card.Version != v.Digest.Short() {
				c.Version = v.Digest.Short()
				visit(c, unapproved(v.State))
			}
		}
	}
	book, err := findings.Load(h, p)
	checkout := evidence.In(p)
	for _, f := range book.All() {
		c := parcelOfFinding(f)
		switch standing, last := book.Standing(f, checkout), told.of(c.Name); {
		case standing.State != findings.Live && last.Outcome != Recalled:
			visit(c.card, standing.Reason)
		case last.Outcome == "":
			visit(c.card, c.awaits(last))
		}
	}
	return cmp.Or(err, lib.problem())
}
