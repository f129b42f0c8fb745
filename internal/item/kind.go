package item

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// Kind is the sort of an item. Its name is stored in ledgers and in signed statements.
type Kind string

// The kinds. Each has one row in the table below.
const (
	Rule       Kind = "rule"
	Memory     Kind = "memory"
	Skill      Kind = "skill"
	Agent      Kind = "agent"
	Preference Kind = "preference"
	Pattern    Kind = "pattern"
	Exception  Kind = "exception"
)

// kinds is the one table of kinds, in the order in which lists show them.
// Other packages ask [Kind.Traits], and keep no list of kinds of their own.
var kinds = []Traits{
	{
		kind: Rule, keys: ruleKeys, Folder: "rules", Proposable: true, Enforced: true,
		Delivery: AsRequirement, ExportLabel: "Rule", Signing: MayBeSigned,
	},
	{
		kind: Memory, keys: knowledgeKeys, Folder: "memories", Proposable: true,
		Delivery: AsFact, ExportLabel: "Fact", Signing: MayBeSigned,
	},
	{
		kind: Skill, keys: skillKeys, required: []string{"name", "description"}, Proposable: true,
		Delivery: ByHost, Signing: MayBeSigned,
	},
	{
		kind: Agent, keys: agentKeys, required: []string{"name", "description", "tools"},
		Delivery: ByHost, Signing: Personal,
	},
	{
		kind: Preference, keys: preferenceKeys,
		Delivery: AsPreference, Signing: Personal,
	},
	{
		kind: Pattern, keys: knowledgeKeys, Folder: "patterns",
		Delivery: AsFact, ExportLabel: "Fact", Signing: MustBeSigned,
	},
	{
		kind: Exception, keys: exceptionKeys, required: []string{"rule", "file"}, Folder: "exceptions", Enforced: true,
		Delivery: NotDelivered, Signing: MayBeSigned,
	},
}

// Traits are what sets one kind of item apart from the others.
type Traits struct {
	kind     Kind
	keys     func(*reader, *Item) []field // the keys of its front matter, each with its check
	required []string                     // the keys that it must have

	// Folder is where a project keeps the approved files, under .ringi/.
	// It is "" if the host decides where they go, or if they are kept in ringi's home alone.
	Folder string
	// Proposable means that anyone may write one and propose it. ringi composes the other kinds itself.
	Proposable bool
	// Enforced means that the guard applies it: a rule's constraints, or an exception to them.
	Enforced bool
	// ExportLabel starts its heading in an export. It is "" if the kind is not exported.
	ExportLabel string

	Delivery Delivery
	Signing  Signing
}

// Delivery is how an approved item reaches an agent.
type Delivery uint8

// The ways of delivery, from the most binding to the least.
const (
	AsRequirement Delivery = iota + 1 // always, or where its scope applies
	AsPreference                      // likewise, as the user's own wish
	AsFact                            // when a search finds it, or where its scope applies
	ByHost                            // the host loads its file
	NotDelivered                      // only the guard reads it
)

// Signing is the part that a team has in deciding on an item.
type Signing uint8

// The parts that a team may have.
const (
	Personal     Signing = iota // none: the item is one person's own
	MayBeSigned                 // a person decides, for the team too if they are an owner or admin
	MustBeSigned                // only a team's owner or admin decides
)

// Traits is the kind's row. An unknown kind has the zero row, and [Parse] refuses it.
func (k Kind) Traits() Traits {
	for _, row := range kinds {
		if row.kind == k {
			return row
		}
	}
	return Traits{}
}

// Known reports whether the kind has a row.
func (k Kind) Known() bool { return k.Traits().kind != "" }

// Signable reports whether a team can decide on items of the kind.
func (k Kind) Signable() bool { return k.Traits().Signing != Personal }

// LoadedByHost reports whether the host reads the item's file itself.
func (k Kind) LoadedByHost() bool { return k.Traits().Delivery == ByHost }

// In names the kind in l.
func (k Kind) In(l lang.Language) string { return l.Term("kind", string(k)) }

// Kinds lists every kind.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for i, row := range kinds {
		all[i] = row.kind
	}
	return all
}

// ProposableKinds lists the kinds that anyone may write and propose.
func ProposableKinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(k Kind) bool { return !k.Traits().Proposable })
}

// KindNames spells kinds as a user types them.
func KindNames(kinds []Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return names
}

// ParseKind reads the name of a kind, in any letter case.
func ParseKind(name string) (Kind, bool) {
	kind := Kind(strings.ToLower(name))
	return kind, kind.Known()
}

// ParseProposableKind reads the name of one of the [ProposableKinds].
func ParseProposableKind(name string) (Kind, error) {
	if kind, _ := ParseKind(name); kind.Traits().Proposable {
		return kind, nil
	}
	names := KindNames(ProposableKinds())
	last := len(names) - 1
	return "", lang.Errorf("%q is not %s or %s", name, strings.Join(names[:last], ", "), names[last]).
		WithHint("a preference is taught, and an agent is offered")
}
