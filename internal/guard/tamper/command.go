package tamper

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// indirectRunners run a command in a terminal of their own, or schedule it for later.
const indirectRunners = "tmux screen zellij expect socat osascript xterm gnome-terminal konsole wt winpty crontab schtasks systemd-run"

// signingNamespace is the namespace of ssh-keygen in which a team's decisions are signed.
const signingNamespace = "ringi"

// longestDecision is the most words that are needed to recognise a person-only command.
const longestDecision = 4

// absolute resolves a path in a command's arguments against the command's folder.
func absolute(c shell.Command, path string) string {
	return project.Absolute(c.Dir, toolcall.Native(path))
}

func checkProgram(c shell.Command) lang.Message {
	program, args := launched(c)
	switch {
	case program == "ringi":
		if decision := personOnly(args); decision != "" {
			return runsDecision(decision)
		}
	case slices.Contains(host.HookPrograms(), program): // an agent could feed one a forged event
		return lang.Msg("it runs the hook %s, which only the client may start", program)
	case program == "ssh-keygen" && keygenOption(args, 'Y') == "sign" && keygenOption(args, 'n') == signingNamespace:
		return lang.Msg("it signs in ringi's namespace, which only a person may do")
	case scan.InList(indirectRunners, program):
		if decision := decisionAnywhere(strings.Join(c.Texts(), " ")); decision != "" {
			return runsDecision(decision)
		}
	}
	return checkLaunch(c, program, args)
}

func runsDecision(decision string) lang.Message {
	return lang.Msg("it runs %s, which only a person may do", decision)
}

// launched is the program that a command starts, directly or through `go run`, and that program's arguments.
func launched(c shell.Command) (program string, args []string) {
	if c.Key() == "go" && len(c.Args) > 0 && c.Args[0] == "run" {
		for i, arg := range c.Args[1:] {
			if !strings.HasPrefix(arg, "-") {
				program, _, _ = strings.Cut(path.Base(strings.TrimSuffix(arg, "/main.go")), "@")
				return program, c.Args[i+2:]
			}
		}
	}
	return c.Key(), c.Args
}

// takesValue reports whether the word after one of ringi's flags may be its value.
func takesValue(arg string) bool {
	return strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") && !scan.InList("--personal --json --web --from-belta --salvage", arg)
}

func asksForHelp(args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return scan.InList("--help -h --", arg) })
	return at >= 0 && args[at] != "--" && (at == 0 || !takesValue(args[at-1]))
}

// personOnly names the command in ringi's arguments if only a person may run it, or is "".
func personOnly(args []string) string {
	if asksForHelp(args) {
		return ""
	}
	var words []string
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || !takesValue(args[i-1])) {
			words = append(words, arg)
		}
	}
	flagged := len(words) < len(args)
	words = append(words, "", "")
	switch command, sub := words[0], words[1]; {
	case scan.InList("approve reject retire revert allow-once bring-over review", command), command == "init" && flagged,
		command == "doctor" && slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--salvage") }):
		return "ringi " + command
	case scan.InList("me:teach me:forget agents:restore agents:drop config:set", command+":"+sub),
		command == "team" && sub != "" && !scan.InList("analyze list help", sub):
		return "ringi " + command + " " + sub
	}
	return ""
}

// keygenOption is the value of an option of ssh-keygen, which may be written -Y sign, -Ysign or -qYsign.
func keygenOption(args []string, letter byte) string {
	const switches = "qvU" // those that go with -Y and take no value
	for i, arg := range args {
		rest, isOption := strings.CutPrefix(arg, "-")
		if rest = strings.TrimLeft(rest, switches); !isOption || rest == "" || rest[0] != letter {
			continue
		}
		if len(rest) == 1 && i+1 < len(args) {
			return args[i+1]
		}
		return rest[1:]
	}
	return ""
}

// wordsOf splits prose or code at each character that cannot be in the name of a command, a flag or an item.
func wordsOf(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// decisionAnywhere names a person-only command that appears anywhere in a text.
func decisionAnywhere(s string) string {
	words := wordsOf(s)
	for i, word := range words {
		if word == "ringi" {
			if decision := personOnly(words[i+1 : min(i+longestDecision, len(words))]); decision != "" {
				return decision
			}
		}
	}
	return ""
}
