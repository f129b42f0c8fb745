package programs

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// These read each operand, and write nothing.
const fileReaders = "tac nl less more bat batcat strings xxd od hexdump cut paste rev fold fmt column expand unexpand pr join " +
	"cmp comm zcat base32 sdiff diff3 zless bzcat xzcat"

// textTool models the programs that read files and print or edit text.
func (c Command) textTool() (sim.Content, bool) {
	switch program := c.program(); program {
	case "cat":
		o := c.parse()
		return sim.UnknownIf(o.Has("-n -b -s -v -A -E -T -e -t --number"), c.ReadAll(o.Words(), c.Stdin)), true
	case "tee", "sponge":
		o := c.parse()
		for _, name := range o.Words() {
			c.Write(c.AbsTarget(name), c.Stdin, o.Has("-a"))
		}
		return c.Stdin, true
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
		c.ReadAll(c.parse().Words(), c.Stdin)
		return c.MarkUnforeseen(), true
	case "sort", "iconv", "uniq":
		return c.rewrite(c.parse()), true
	case "diff", "colordiff":
		o := c.parse()
		return sim.UnknownFrom(c.Search(o.Words(), o.Picks())), true
	case "grep", "egrep", "fgrep", "zgrep", "rg", "ag", "ack":
		return c.grep(c.parse()), true
	case "wc", "md5", "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum", "cksum", "b2sum":
		c.WithoutShowing(func() { c.ReadAll(c.parse().Words(), c.Stdin) })
		return sim.UnknownText(), true
	case "awk", "gawk", "mawk", "nawk", "jq", "yq":
		return c.awkOrJQ(), true
	default:
		if !scan.InList(fileReaders, program) {
			return sim.Content{}, false
		}
		text := c.ReadAll(c.parse().Words(), c.Stdin)
		if program == "cmp" { // it prints only a position
			return sim.UnknownText(), true
		}
		return sim.UnknownFrom(text), true
	}
}

func (c Command) headOrTail(o argv.Options) sim.Content {
	text, count := c.ReadAll(o.Words(), c.Stdin), cmp.Or(o.Value("-n"), "10")
	for _, f := range o.Flags {
		if len(f.Name) > 1 && scan.IsDigit(f.Name[1]) {
			count = f.Name[1:]
		}
	}
	n, err := strconv.Atoi(count)
	return sim.UnknownIf(err != nil || text.Unordered || len(o.Operands) > 1 || o.Has("-c -f -F"), text.Filter(func(text string) string {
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

func (c Command) base64(o argv.Options) sim.Content {
	text := c.ReadAll(o.Words(), c.Stdin) // the file after BSD's -i is among these
	for _, name := range o.Values("-o") {
		c.Write(c.AbsTarget(name), sim.UnknownFrom(text), false)
	}
	return sim.UnknownIf(!o.Has("-d -D --decode"), text.Filter(func(text string) string {
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return scan.Unknown
		}
		return string(data)
	}))
}

// rewrite models the filters that can write their output to a file themselves.
func (c Command) rewrite(o argv.Options) sim.Content {
	inputs, outputs := o.Words(), o.Values("-o")
	if c.program() == "uniq" && len(inputs) == 2 {
		inputs, outputs = inputs[:1], inputs[1:]
	}
	text := sim.UnknownFrom(c.ReadAll(inputs, c.Stdin))
	for _, name := range outputs {
		c.Write(c.AbsTarget(name), text, false)
	}
	return text
}

// awkOrJQ models the programs whose first operand is a script and whose other operands are files.
func (c Command) awkOrJQ() sim.Content {
	program, args := c.program(), c.ExpandGlobs(c.Words[1:])
	var given []string
	read := slices.Clip(c.FileWords) // as in `--arg text "$(cat FILE)"`
	if program == "jq" {
		var files []sim.Content
		args, given, files = c.withoutJQVariables(args)
		read = append(read, files...)
	}
	o := argv.GrammarOf(program).Parse(args)
	names, isAwk := o.Words(), strings.HasSuffix(program, "awk")
	if program == "yq" && scan.InList("e eval ea eval-all", o.First()) {
		names = names[1:]
	}
	c.ReadAll(o.Values("-f"), c.Stdin)
	if byFlag := o.Has("-f") || o.Has("-e") && !scan.InList("jq yq", program); !byFlag && len(names) > 0 && (program != "yq" || len(names) > 1) {
		names = names[1:]
	}
	if isAwk && (o.Has("-f") || strings.ContainsAny(o.First(), ">|") || strings.Contains(o.First(), "system")) {
		c.MarkUnforeseen()
	}
	inPlace := isAwk && o.Value("-i") == "inplace" || program == "yq" && o.Has("-i")
	if len(names) == 0 {
		read = append(read, c.Stdin)
	}
	for _, name := range names {
		if isAwk && strings.Contains(name, "=") {
			continue
		}
		text := c.ReadAll([]string{name}, c.Stdin)
		if read = append(read, text); inPlace {
			c.Write(c.AbsTarget(name), sim.UnknownFrom(text), false)
		}
	}
	out := sim.UnknownFrom(sim.Concat(read...))
	if o.Has("-n --null-input") && given != nil { // it builds a value out of its variables
		return sim.Concat(sim.Literal(scan.Unknown+strings.Join(given, scan.Unknown)), out)
	}
	return out
}

// withoutJQVariables removes jq's variable definitions from args. It returns their values, and the texts of the files
// that they name.
func (c Command) withoutJQVariables(args []string) (rest, values []string, files []sim.Content) {
	for i := 0; i < len(args); i++ {
		if scan.InList("--arg --argjson --slurpfile --rawfile", args[i]) {
			if i += 2; i < len(args) && strings.HasPrefix(args[i-2], "--arg") {
				values = append(values, args[i])
			} else if i < len(args) {
				files = append(files, c.Read(args[i], c.Stdin))
			}
		} else {
			rest = append(rest, args[i])
		}
	}
	return rest, values, files
}
