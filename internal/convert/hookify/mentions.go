package hookify

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// Hookify searches a whole command line, so its rule against `git push -f` also stops a commit message that
// mentions it. If a pattern is clearly about a program, the imported rule allows such mentions.

// programs are those that rules are commonly about. Any other word may be a subcommand, or SQL.
const programs = "rm git sudo chmod chown dd mkfs curl wget npm npx yarn pnpm pip docker kubectl terraform"

// commandStart matches the text that comes just before a command in a command line.
const commandStart = `(?:^|[;&|(]|\b(?:sudo|then|do|else|xargs)\s)\s*`

// textOnlyCommands lists the commands whose arguments are only text, except those that the pattern itself may be about.
func textOnlyCommands(expr string) []string {
	mentions := []string{"echo|printf|grep|rg", "gh pr|issue"}
	if onlyAbout(strings.ToLower(expr), "push", "reset", "clean", "checkout", "rebase", "branch") {
		mentions = append(mentions, "git commit")
	}
	return mentions
}

// onlyAbout reports whether each "git" in a pattern is followed by one of the subcommands.
func onlyAbout(expr string, verbs ...string) bool {
	return !slices.ContainsFunc(strings.Split(expr, "git")[1:], func(rest string) bool {
		rest = strings.TrimLeft(rest, `\s+* `)
		return !slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(rest, verb) })
	})
}

// startsWithProgram reports whether every match begins with a program's name.
func startsWithProgram(expr string) bool {
	re, err := syntax.Parse(expr, syntax.Perl)
	return err == nil && leadsWithProgram(re)
}

func leadsWithProgram(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		name, _, _ := strings.Cut(strings.ToLower(string(re.Rune)), " ")
		return slices.Contains(strings.Fields(programs), name)
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(choice *syntax.Regexp) bool { return !leadsWithProgram(choice) })
	case syntax.OpConcat, syntax.OpCapture:
		if re.Sub[0].Op == syntax.OpWordBoundary && len(re.Sub) > 1 {
			return leadsWithProgram(re.Sub[1])
		}
		return leadsWithProgram(re.Sub[0])
	}
	return false
}
