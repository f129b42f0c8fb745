package toollist

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A step is one thing that a command line does, as written. Permission rules match
// the source text, so the expanded commands of package shell would not do here.
type step struct {
	text  string
	plain bool // it only runs a program with arguments, so a wildcard may match it
}

// bashSteps lists every command of a line, those inside substitutions too.
func bashSteps(line string) []step {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return []step{{text: line}}
	}
	source := func(node syntax.Node) string { return line[node.Pos().Offset():node.End().Offset()] }
	var steps []step
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			steps = append(steps, callStep(node, source))
		case *syntax.Redirect:
			if writesFile(node) {
				steps = append(steps, step{text: node.Op.String() + " " + source(node.Word)})
			}
		case *syntax.FuncDecl, *syntax.DeclClause, *syntax.LetClause, *syntax.ArithmCmd, *syntax.CoprocClause:
			steps = append(steps, step{text: source(node)})
		}
		return true
	})
	return steps
}

func callStep(call *syntax.CallExpr, source func(syntax.Node) string) step {
	if len(call.Assigns) > 0 {
		return step{text: source(call)} // a variable such as PAGER makes a program run another
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = source(word)
	}
	words = unwrap(words)
	acts := words[0] == "find" && slices.ContainsFunc(words, func(word string) bool {
		word = strings.Trim(word, `"'`)
		return word == "-delete" || strings.HasPrefix(word, "-exec") || strings.HasPrefix(word, "-ok")
	})
	return step{text: strings.Join(words, " "), plain: !acts}
}

// unwrap drops the wrappers that Claude Code ignores when it matches a command, such as timeout and nice.
func unwrap(words []string) []string {
	for {
		skip := 1
		switch words[0] {
		case "timeout":
			skip = 2
		case "nice", "nohup", "xargs":
		default:
			return words
		}
		if len(words) <= skip || strings.HasPrefix(words[1], "-") {
			return words
		}
		words = words[skip:]
	}
}

func writesFile(redirect *syntax.Redirect) bool {
	target := redirect.Word.Lit()
	switch redirect.Op {
	case syntax.RdrIn, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		return false
	case syntax.DplOut:
		return target == "" || strings.Trim(target, "0123456789-") != ""
	default:
		return target != "/dev/null"
	}
}

// powerShellSteps cuts at every separator, quoted or not, and no wildcard matches a part that could hold another command.
func powerShellSteps(line string) []step {
	var steps []step
	line = strings.NewReplacer("&&", ";", "2>&1", "").Replace(line)
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(";|\r\n", r) }) {
		if part = strings.TrimSpace(part); part != "" {
			steps = append(steps, step{text: part, plain: !strings.ContainsAny(part, "({&>`")})
		}
	}
	return steps
}
