package programs

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// cmd reads `cmd /c`, which Git Bash needs written as //c.
func (c Command) cmd() sim.Content {
	args := c.args()
	start := slices.IndexFunc(args, func(arg string) bool { return scan.InList("/c //c /k", strings.ToLower(arg)) })
	if start < 0 {
		return c.MarkUnforeseen()
	}
	args = args[start+1:]
	for i, arg := range args {
		if len(args) > 1 && strings.Contains(arg, " ") {
			args[i] = `"` + arg + `"`
		}
	}
	c.Shell = c.NewShell(nil)
	return c.WindowsLine(strings.Join(args, " "))
}

// WindowsLine reads a line as cmd does.
func (c Command) WindowsLine(line string) sim.Content {
	var out []sim.Content
	for rest := (scan.Cursor{Rest: c.percentVariables(line)}); rest.Rest != ""; {
		words, s := c.windowsCommand(&rest)
		printed := c.WriteOutput(s, c.windowsProgram(words))
		if rest.Span("&|\n") == "|" {
			c.Stdin = printed
		} else {
			out = append(out, printed)
		}
	}
	return sim.Concat(out...)
}

func (c Command) percentVariables(line string) string {
	pieces := strings.Split(line, "%")
	var out strings.Builder
	for i := 0; i < len(pieces); i++ {
		if i > 0 && i+1 < len(pieces) && pieces[i] != "" && strings.Trim(pieces[i], scan.NameCharacters) == "" {
			value := c.Variable(strings.ToUpper(pieces[i]))
			c.Spend(sim.Size, len(value))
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
func (c Command) windowsCommand(line *scan.Cursor) (words []string, s sim.Streams) {
	for line.Span(" \t\r"); line.Rest != "" && !strings.ContainsAny(line.Rest[:1], "&|\n"); line.Span(" \t\r") {
		onStderr := line.Take("2>")
		switch {
		case onStderr || line.Take(">"):
			appends := line.Take(">")
			if line.Take("&") {
				line.Span(scan.Digits)
			} else if name := windowsWord(line); !strings.EqualFold(name, "nul") {
				s.Send(c.AbsTarget(c.WindowsName(name)), appends, !onStderr)
			}
		case line.Take("<"):
			c.Read(c.WindowsName(windowsWord(line)), sim.Content{})
		default:
			words = append(words, windowsWord(line))
		}
	}
	return words, s
}

func windowsWord(line *scan.Cursor) string {
	var word strings.Builder
	for line.Span(" \t"); ; {
		switch word.WriteString(line.Until(" \t\r\n&|<>^\"")); {
		case line.Take("^"):
			word.WriteString(line.Next(1))
		case line.Take(`"`):
			word.WriteString(line.Until(`"`))
			line.Next(1)
		default:
			return word.String()
		}
	}
}

// windowsProgram reads cmd's own commands as the Unix programs that do the same.
func (c Command) windowsProgram(words []string) sim.Content {
	if len(words) == 0 {
		return sim.Content{}
	}
	name := strings.ToLower(words[0])
	var unixName string
	switch name {
	case "del", "erase", "rd", "rmdir":
		unixName = "rm"
	case "copy", "xcopy":
		unixName = "cp"
	case "move", "ren", "rename":
		unixName = "mv"
	case "type":
		unixName = "cat"
	case "cd", "pushd", "mkdir":
		unixName = name
	default:
		return c.With(sim.PlainWords(words...)).Run()
	}
	if name != unixName {
		c.With(sim.PlainWords(words...)).Record(false)
	}
	unix, dir := sim.PlainWords(unixName), ""
	for _, arg := range words[1:] {
		switch flag, path := strings.ToLower(strings.Replace(arg, "//", "/", 1)), c.WindowsName(arg); {
		case flag == "/s" || flag == "/e":
			unix = append(unix, sim.Word{Text: "-r"})
		case flag == "/q" || flag == "/f" || flag == "/y":
			unix = append(unix, sim.Word{Text: "-f"})
		case len(flag) != 2 || flag[0] != '/':
			unix = append(unix, sim.Wildcard(dir+path))
			if strings.HasPrefix(name, "ren") { // the new name is in the old one's folder
				dir = path[:strings.LastIndexByte(path, '/')+1]
			}
		}
	}
	return c.With(unix).Run()
}
