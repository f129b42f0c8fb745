package shell

import (
	"cmp"
	"encoding/base64"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// printer follows the programs that print what the line itself says, or names.
func (c call) printer() (content, bool) {
	switch c.program() {
	case "echo":
		return literal(echo(c.printed())), true
	case "printf":
		return c.printf(c.printed()), true
	case "pwd":
		return literal(c.variable("PWD") + "\n"), true
	case "ls":
		return c.ls(), true
	case "which":
		return located(c.args()), true
	case "basename", "dirname":
		return c.pathPart(), true
	case "mktemp":
		return c.mktemp(), true
	}
	return content{}, false
}

func (c call) printed() []string { return c.expandGlobs(c.words[1:]) }

func (c call) pathPart() content {
	args := c.args()
	switch {
	case len(args) == 0 || !known(args[0]) || strings.HasPrefix(args[0], "-"):
		return unknownText()
	case c.program() == "dirname":
		return literal(path.Dir(strings.TrimSuffix(args[0], "/")) + "\n")
	}
	return literal(strings.TrimSuffix(path.Base(args[0]), strings.Join(args[1:], "")) + "\n")
}

// mktemp makes up a name, so that a draft can be followed to where it is moved.
func (c call) mktemp() content {
	o := grammar{closed: true}.parse(c.args())
	if len(o.operands) > 0 && !o.has("-t") {
		return c.unforeseen()
	}
	c.temps++
	name := filepath.Join(os.TempDir(), "tmp.XXXXXX"+strconv.Itoa(c.temps))
	if o.has("-d --directory") {
		c.mkdir([]string{name})
	}
	return literal(filepath.ToSlash(name) + "\n")
}

// These read each operand, and write nothing.
const readers = "tac nl less more bat batcat strings xxd od hexdump wc cut paste rev fold fmt column expand unexpand pr join " +
	"cmp comm md5 md5sum sha1sum sha256sum sha512sum shasum cksum zcat base32 sdiff diff3 zless bzcat xzcat b2sum"

// textTool follows the programs that read files and print or edit text.
func (c call) textTool() (content, bool) {
	switch program := c.program(); program {
	case "cat":
		o := c.parse()
		return unless(o.has("-n -b -s -v -A -E -T -e -t --number"), c.readAll(o.words(), c.stdin)), true
	case "tee", "sponge":
		o := c.parse()
		for _, name := range o.words() {
			c.write(c.aim(name), c.stdin, o.has("-a"))
		}
		return c.stdin, true
	case "head", "tail":
		return c.headOrTail(c.parse()), true
	case "base64":
		return c.base64(c.parse()), true
	case "sed", "gsed":
		return c.sed(), true
	case "perl", "ruby":
		return c.perl(), true
	case "patch":
		return c.patch(c.parse()), true
	case "vi", "vim", "nvim", "view", "nano", "emacs", "ed", "ex":
		c.readAll(c.parse().words(), c.stdin)
		return c.unforeseen(), true
	case "sort", "iconv", "uniq":
		return c.rewrite(c.parse()), true
	case "diff", "colordiff":
		o := c.parse()
		c.search(o.words(), o.picks())
		return unknownText(), true
	case "grep", "egrep", "fgrep", "zgrep", "rg", "ag", "ack":
		return c.grep(c.parse()), true
	case "awk", "gawk", "mawk", "nawk", "jq", "yq":
		return c.query(), true
	default:
		if !listed(readers, program) {
			return content{}, false
		}
		c.readAll(c.parse().words(), c.stdin)
		return unknownText(), true
	}
}

func unless(unknowable bool, text content) content {
	if unknowable {
		return unknownText()
	}
	return text
}

func (c call) headOrTail(o options) content {
	text, count := c.readAll(o.words(), c.stdin), cmp.Or(o.value("-n"), "10")
	for _, f := range o.flags {
		if len(f.name) > 1 && isDigit(f.name[1]) {
			count = f.name[1:]
		}
	}
	n, err := strconv.Atoi(count)
	return unless(err != nil || text.unordered || len(o.operands) > 1 || o.has("-c -f -F"), text.through(func(text string) string {
		lines := slices.Collect(strings.Lines(text))
		within := func(i int) int { return max(0, min(i, len(lines))) }
		switch {
		case c.program() == "head" && n < 0:
			lines = lines[:within(len(lines)+n)]
		case c.program() == "head":
			lines = lines[:within(n)]
		case count[0] == '+':
			lines = lines[within(n-1):]
		default:
			lines = lines[within(len(lines)-max(n, -n)):]
		}
		return strings.Join(lines, "")
	}))
}

func (c call) base64(o options) content {
	text := c.readAll(o.words(), c.stdin)
	return unless(!o.has("-d -D --decode"), text.through(func(text string) string {
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return Unknown
		}
		return string(data)
	}))
}

// rewrite follows the filters that can be told to write a file themselves.
func (c call) rewrite(o options) content {
	inputs, outputs := o.words(), o.values("-o")
	if c.program() == "uniq" && len(inputs) == 2 {
		inputs, outputs = inputs[:1], inputs[1:]
	}
	c.readAll(inputs, c.stdin)
	for _, name := range outputs {
		c.write(c.aim(name), unknownText(), false)
	}
	return unknownText()
}

// query follows the programs whose first operand is a program, and whose others are files.
func (c call) query() content {
	program, args := c.program(), c.expandGlobs(c.words[1:])
	var given []string
	if program == "jq" {
		args, given = c.withoutJQVariables(args)
	}
	o := grammarOf(program).parse(args)
	names, isAwk := o.words(), strings.HasSuffix(program, "awk")
	if program == "yq" && listed("e eval ea eval-all", o.first()) {
		names = names[1:]
	}
	c.readAll(o.values("-f"), c.stdin)
	if byFlag := o.has("-f") || o.has("-e") && !listed("jq yq", program); !byFlag && len(names) > 0 && (program != "yq" || len(names) > 1) {
		names = names[1:]
	}
	if isAwk && (o.has("-f") || strings.ContainsAny(o.first(), ">|") || strings.Contains(o.first(), "system")) {
		c.unforeseen()
	}
	inPlace := isAwk && o.value("-i") == "inplace" || program == "yq" && o.has("-i")
	for _, name := range names {
		if isAwk && strings.Contains(name, "=") {
			continue
		}
		if c.readAll([]string{name}, c.stdin); inPlace {
			c.write(c.aim(name), unknownText(), false)
		}
	}
	if o.has("-n --null-input") && given != nil { // it builds a value out of its variables
		return literal(Unknown + strings.Join(given, Unknown) + Unknown)
	}
	return unknownText()
}

// withoutJQVariables also gives the values that the words spell out, and reads the files that they name.
func (c call) withoutJQVariables(args []string) (rest, values []string) {
	for i := 0; i < len(args); i++ {
		if listed("--arg --argjson --slurpfile --rawfile", args[i]) {
			if i += 2; i < len(args) && strings.HasPrefix(args[i-2], "--arg") {
				values = append(values, args[i])
			} else if i < len(args) {
				c.read(args[i], c.stdin)
			}
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest, values
}
