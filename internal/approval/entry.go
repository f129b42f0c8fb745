// Package approval keeps the ledger, which is the only record of what a person decided.
//
// A [Store] appends entries to the ledger's file, and keeps each version's text under its digest.
// A [Ledger] is the state that results from applying those entries in order. Text reaches an agent
// or the guard only as a [Verified].
package approval

import (
	"cmp"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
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
	StatementRef string      `json:"seal,omitempty"`  // the team's signed statement that this entry comes from
}

// Act is what an entry does to a version.
type Act string

// The acts. Approve, Revert, Reject, Retire and Erase are decisions, which only a person can make.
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

// Decides reports whether the act is a decision, which only a person can make.
func (a Act) Decides() bool { return a.Enacts() || a == Reject || a == Retire || a == Erase }

// Enacts reports whether the act puts a version in force.
func (a Act) Enacts() bool { return a == Approve || a == Revert }

// In names the act in l.
func (a Act) In(l lang.Language) string {
	return l.Term("act", string(a))
}

// An Actor says who did something, and through which channel.
type Actor struct {
	Type    ActorType  `json:"type"`
	Name    string     `json:"name"`
	Channel Channel    `json:"channel"`
	Session session.ID `json:"session,omitempty"`
}

// ActorType says whether an actor is a person or an agent.
type ActorType string

// The types of actor. Any actor that is not proved to be a person counts as an agent.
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

// Environment is the channel of whoever named a revision in RINGI_RULES_FROM. It counts only under that revision's key.
const Environment Channel = "environment"

// The channels that cannot decide. They propose, withdraw and expire.
const (
	CommandLine Channel = "cli"
	MCP         Channel = "mcp"
	File        Channel = "file"
	Upkeep      Channel = "upkeep"
)

// PersonAt returns the owner of the home as an actor. The caller must have proved that the person is present.
func PersonAt(h home.Home, channel Channel, session session.ID) Actor {
	config, _ := h.Config() // a broken config file must not prevent a decision
	return Actor{Type: Person, Name: cmp.Or(config.Name, "user"), Channel: channel, Session: session}
}

// Ringi returns ringi itself as an actor, for entries such as an expiry or the proposal of a changed file.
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
