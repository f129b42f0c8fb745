package query

import (
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
)

// A dialect says how strings and comments are written.
type dialect uint8

const (
	standardSQL dialect = iota
	mySQL               // a backslash escapes in a string, and # starts a comment
)

// Every string is one token, and so is every quoted name.
const (
	stringToken = "'"
	nameToken   = `"`
)

// dropped are the things whose DROP loses data or access. An index, a plain view or a function can be made again.
const dropped = "database schema table materialized user role keyspace tablespace owned measurement series namespace catalog"

// sql reads SQL and its kin: CQL, InfluxQL and Cypher.
func (found *statements) sql(source string, d dialect) {
	var tokens []string
	start := 0
	for rest := source; ; {
		var token string
		token, rest = d.next(rest)
		if token != ";" && token != "" {
			if len(tokens) == 0 {
				start = len(source) - len(rest) - len(token)
			}
			tokens = append(tokens, token)
			continue
		}
		if loss := lossOf(tokens); loss != "" {
			statement, _, _ := strings.Cut(strings.TrimSuffix(source[start:len(source)-len(rest)], ";"), "'") // a string may hold a secret
			found.add(loss, statement)
		}
		if tokens = tokens[:0]; token == "" {
			return
		}
	}
}

// next returns the first token that is not a comment, or "" at the end. A client's own command ends a statement, as ; does.
func (d dialect) next(s string) (token, rest string) {
	for {
		line := strings.TrimLeft(s, " \t\r\n")
		startsLine := strings.Contains(s[:len(s)-len(line)], "\n")
		switch s = line; {
		case s == "":
			return "", ""
		case strings.HasPrefix(s, "--"), s[0] == '#' && d == mySQL:
			s = fromLineEnd(s)
		case strings.HasPrefix(s, "/*!"): // MySQL runs what such a comment holds
			s = strings.TrimLeft(s[3:], scan.Digits)
		case strings.HasPrefix(s, "/*"):
			_, s, _ = strings.Cut(s[2:], "*/")
		case s[0] == '\\', s[0] == '.' && startsLine:
			return ";", fromLineEnd(s)
		case s[0] == '\'':
			return stringToken, afterQuoted(s, d == mySQL)
		case s[0] == '"', s[0] == '`':
			return nameToken, afterQuoted(s, d == mySQL)
		case strings.HasPrefix(s, "$$"): // the body of a function or of DO is read as statements
			return ";", s[2:]
		default:
			return word(s, startsLine)
		}
	}
}

func word(s string, startsLine bool) (token, rest string) {
	end := 0
	for end < len(s) && (scan.IsAlphanumeric(s[end]) || s[end] == '_' || s[end] >= 0x80) {
		end++
	}
	if end = min(max(end, 1), len(s)); startsLine && strings.EqualFold(s[:end], "go") && (end == len(s) || s[end] == '\n' || s[end] == '\r') {
		return ";", s[end:]
	}
	return strings.Map(lowerASCII, s[:end]), s[end:]
}

// lowerASCII never makes a word longer, as the lower case of some other letters would.
func lowerASCII(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r >= 0x80:
		return '_'
	}
	return r
}

func fromLineEnd(s string) string {
	if end := strings.IndexByte(s, '\n'); end >= 0 {
		return s[end:]
	}
	return ""
}

func afterQuoted(s string, escapes bool) string {
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == s[0]:
			return s[i+1:]
		case s[i] == '\\' && escapes:
			i++
		}
	}
	return ""
}

// lossOf judges one statement. The verb need not come first: it may follow BEGIN, IF or WITH, and T-SQL needs no semicolon.
func lossOf(tokens []string) rule.Loss {
	if len(tokens) < 2 || onlyDescribes(tokens) {
		return ""
	}
	const mostChanges = 64 // each looks at the rest of the statement, so this keeps the time linear
	changes := 0
	for i, token := range tokens[:len(tokens)-1] {
		v := verb{statement: tokens, name: token, rest: tokens[i+1:]}
		if i > 0 {
			v.before = tokens[i-1]
		}
		switch {
		case v.drops():
			return rule.Drop
		case token == "truncate" && (scan.InList("table partition", v.rest[0]) || v.starts() && v.rest[0] != "("):
			return rule.Truncate
		case (token == "delete" || token == "update") && tokens[0] != "merge" && changes < mostChanges:
			if loss := v.lossOfRows(); loss != "" {
				return loss
			}
			changes++
		}
	}
	return ""
}

// A verb is a token that may say what its statement does.
type verb struct {
	statement    []string
	before, name string
	rest         []string // never empty
}

func (v verb) starts() bool { return v.before == "" || scan.InList(") begin then analyze", v.before) }

func (v verb) drops() bool {
	switch v.name {
	case "drop":
		return scan.InList(dropped, v.rest[0]) || v.statement[0] == "alter" && dropsColumn(v.rest) ||
			scan.InList("type domain extension", v.rest[0]) && v.rest[len(v.rest)-1] == "cascade" // it takes the columns of that type along
	case "remove":
		return v.before == "" && scan.InList(dropped, v.rest[0])
	case "replace":
		return v.before == "or" && scan.InList("table database schema", v.rest[0])
	}
	return false
}

// lossOfRows judges a DELETE or an UPDATE.
func (v verb) lossOfRows() rule.Loss {
	switch {
	case v.name == "update":
		if (v.starts() || v.before == "(") && slices.Contains(v.rest, "set") && isUnconditional(v.rest) {
			return rule.UpdateAll
		}
	case v.statement[0] == "match": // Cypher has its conditions before the verb
		if !slices.Contains(v.statement, "{") && isUnconditional(v.statement) {
			return rule.DeleteAll
		}
	case (v.starts() || v.rest[0] == "from" || v.statement[0] == "alter" && v.rest[0] == "where") && isUnconditional(v.rest):
		return rule.DeleteAll
	}
	return ""
}

// onlyDescribes reports whether a statement names a verb without carrying it out.
func onlyDescribes(tokens []string) bool {
	switch tokens[0] {
	case "grant", "revoke", "show", "comment", "help", "describe":
		return true
	case "explain":
		return !slices.Contains(tokens, "analyze")
	case "create":
		return slices.ContainsFunc(tokens[:min(4, len(tokens))], func(t string) bool { return scan.InList("trigger function procedure policy rule", t) })
	}
	return false
}

func dropsColumn(rest []string) bool {
	return !scan.InList("constraint index key primary foreign check default not identity expression trigger unique", rest[0])
}

// isUnconditional reports whether a statement has no condition of its own, or one that always holds.
func isUnconditional(tokens []string) bool {
	depth := 0
	for i, token := range tokens {
		switch token {
		case "(":
			depth++
		case ")":
			if depth--; depth < 0 {
				return true
			}
		case "where":
			if depth == 0 {
				return alwaysHolds(tokens[i+1:])
			}
		case "limit", "top", "join":
			if depth == 0 {
				return false
			}
		}
	}
	return true
}

func alwaysHolds(condition []string) bool {
	if end := slices.IndexFunc(condition, func(t string) bool { return t == "returning" || t == "detach" }); end >= 0 {
		condition = condition[:end]
	}
	return len(condition) <= 5 && scan.InList("true 1 1=1 0=0 1>0 (1=1) (true)", strings.Join(condition, ""))
}
