package tamper

import (
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host/clients"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// These expressions are compiled only when they are needed, so that other calls do not pay for them.
const (
	startsProgram = `(?i)subprocess\.|\b(system|popen|(exec|spawn)\w*)\s*\(`
	opensTerminal = `(?i)\b(pty|pexpect|openpty|forkpty)\b`
	// The path is in the first group, or in the second.
	writesLiteral = `(?i)(?:remove|unlink|rmtree|rmSync|truncate|rename|writeFile|appendFile)\w*\([\w.(]*["']([^"']+)["']` +
		`|(?:open|Path)\([\w.(]*["']([^"']+)["']\)*(?:,\s*["'](?:[wa]|r\+)|\.(?:write_|unlink))`
	writesAnything = `(?i)["']w["']|write_text|writeFile|File\.write`
)

func isInterpreter(c shell.Command) bool {
	return scan.InList("python py node deno bun ruby perl php", strings.TrimRight(c.Key(), "0123456789."))
}

// checkCode reads the code that an interpreter is given on the command line. What
// code does cannot be known in general, so it finds only commands and paths that are written out.
func (p *protected) checkCode(c shell.Command, call toolcall.Analysis) lang.Message {
	code := strings.Join(c.Texts(), " ")
	if decision := decisionInCode(code); decision != "" {
		return runsDecision(decision)
	}
	for _, client := range clients.All() {
		if key := client.SwitchSetBy(code, nil); key != "" && client.NamesSettings(code) && matches(writesAnything, code) {
			return lang.Msg("its code sets %s in a settings file, which would silence or redirect ringi", key)
		}
	}
	if !strings.Contains(code, "ringi") {
		return lang.Message{}
	}
	for _, groups := range regexp.MustCompile(writesLiteral).FindAllStringSubmatch(code, -1) {
		path := absolute(c, p.Home.ExpandTilde(groups[1]+groups[2]))
		if why := p.checkReadOnly(toolcall.File{Act: rule.Change, Path: toolcall.Resolve(path)}, call); !why.IsZero() {
			return why
		}
	}
	return lang.Message{}
}

func decisionInCode(code string) string {
	decision := decisionAnywhere(code)
	if decision == "" || matches(opensTerminal, code) {
		return decision
	}
	starts := regexp.MustCompile(startsProgram)
	if slices.ContainsFunc(strings.Split(code, "\n"), func(line string) bool { return starts.MatchString(line) && decisionAnywhere(line) != "" }) {
		return decision
	}
	return ""
}

func matches(expression, s string) bool { return regexp.MustCompile(expression).MatchString(s) }
