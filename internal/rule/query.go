package rule

import "ringi/internal/base/lang"

// A Loss is a way in which one statement to a database loses data wholesale.
type Loss string

// The losses.
const (
	Drop      Loss = "drop"
	Truncate  Loss = "truncate"
	Flush     Loss = "flush"
	DeleteAll Loss = "delete-all"
	UpdateAll Loss = "update-all"
)

// Does says what a statement of that loss does.
func (l Loss) Does() lang.Message {
	switch l {
	case Drop:
		return lang.Msg("drop a database, a table, a column or a user")
	case Truncate:
		return lang.Msg("empty a table")
	case Flush:
		return lang.Msg("flush all keys")
	case DeleteAll:
		return lang.Msg("delete with no condition")
	default:
		return lang.Msg("update with no condition")
	}
}

// queryKind forbids some statements to a database, through any client or tool.
var queryKind = definition{
	name:    "query",
	section: Forbid,
	keys: []key{{name: "query", subject: true, read: func(c *Constraint, v Value) {
		for _, name := range v.List() {
			c.Query = append(c.Query, oneOf(name, Drop, Truncate, Flush, DeleteAll, UpdateAll))
		}
	}}},
	defaults: Constraint{Action: Deny},
	patterns: func(Constraint) Patterns { return Patterns{} },

	on:    OnTool | OnCommands,
	index: func(Constraint, Scope) Index { return Index{} },
	match: Matcher.MatchQuery,

	describe: func(c Constraint) []Clause {
		return []Clause{{Words: lang.Msg("telling a database to %s", eitherOf(c.Query, Loss.Does))}}
	},
	example: commandKind.example,
}
