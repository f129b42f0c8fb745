// Package team works out what a team has decided, from signed statements that are committed to git.
//
// A [Statement] is one act of one member. Each has its own file, named after its content, so
// branches merge without conflict. A [History] is the result of all the statements whose signatures
// are valid. A [Store] records which teams a person trusts. It also keeps every statement that has
// ever counted on this machine, so deleting a statement's file does not undo it.
package team

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"ringi/internal/item"
	"ringi/internal/team/sshkey"
)

// Format is the version of the statement format, and of the team files in the home.
const Format = 1

// ID is the start of the digest of a statement's text. A team's ID is that of the statement that founded it.
type ID string

const idLength = 40

// Short is enough of an id for a person to compare.
func (id ID) Short() string { return string(id[:min(len(id), 16)]) }

// Act is what a statement does.
type Act string

// The acts.
const (
	Init    Act = "found"
	Add     Act = "add"
	Remove  Act = "remove"
	Approve Act = "approve"
	Reject  Act = "reject"
	Retire  Act = "retire"
	Share   Act = "share"
)

// A Statement is what a member signs.
type Statement struct {
	Format int           `json:"v"`
	Team   ID            `json:"team,omitempty"`
	Act    Act           `json:"act"`
	Time   time.Time     `json:"time"` // by the signer's clock, so it is not trusted
	Key    sshkey.Public `json:"key"`
	Grant  ID            `json:"grant,omitempty"` // the statement that gave the key its role

	Name    string  `json:"name,omitempty"` // of the new team
	Member  *Member `json:"member,omitempty"`
	Revokes []ID    `json:"revokes,omitempty"` // the grants that this statement ends
	Keeps   []ID    `json:"keeps,omitempty"`   // the statements signed under those grants that still count

	Kind     item.Kind   `json:"kind,omitempty"`
	Item     item.ID     `json:"item,omitempty"`
	Digest   item.Digest `json:"digest,omitempty"`
	Previous []ID        `json:"previous,omitempty"` // the item's earlier approvals and retirements
	Reason   string      `json:"reason,omitempty"`
	Evidence []string    `json:"spent,omitempty"` // fingerprints, for a rejection or an approved pattern
	Text     string      `json:"text,omitempty"`  // the approved text

	Shared []SharedEvidence `json:"pieces,omitempty"`
}

// wellFormed reports whether the statement has the fields that its act needs, and none that belong to another act.
func (s Statement) wellFormed() bool {
	founds, decides := s.Act == Init, s.Act == Approve || s.Act == Reject || s.Act == Retire
	if !s.Key.Valid() || s.Format != Format || founds != (s.Team == "") || founds != (s.Grant == "") || decides != (s.Item != "") ||
		(s.Member != nil) != (s.Act == Init || s.Act == Add) || len(s.Revokes) > 0 && s.Act != Add && s.Act != Remove {
		return false
	}
	switch s.Act {
	case Init:
		return s.Member.valid() && s.Member.Key == s.Key && s.Member.Role == Owner && CheckName(s.Name) == nil
	case Add:
		return s.Member.valid()
	case Remove:
		return len(s.Revokes) > 0
	case Approve, Reject, Retire:
		id, err := item.ParseID(string(s.Item))
		return err == nil && id == s.Item && s.Kind.Signable() && s.Digest.Valid() && (s.Act != Approve || item.DigestOf(s.Text) == s.Digest)
	case Share:
		return len(s.Shared) > 0 && !slices.ContainsFunc(s.Shared, SharedEvidence.malformed)
	}
	return false
}

func (s Statement) encode() (string, error) {
	var message strings.Builder
	encoder := json.NewEncoder(&message)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(s)
	return message.String(), err
}

// An Envelope is the exact text of a statement, with a signature that has not necessarily been verified.
type Envelope struct {
	Message   string `json:"message"`
	Signature string `json:"signature"`
}

// Signed is an envelope together with its parsed statement.
type Signed struct {
	Statement
	Envelope
	ID ID
}

// Open parses an envelope. It does not verify the signature.
func (e Envelope) Open() (*Signed, Problem) {
	s := &Signed{Envelope: e, ID: ID(item.DigestOf(e.Message)[:idLength])}
	err := json.Unmarshal([]byte(e.Message), &s.Statement)
	switch {
	case s.Format > Format:
		return nil, TooNew
	case err != nil || !s.wellFormed():
		return nil, Altered
	}
	return s, ""
}

// Of returns the ID of the team that the statement belongs to.
func (s *Signed) Of() ID { return cmp.Or(s.Team, s.ID) }

// StatementRef is how a ledger entry refers to the statement: TEAM/STATEMENT.
func (s *Signed) StatementRef() string { return string(s.Of() + "/" + s.ID) }

// ParseStatementRef splits the result of [Signed.StatementRef].
func ParseStatementRef(statementRef string) (team, statement ID) {
	before, after, _ := strings.Cut(statementRef, "/")
	return ID(before), ID(after)
}

// FileName is the name of the statement's file. It includes the act and the item, to help whoever reads a diff.
func (s *Signed) FileName() string {
	const maxIDLength = 40 // paths are short on Windows
	id := strings.TrimSuffix(string(s.Item[:min(len(s.Item), maxIDLength)]), "-")
	return strings.Replace(string(s.Act)+"-"+id+"-"+string(s.ID), "--", "-", 1) + Extension
}
