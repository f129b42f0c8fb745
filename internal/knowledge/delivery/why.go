package delivery

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
)

// An Account says of one item or finding whether a context got it, and why.
type Account struct {
	Session home.SessionID `json:"session"`
	Context string         `json:"context"`         // "main", or a subagent's id
	Agent   string         `json:"agent,omitempty"` // the type of a subagent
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
func FindSession(h home.Home, p project.Project, prefix string) (home.Session, bool, error) {
	sessions, err := h.Sessions()
	var found home.Session
	var latest time.Time
	for _, s := range sessions {
		if !strings.HasPrefix(string(s.ID), prefix) {
			continue
		}
		for _, context := range contextsOf(s) {
			info, statErr := os.Stat(s.Path(receiptsFile + context))
			if statErr == nil && info.ModTime().After(latest) && (prefix != "" || readReceipts(s, context).start.version == string(p.Key)) {
				found, latest = s, info.ModTime()
			}
		}
	}
	return found, !latest.IsZero(), err
}

// contextsOf lists a session's contexts, the main one first.
func contextsOf(s home.Session) []string {
	entries, _ := os.ReadDir(s.Dir) // no folder is no context
	var contexts []string
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), receiptsFile); ok && filepath.Ext(name) != ".lock" {
			if name == MainContext {
				contexts = slices.Insert(contexts, 0, name)
			} else {
				contexts = append(contexts, name)
			}
		}
	}
	return contexts
}

func readReceipts(s home.Session, context string) receipts {
	data, _ := s.Read(receiptsFile + context) // as if nothing had been sent
	return parseReceipts(string(data))
}

// Explain accounts for what each context of a session was sent, and for all else that the main conversation was not.
// The reader is p, unless the session remembers another checkout.
func Explain(h home.Home, p project.Project, s home.Session, l lang.Language) ([]Account, error) {
	accounts := []Account{}
	for _, context := range contextsOf(s) {
		told := readReceipts(s, context)
		for _, r := range told.last {
			accounts = append(accounts, Account{
				Session: s.ID, Context: context, Agent: told.start.ID, Name: r.Name, Kind: r.kind, Version: r.version,
				Delivered: r.outcome.delivers(), Outcome: r.outcome, Reason: r.reason().In(l), Time: time.Unix(r.at, 0).In(h.Now().Location()),
			})
		}
	}
	told := readReceipts(s, MainContext)
	if root := told.start.detail; root != "" && root != p.Root && safefile.Exists(root) {
		if there, err := project.Find(h, root); err == nil {
			p = there
		}
	}
	err := eachWithheld(h, p, told, func(c card, why lang.Message) {
		accounts = append(accounts, Account{
			Session: s.ID, Context: MainContext, Name: c.Name, Kind: c.kind, Version: c.version, Outcome: Withheld, Reason: why.In(l),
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
			c := card{Name: Name{string(r.ID), key == project.Personal}, kind: r.Kind}
			last := told.of(c.Name)
			if found := consult(lib, func() parcel { found, _ := lib.current(c); return found }); found.ID != "" && last.version != found.version {
				visit(found.card, found.awaits(last))
			}
			if v := cmp.Or(r.Pending(), r.InForce(), r.Latest()); v != nil && v != r.InForce() && last.version != v.Digest.Short() {
				c.version = v.Digest.Short()
				visit(c, unapproved(v.State))
			}
		}
	}
	book, err := findings.Load(h, p)
	checkout := evidence.In(p)
	for _, f := range book.All() {
		c := parcelOfFinding(f)
		switch standing, last := book.Standing(f, checkout), told.of(c.Name); {
		case standing.State != findings.Live && last.outcome != Recalled:
			visit(c.card, standing.Reason)
		case last.outcome == "":
			visit(c.card, c.awaits(last))
		}
	}
	return cmp.Or(err, lib.problem())
}
