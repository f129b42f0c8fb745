package tamper

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// commandMember finds a command in a program that builds settings, such as one for jq.
const commandMember = `\bcommand"?\s*[:=]\s*(?:("(?:[^"\\]|\\.)*")|'+([^']*))`

// checkAddedCommands checks the commands that are added to a settings file, such as a hook's.
// The client runs them later without showing them to the guard.
func (p *protected) checkAddedCommands(f toolcall.File, call toolcall.Analysis) lang.Message {
	if !f.Writes() {
		return lang.Message{}
	}
	before, _ := toolcall.OnDisk(f.Path)() // an unreadable file has no commands
	after, err := f.After()
	lines := commandsInFile(after)
	if err != nil {
		lines = commandsOnLine(call.Script)
	}
	old := commandsInFile(before)
	for _, line := range lines {
		if slices.Contains(old, line) {
			continue
		}
		script, _ := shell.Parse(shell.Bash, line, call.Cwd, p.Home) // the part that could be parsed is still checked
		for _, command := range script.Commands {
			if why := p.checkCommand(command, call); !why.IsZero() {
				return why
			}
		}
	}
	return lang.Message{}
}

// commandsInFile searches a file that is not plain JSON, such as TOML, as it would a program.
func commandsInFile(content string) []string {
	lines := commandsIn(gjson.Parse(content), 0)
	if gjson.Valid(content) {
		return lines
	}
	return append(lines, commandsInCode(content)...)
}

// commandsIn lists each `command` of the settings as a line for a shell, with its `args`. It may be named after its shell.
func commandsIn(value gjson.Result, depth int) []string {
	const deepest = 6 // a hook's command is at depth 5
	if value.Type != gjson.JSON || depth > deepest {
		return nil
	}
	var lines []string
	for _, key := range []string{"command", "bash", "powershell"} {
		command := value.Get(key)
		if command.Type != gjson.String {
			continue
		}
		line := []string{command.Str}
		for _, arg := range value.Get("args").Array() {
			line = append(line, "'"+strings.ReplaceAll(arg.Str, "'", `'\''`)+"'")
		}
		lines = append(lines, strings.Join(line, " "))
	}
	value.ForEach(func(_, member gjson.Result) bool {
		lines = append(lines, commandsIn(member, depth+1)...)
		return true
	})
	return lines
}

// commandsOnLine finds such commands on the command line itself, for when the text that it writes cannot be foreseen.
func commandsOnLine(script shell.Script) []string {
	var lines []string
	for _, command := range script.Commands {
		if !scan.InList("grep rg", command.Key()) {
			lines = append(lines, commandsInCode(strings.Join(command.Texts(), " "))...)
		}
	}
	return lines
}

func commandsInCode(code string) []string {
	var lines []string
	for _, groups := range regexp.MustCompile(commandMember).FindAllStringSubmatch(code, -1) {
		lines = append(lines, gjson.Parse(groups[1]).Str+groups[2])
	}
	return lines
}
