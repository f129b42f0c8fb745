package rule

import (
	"iter"

	"ringi/internal/base/lang"
)

// A definition is all that ringi knows about one kind of constraint. Every field must be set.
type definition struct {
	name string

	// How it is read from a rule's file.
	section  Section
	keys     []key      // a subject first; the commonKeys are not listed
	defaults Constraint // the values of keys that are left out
	patterns func(Constraint) Patterns

	// How the guard finds and applies it.
	on    Trigger
	index func(Constraint, Scope) Index
	match func(Matcher)

	// How it is explained, and how its examples are tried.
	describe func(Constraint) []Clause
	example  func(c Constraint, text string) ExampleCall
}

// KindCount is the number of kinds. They are numbered from 1.
const KindCount = len(kinds) - 1

// Kinds yields every kind, in order.
func Kinds() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for k := Kind(1); int(k) <= KindCount && yield(k); k++ {
		}
	}
}

// Validate returns an error unless k is in the table. Call it on a kind that did not come
// from [Parse] or [Kinds]: whatever needs the definition of an unknown kind panics.
func (k Kind) Validate() error {
	if k == 0 || int(k) > KindCount {
		return lang.Errorf("unknown kind of constraint: %d", int(k))
	}
	return nil
}

func (k Kind) definition() *definition {
	if err := k.Validate(); err != nil {
		panic(err)
	}
	return kinds[k]
}

func (k Kind) String() string {
	if k.Validate() != nil {
		return "unknown"
	}
	return kinds[k].name
}

// A Trigger is a set of the parts of a tool call to which constraints are applied.
type Trigger uint8

// The parts of a tool call.
const (
	OnFile     Trigger = 1 << iota // each act on a file; the audit and `ringi check` apply these too
	OnTool                         // the tool's name and its input
	OnCommands                     // the simple commands of a command line
	OnGate                         // a command, or the end of a turn, that a requirement stands before
	OnEdit                         // each write of a tool call, for what only the guard can know
)

// AppliesOn reports whether the kind is applied to any of the parts.
func (k Kind) AppliesOn(parts Trigger) bool { return k.definition().on&parts != 0 }

// Match calls the matcher's method for this kind.
func (k Kind) Match(m Matcher) { k.definition().match(m) }

// An Index is what the snapshot keeps in its tables, so that the guard can rule
// a constraint out without reading it. At most one of Glob, Scope and Commands is set.
type Index struct {
	Glob      string // on a file's path or a tool's name
	When      When   // the acts on the files that Glob matches
	HasUnless bool   // some command may do those acts

	Scope    Scope    // the files whose text matters, for a kind that is applied on files and has no Glob
	Commands []string // command patterns

	Content      string // a regular expression on added text or on arguments
	CommandRegex string // a regular expression on a command

	Gates, Runs []string // of a requirement: the command patterns that it stands before, and the exact commands that meet it
	AtStop      bool
}

// Index says how to find the constraint, which belongs to a rule with that scope.
func (c Constraint) Index(scope Scope) Index { return c.Kind.definition().index(c, scope) }

// Patterns are the patterns of a constraint by their syntax, to be vetted when a rule is proposed.
// Those of absent keys are empty.
type Patterns struct {
	Commands, Regexps, Tools []string
	Places                   []Place

	Runs     []string // exact commands
	Required string   // a regular expression that must match
}

// Patterns lists the constraint's patterns.
func (c Constraint) Patterns() Patterns { return c.Kind.definition().patterns(c) }

// An ExampleCall is the call that an example stands for: a command line, the use of a tool, or an act on a file.
type ExampleCall struct {
	Constraint Constraint   // what to judge the call by
	Hint       lang.Message // what an example of this constraint must look like

	Command string
	Tool    string
	Sent    string // a message to another machine

	Path string
	Act  When
	Text string // of the file afterwards
}

// ExampleCall turns the text of an example into a call.
func (c Constraint) ExampleCall(text string) ExampleCall { return c.Kind.definition().example(c, text) }
