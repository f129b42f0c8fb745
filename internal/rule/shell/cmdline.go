package shell

import (
	"encoding/base64"
	"slices"
	"strings"

	"ringi/internal/base/text"
)

// pwsh reads what a nested PowerShell is told to run.
func (c call) pwsh() content {
	args := c.args()
	for i := 0; i < len(args); i++ {
		flag := strings.ToLower(args[i])
		is := func(name string) bool { return len(flag) > 1 && strings.HasPrefix(name, flag) }
		switch {
		case flag == "-":
		case is("-command"):
			args, i = args[i+1:], -1
			if len(args) > 0 && args[0] != "-" {
				return c.newShell(nil).powerShell(strings.Join(args, " "), c.stdin)
			}
		case (is("-encodedcommand") || flag == "-ec") && i+1 < len(args):
			data, err := base64.StdEncoding.DecodeString(args[i+1])
			if err != nil {
				return c.unforeseen()
			}
			return c.newShell(nil).powerShell(text.Normalize(text.FromUTF16(append([]byte{0xFF, 0xFE}, data...))), c.stdin)
		case is("-executionpolicy") || is("-windowstyle") || is("-outputformat") || is("-inputformat") || flag == "-ep":
			i++
		case is("-file") || strings.HasSuffix(flag, ".ps1"):
			return c.unforeseen()
		case !strings.HasPrefix(flag, "-"):
			return c.newShell(nil).powerShell(strings.Join(args[i:], " "), c.stdin)
		}
	}
	return c.newShell(nil).powerShell(c.stdin.typed(), content{})
}

// cmd reads `cmd /c`, which Git Bash needs written as //c.
func (c call) cmd() content {
	args := c.args()
	start := slices.IndexFunc(args, func(arg string) bool { return listed("/c //c /k", strings.ToLower(arg)) })
	if start < 0 {
		return c.unforeseen()
	}
	args = args[start+1:]
	for i, arg := range args {
		if len(args) > 1 && strings.Contains(arg, " ") {
			args[i] = `"` + arg + `"`
		}
	}
	c.scope = c.newShell(nil)
	return c.windowsLine(strings.Join(args, " "))
}

// windowsLine reads a line as cmd does.
func (c call) windowsLine(line string) content {
	var out []content
	for rest := (cursor{rest: c.percentVariables(line)}); rest.rest != ""; {
		words, s := c.windowsCommand(&rest)
		printed := c.deliver(s, c.windowsProgram(words))
		if rest.span("&|\n") == "|" {
			c.stdin = printed
		} else {
			out = append(out, printed)
		}
	}
	return concat(out...)
}

func (c call) percentVariables(line string) string {
	pieces := strings.Split(line, "%")
	var out strings.Builder
	for i := 0; i < len(pieces); i++ {
		if i > 0 && i+1 < len(pieces) && pieces[i] != "" && strings.Trim(pieces[i], psNameCharacters) == "" {
			value := c.variable(strings.ToUpper(pieces[i]))
			c.spend(Size, len(value))
			out.WriteString(value)
			i++
		} else if i > 0 {
			out.WriteByte('%')
		}
		out.WriteString(pieces[i])
	}
	return out.String()
}

// windowsCommand takes the words and the redirects of one command.
func (c call) windowsCommand(line *cursor) (words []string, s streams) {
	for line.span(" \t\r"); line.rest != "" && !strings.ContainsAny(line.rest[:1], "&|\n"); line.span(" \t\r") {
		onStderr := line.take("2>")
		switch {
		case onStderr || line.take(">"):
			appends := line.take(">")
			if line.take("&") {
				line.span(digits)
			} else if name := windowsWord(line); !strings.EqualFold(name, "nul") {
				s.send(c.aim(c.windowsName(name)), appends, !onStderr)
			}
		case line.take("<"):
			c.read(c.windowsName(windowsWord(line)), content{})
		default:
			words = append(words, windowsWord(line))
		}
	}
	return words, s
}

func windowsWord(line *cursor) string {
	var word strings.Builder
	for line.span(" \t"); ; {
		switch word.WriteString(line.until(" \t\r\n&|<>^\"")); {
		case line.take("^"):
			word.WriteString(line.next(1))
		case line.take(`"`):
			word.WriteString(line.until(`"`))
			line.next(1)
		default:
			return word.String()
		}
	}
}

// windowsProgram reads cmd's own commands as the Unix programs that do the same.
func (c call) windowsProgram(words []string) content {
	if len(words) == 0 {
		return content{}
	}
	name := strings.ToLower(words[0])
	var twin string
	switch name {
	case "del", "erase", "rd", "rmdir":
		twin = "rm"
	case "copy", "xcopy":
		twin = "cp"
	case "move", "ren", "rename":
		twin = "mv"
	case "type":
		twin = "cat"
	case "cd", "pushd", "mkdir":
		twin = name
	default:
		return c.with(plainWords(words...)).run()
	}
	if name != twin {
		c.with(plainWords(words...)).record(false)
	}
	unix, dir := plainWords(twin), ""
	for _, arg := range words[1:] {
		switch flag, path := strings.ToLower(strings.Replace(arg, "//", "/", 1)), c.windowsName(arg); {
		case flag == "/s" || flag == "/e":
			unix = append(unix, word{text: "-r"})
		case flag == "/q" || flag == "/f" || flag == "/y":
			unix = append(unix, word{text: "-f"})
		case len(flag) != 2 || flag[0] != '/':
			unix = append(unix, wildcard(dir+path))
			if strings.HasPrefix(name, "ren") { // the new name is in the old one's folder
				dir = path[:strings.LastIndexByte(path, '/')+1]
			}
		}
	}
	return c.with(unix).run()
}

// wildcard is a path whose * and ? the program itself matches.
func wildcard(path string) word {
	if strings.ContainsAny(path, "*?") {
		return word{text: path, glob: text.BackslashBefore(path, "{}")}
	}
	return word{text: path}
}
