// Package team works out what a team has decided, from signed statements that travel in git.
//
// A [Statement] is one act of one member, in a file of its own that is named after its
// content, so branches merge without conflict. A [History] is the pure fold of the
// statements whose signatures are good. A [Store] keeps which teams a person trusts, and
// every statement that ever counted on this machine, so that deleting a file undoes nothing.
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

// Format is the version of statements, and of what the home keeps of them.
const Format = 1

// ID is the start of the digest of a statement's text. A team's is that of its founding statement.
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
	Time   time.Time     `json:"time"` // by the signer's clock, so it proves nothing
	Key    sshkey.Public `json:"key"`
	Grant  ID            `json:"grant,omitempty"` // the statement that gave the key its role

	Name    string  `json:"name,omitempty"` // of the team that is founded
	Member  *Member `json:"member,omitempty"`
	Revokes []ID    `json:"revokes,omitempty"` // grants
	Keeps   []ID    `json:"keeps,omitempty"`   // what was signed under them, and still counts

	Kind     item.Kind   `json:"kind,omitempty"`
	Item     item.ID     `json:"item,omitempty"`
	Digest   item.Digest `json:"digest,omitempty"`
	Previous []ID        `json:"previous,omitempty"` // the approvals and retirements of the item before this
	Reason   string      `json:"reason,omitempty"`
	Spent    []string    `json:"spent,omitempty"` // fingerprints of the evidence of what is rejected, or of a verified pattern
	Text     string      `json:"text,omitempty"`  // what is approved

	Pieces []SharedEvidence `json:"pieces,omitempty"`
}

// wellFormed reports whether the statement has what its act needs, and nothing that belongs to another.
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
		return len(s.Pieces) > 0 && !slices.ContainsFunc(s.Pieces, SharedEvidence.malformed)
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

// An Envelope is the exact text of a statement, and a signature that may or may not be good.
type Envelope struct {
	Message   string `json:"message"`
	Signature string `json:"signature"`
}

// Signed is an envelope that has been read.
type Signed struct {
	Statement
	Envelope
	ID ID
}

// Open reads an envelope. It does not verify the signature.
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

// Of is the team that the statement belongs to.
func (s *Signed) Of() ID { return cmp.Or(s.Team, s.ID) }

// StatementRef names the statement in the ledger.
func (s *Signed) StatementRef() string { return string(s.Of() + "/" + s.ID) }

// ParseStatementRef is the team and the statement that a statementRef names.
func ParseStatementRef(statementRef string) (team, statement ID) {
	before, after, _ := strings.Cut(statementRef, "/")
	return ID(before), ID(after)
}

// FileName says what the statement is, for whoever reads a diff.
func (s *Signed) FileName() string {
	const longestHint = 40 // paths are short on Windows
	hint := strings.TrimSuffix(string(s.Item[:min(len(s.Item), longestHint)]), "-")
	return strings.Replace(string(s.Act)+"-"+hint+"-"+string(s.ID), "--", "-", 1) + Extension
}
