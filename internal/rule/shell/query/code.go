package query

import (
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
)

// code reads the method calls of MongoDB's shell, and of the models in a framework's console.
func (found *statements) code(source string) {
	start := 0 // of the statement
	for i := 0; i < len(source); i++ {
		switch rest := source[i:]; {
		case rest[0] == ';' || rest[0] == '\n':
			start = i + 1
		case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
			i = len(source) - len(afterQuoted(rest, true)) - 1
		case strings.HasPrefix(rest, "//") || rest[0] == '#':
			i = len(source) - len(fromLineEnd(rest)) - 1
		case strings.IndexByte(".:>{", rest[0]) >= 0:
			name, arguments := word(strings.TrimLeft(rest[1:], " "), false)
			if rest[0] == '{' && name != "drop" && name != "dropdatabase" { // a command, as in runCommand({drop: "users"})
				continue
			}
			const nearby = 200
			if loss := lossOfCall(source[max(start, i-nearby):i], name, arguments); loss != "" {
				found.add(loss, source[max(start, i-nearby):len(source)-len(arguments)])
			}
		}
	}
}

// lossOfCall judges a method by its name in lower case, what it is called on, and the text that follows it.
func lossOfCall(receiver, name, following string) rule.Loss {
	const enough = 24
	following = strings.Join(strings.Fields(following[:min(len(following), enough)]), "")
	unfiltered := strings.HasPrefix(following, "()") || strings.HasPrefix(following, "({})") || strings.HasPrefix(following, "({},")
	switch name {
	case "drop", "dropdatabase", "dropcollection", "dropifexists", "dropalltables", "drop_table":
		if strings.HasPrefix(following, "(") && (name != "drop" || unfiltered || strings.HasPrefix(following, "({")) || strings.HasPrefix(following, ":") {
			return rule.Drop
		}
	case "truncate":
		if unfiltered {
			return rule.Truncate
		}
	case "deletemany", "remove":
		if unfiltered && !strings.Contains(receiver, "find(") {
			return rule.DeleteAll
		}
	case "updatemany":
		if unfiltered {
			return rule.UpdateAll
		}
	case "delete":
		if strings.HasSuffix(receiver, ".all()") || strings.HasSuffix(receiver, "::query()-") {
			return rule.DeleteAll
		}
	case "delete_all", "destroy_all":
		// Only a model itself has all the rows: its name starts with a capital.
		receiver = strings.TrimSuffix(receiver, ".all")
		if model := strings.TrimSpace(receiver[strings.LastIndexAny(receiver, " .:(")+1:]); model != "" && scan.IsLetter(model[0]) && model[0] < 'a' {
			return rule.DeleteAll
		}
	}
	return ""
}
