// Package rule defines the constraints that a rule can have, and the scope in which it applies.
//
// Each kind of constraint has a file of its own, and a row in the table in kind.go.
// The package does not know the syntax of a rule's file: [Parse] reads through the [Value] interface.
package rule

// Action is what happens to a call that a constraint objects to. A greater one wins over a lesser.
type Action uint8

// The actions, weakest first.
const (
	Warn Action = iota + 1
	Ask
	Deny
)

func (a Action) String() string { return [...]string{"pass", "warn", "ask", "deny"}[a] }

// When is a set of things that can happen to a file.
type When uint8

// What can happen to a file.
const (
	Create When = 1 << iota
	Change
	Delete
	Read

	Write = Create | Change | Delete
)

// Check names a checksum that a match must pass.
type Check string

// The checksums.
const (
	Luhn     Check = "luhn"
	MyNumber Check = "my-number"
)

// An Example is a text, path, command or tool name that a constraint must deny or allow.
type Example struct {
	Text   string
	Line   int
	Denied bool
}

// Examples are the examples of one constraint, as they are written.
type Examples struct {
	Deny  []string `json:"deny,omitempty"`
	Allow []string `json:"allow,omitempty"`
}
