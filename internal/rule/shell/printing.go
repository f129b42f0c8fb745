package shell

import (
	"strconv"
	"strings"
)

// unescape drops each backslash that stands before one of the special characters.
func unescape(text, special string) string {
	return rewriteEscapes(text, func(rest string) (string, int) {
		switch {
		case rest[0] == '\n':
			return "", 1
		case strings.IndexByte(special, rest[0]) >= 0:
			return rest[:1], 1
		}
		return `\`, 0
	})
}

// unescapeC reads the escapes of $'…', echo -e and printf.
func unescapeC(text string) string {
	return rewriteEscapes(text, func(rest string) (string, int) {
		if i := strings.IndexByte(`abefnrtv\'"`, rest[0]); i >= 0 {
			return "\a\b\x1b\f\n\r\t\v\\'\""[i : i+1], 1
		}
		const hex = digits + "abcdefABCDEF"
		var most int
		skip, base, allowed := 1, 16, hex
		switch rest[0] {
		case 'x':
			most = 2
		case 'u':
			most = 4
		case 'U':
			most = 8
		default:
			skip, most, base, allowed = 0, 3, 8, digits[:8]
		}
		number := rest[skip:min(len(rest), skip+most)]
		number = number[:len(number)-len(strings.TrimLeft(number, allowed))]
		code, err := strconv.ParseInt(number, base, 32)
		switch {
		case err != nil:
			return `\`, 0
		case most > 3:
			return string(rune(code)), skip + len(number)
		}
		return string([]byte{byte(code)}), skip + len(number)
	})
}

// rewriteEscapes replaces each backslash, and as much of the rest as read says that it used.
func rewriteEscapes(text string, read func(rest string) (meaning string, used int)) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		plain, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			return out.String() + text
		}
		meaning, used := read(rest)
		out.WriteString(plain)
		out.WriteString(meaning)
		text = rest[used:]
	}
}

func echo(args []string) string {
	end, escapes := "\n", false
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes = escapes || strings.Contains(args[0], "e")
		args = args[1:]
	}
	if escapes {
		return unescapeC(strings.Join(args, " ")) + end
	}
	return strings.Join(args, " ") + end
}

func (c call) printf(args []string) content {
	into := ""
	if len(args) > 1 && args[0] == "-v" {
		into, args = args[1], args[2:]
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return content{}
	}
	var out strings.Builder
	for format, values := args[0], args[1:]; ; {
		c.spend(Size, len(format))
		rest := printOnce(&out, format, values)
		if len(rest) == 0 || len(rest) == len(values) {
			break
		}
		values = rest
	}
	if into != "" {
		c.set(into, out.String())
		return content{}
	}
	return literal(out.String())
}

// printOnce goes through a format once, and gives the values that are left.
func printOnce(out *strings.Builder, format string, values []string) []string {
	for {
		plain, rest, _ := strings.Cut(format, "%")
		out.WriteString(unescapeC(plain))
		verb := strings.TrimLeft(rest, digits+"-+ #.")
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
			out.WriteString(unescapeC(value))
		case 's', 'd':
			out.WriteString(value)
		default:
			out.WriteString(Unknown)
		}
		if padded {
			out.WriteString(Unknown)
		}
	}
}
