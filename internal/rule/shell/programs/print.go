package programs

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// echo returns what echo prints. escapes says that it reads backslashes without -e, as zsh's does.
func echo(args []string, escapes bool) string {
	end := "\n"
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes = (escapes || strings.Contains(args[0], "e")) && !strings.Contains(args[0], "E")
		args = args[1:]
	}
	if escapes {
		return scan.UnescapeC(strings.Join(args, " ")) + end
	}
	return strings.Join(args, " ") + end
}

// zshPrint returns what zsh's print prints.
func (c Command) zshPrint() sim.Content {
	o := argv.Grammar{Complete: true, Ordered: true}.Parse(c.ExpandGlobs(c.Words[1:]))
	separator, end := " ", "\n"
	if o.Has("-l") {
		separator = "\n"
	}
	if o.Has("-n") {
		end = ""
	}
	out := strings.Join(o.Words(), separator)
	if !o.Has("-r") {
		out = scan.UnescapeC(out)
	}
	return sim.UnknownIf(slices.ContainsFunc(o.Flags, func(f argv.Flag) bool { return !scan.InList("-l -n -r --", f.Name) }), sim.Literal(out+end))
}

func (c Command) printf(args []string) sim.Content {
	into := ""
	if len(args) > 1 && args[0] == "-v" {
		into, args = args[1], args[2:]
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return sim.Content{}
	}
	var out strings.Builder
	for format, values := args[0], args[1:]; ; {
		c.Spend(sim.Size, len(format))
		rest := printOnce(&out, format, values)
		if len(rest) == 0 || len(rest) == len(values) {
			break
		}
		values = rest
	}
	if into != "" {
		c.Set(into, out.String())
		return sim.Content{}
	}
	return sim.Literal(out.String())
}

// printOnce prints a format once, and returns the values that it did not use.
func printOnce(out *strings.Builder, format string, values []string) []string {
	for {
		plain, rest, _ := strings.Cut(format, "%")
		out.WriteString(scan.UnescapeC(plain))
		verb := strings.TrimLeft(rest, scan.Digits+"-+ #.")
		if verb == "" {
			return values
		}
		padded, value := len(verb) < len(rest), ""
		if format = verb[1:]; verb[0] == '%' {
			out.WriteByte('%')
			continue
		}
		if len(values) > 0 {
			value, values = values[0], values[1:]
		}
		switch verb[0] {
		case 'b':
			out.WriteString(scan.UnescapeC(value))
		case 's', 'd':
			out.WriteString(value)
		default:
			out.WriteString(scan.Unknown)
		}
		if padded {
			out.WriteString(scan.Unknown)
		}
	}
}

// printer models the programs whose output follows from their arguments.
func (c Command) printer() (sim.Content, bool) {
	switch c.program() {
	case "echo":
		return sim.Literal(echo(c.printed(), c.Zsh)), true
	case "print":
		return c.zshPrint(), true
	case "printf":
		return c.printf(c.printed()), true
	case "pwd":
		return sim.Literal(c.Variable("PWD") + "\n"), true
	case "ls":
		return c.ls(), true
	case "which":
		return whichOutput(c.args()), true
	case "basename", "dirname":
		return c.pathPart(), true
	case "mktemp":
		return c.mktemp(), true
	}
	return sim.Content{}, false
}

func (c Command) printed() []string { return c.ExpandGlobs(c.Words[1:]) }

func (c Command) pathPart() sim.Content {
	args := c.args()
	switch {
	case len(args) == 0 || !scan.IsKnown(args[0]) || strings.HasPrefix(args[0], "-"):
		return sim.UnknownText()
	case c.program() == "dirname":
		return sim.Literal(path.Dir(strings.TrimSuffix(args[0], "/")) + "\n")
	}
	return sim.Literal(strings.TrimSuffix(path.Base(args[0]), strings.Join(args[1:], "")) + "\n")
}

// mktemp invents a name, so that a temporary file can be followed to where it is moved.
func (c Command) mktemp() sim.Content {
	o := argv.Grammar{Complete: true}.Parse(c.args())
	if len(o.Operands) > 0 && !o.Has("-t") {
		return c.MarkUnforeseen()
	}
	c.TempNames++
	name := filepath.Join(os.TempDir(), "tmp.XXXXXX"+strconv.Itoa(c.TempNames))
	if o.Has("-d --directory") {
		c.Mkdir([]string{name})
	}
	return sim.Literal(filepath.ToSlash(name) + "\n")
}
