// Package approval keeps the ledger, which is the only record of what a person decided.
//
// A [Store] appends entries and keeps each version's text by digest. A [Ledger]
// is the pure fold of those entries. [Verified] is the only form in which text
// leaves here for an agent or the guard.
package approval

import (
	"cmp"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// Format is the version of the ledger's lines.
const Format = 1

// An Entry is one line of the ledger.
type Entry struct {
	Format int         `json:"v"`
	Time   time.Time   `json:"time"`
	Act    Act         `json:"act"`
	Kind   item.Kind   `json:"kind"`
	Item   item.ID     `json:"item"`
	Digest item.Digest `json:"digest"`
	Actor  Actor       `json:"actor"`

	Base         item.Digest `json:"base,omitempty"` // the version in force at the time
	Reason       string      `json:"reason,omitempty"`
	Evidence     []string    `json:"evidence,omitempty"`
	Place        string      `json:"place,omitempty"` // the folder that an agent is for
	StatementRef string      `json:"seal,omitempty"`  // the signed team decision that this one carries out
}

// Act is what an entry does to a version.
type Act string

// The acts. Approve, Revert, Reject, Retire and Erase are decisions, and count only from a person.
const (
	Draft    Act = "draft"
	Propose  Act = "propose"
	Withdraw Act = "withdraw"
	Expire   Act = "expire"
	Approve  Act = "approve"
	Revert   Act = "revert"
	Reject   Act = "reject"
	Retire   Act = "retire"
	Erase    Act = "erase"
)

// Decides reports whether only a person may do it.
func (a Act) Decides() bool { return a.Enacts() || a == Reject || a == Retire || a == Erase }

// Enacts reports whether it puts a version in force.
func (a Act) Enacts() bool { return a == Approve || a == Revert }

// In names the act in l.
func (a Act) In(l lang.Language) string {
	return l.Term("act", string(a))
}

// An Actor is who did something, and through what.
type Actor struct {
	Type    ActorType      `json:"type"`
	Name    string         `json:"name"`
	Channel Channel        `json:"channel"`
	Session home.SessionID `json:"session,omitempty"`
}

// ActorType tells a person from all else.
type ActorType string

// The types of actor. Whatever is not known to be a person is an agent.
const (
	Person ActorType = "person"
	Agent  ActorType = "agent"
)

// Channel is the way by which an act reached ringi.
type Channel string

// The channels through which a person decides.
const (
	Terminal     Channel = "terminal"
	SlashCommand Channel = "slash-command"
	Question     Channel = "question"
	Web          Channel = "web"
	Signature    Channel = "signature"
)

// The channels that can only propose, or keep house.
const (
	CommandLine Channel = "cli"
	MCP         Channel = "mcp"
	File        Channel = "file"
	Upkeep      Channel = "upkeep"
)

// PersonAt is the owner of the home, acting through a channel that has proved them present.
func PersonAt(h home.Home, channel Channel, session home.SessionID) Actor {
	config, _ := h.Config() // a faulty setting must not stop a decision
	return Actor{Type: Person, Name: cmp.Or(config.Name, "user"), Channel: channel, Session: session}
}

// Ringi is ringi itself, as the actor of what it notices or lets expire.
func Ringi(channel Channel) Actor { return Actor{Type: Agent, Name: "ringi", Channel: channel} }

// CanDecide reports whether the actor is a person, on a channel that an agent cannot use.
func (a Actor) CanDecide() bool {
	switch a.Channel {
	case Terminal, SlashCommand, Question, Web, Signature:
		return a.Type == Person
	default:
		return false
	}
}

// In describes the actor in l.
func (a Actor) In(l lang.Language) string {
	switch {
	case a.Channel == File:
		return l.Translate("a file in the project (author unknown)")
	case a.Type == Person:
		return l.Sprintf("%q (person, %s)", a.Name, a.Channel)
	}
	return l.Sprintf("%q (agent, %s)", a.Name, a.Channel)
}
