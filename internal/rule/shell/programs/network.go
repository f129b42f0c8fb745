package programs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// download notes the files that curl and wget send, and the one that they are told to write.
func (c Command) download(o argv.Options) sim.Content {
	for _, f := range o.Flags {
		c.noteUploads(filesOfFlag(f)...)
	}
	outputs := o.Values("--output --output-document")
	for _, name := range outputs {
		if name != "-" {
			c.Write(c.AbsTarget(name), sim.UnknownText(), false)
		}
	}
	if o.Has("--remote-name -D -c") || c.program() == "wget" && outputs == nil {
		c.MarkUnforeseen()
	}
	return sim.UnknownText()
}

// filesOfFlag lists the files whose text one flag of curl or wget sends.
func filesOfFlag(f argv.Flag) []string {
	field, name, hasAt := strings.Cut(f.Value, "@")
	switch strings.Replace(f.Name, "--expand-", "--", 1) {
	case "--data", "--data-ascii", "--data-binary", "--json", "--header", "--proxy-header":
		if hasAt && field == "" {
			return []string{name}
		}
	case "--data-urlencode", "--url-query", "--variable": // @FILE or NAME@FILE
		if hasAt && !strings.Contains(field, "=") {
			return []string{name}
		}
	case "--form":
		return filesOfForm(f.Value)
	case "--upload-file":
		return slices.DeleteFunc(expandCurlGlob(f.Value), func(name string) bool { return name == "." }) // the input
	case "--execute": // a line of .wgetrc
		if setting, file, _ := strings.Cut(strings.ReplaceAll(f.Value, " ", ""), "="); scan.InList("post_file post-file body_file body-file", setting) {
			return []string{file}
		}
	case "--post-file", "--body-file", "--config", "--input-file":
		return []string{f.Value}
	}
	return nil
}

// filesOfForm reads NAME=@FILE,FILE;type=…, NAME=<FILE and NAME=…;headers=@FILE.
func filesOfForm(field string) (names []string) {
	_, value, _ := strings.Cut(field, "=")
	if _, rest, ok := strings.Cut(value, ";headers=@"); ok {
		name, _, _ := strings.Cut(rest, ";")
		names = append(names, name)
	}
	if strings.IndexAny(value, "@<") != 0 {
		return names
	}
	if quoted, ok := strings.CutPrefix(value[1:], `"`); ok {
		name, _, _ := strings.Cut(quoted, `"`)
		return append(names, name)
	}
	list, _, _ := strings.Cut(value[1:], ";")
	return append(names, strings.Split(list, ",")...)
}

// expandCurlGlob lists the names that the first {a,b} or [01-10] in a word stands for.
func expandCurlGlob(word string) (names []string) {
	const most = 100
	if before, rest, ok := strings.Cut(word, "{"); ok {
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			names = append(names, before+choice+after)
		}
		return names
	}
	before, rest, _ := strings.Cut(word, "[")
	span, after, _ := strings.Cut(rest, "]")
	from, to, _ := strings.Cut(span, "-")
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	switch {
	case firstErr == nil && lastErr == nil:
		for n := range min(last-first+1, most) {
			names = append(names, fmt.Sprintf("%s%0*d%s", before, len(from), first+n, after))
		}
	case len(from) == 1 && len(to) == 1:
		for letter := rune(from[0]); letter <= rune(to[0]); letter++ {
			names = append(names, before+string(letter)+after)
		}
	default:
		return []string{word}
	}
	return names
}

// gh notes the files that it posts.
func (c Command) gh(o argv.Options) sim.Content {
	for _, value := range o.Values("-F --field") { // -F is --body-file, but --field to `gh api`
		if _, name, ok := strings.Cut(value, "=@"); ok {
			c.noteUploads(name)
		} else if o.First() != "api" {
			c.noteUploads(value)
		}
	}
	c.noteUploads(o.Values("--body-file --notes-file --input")...)
	if words := o.Words(); len(words) >= 2 {
		switch group, verb := words[0], words[1]; {
		case scan.InList("gist snippet", group) && scan.InList("create new", verb):
			c.noteUploads(words[2:]...)
		case group == "gist" && verb == "edit", group == "release" && scan.InList("create new upload", verb):
			for _, word := range slices.Concat(words[min(3, len(words)):], o.Values("-a --add")) {
				if name, _, _ := strings.Cut(word, "#"); c.KindOf(name) == sim.File { // FILE#LABEL
					c.noteUploads(name)
				}
			}
		case scan.InList("secret variable", group):
			c.noteUploads(o.Values("-f --env-file")...)
		case scan.InList("ssh-key gpg-key", group) && verb == "add":
			c.noteUploads(words[2:]...)
		case group == "repo" && verb == "deploy-key":
			c.noteUploads(words[min(3, len(words)):]...)
		case group == "pr":
			c.noteUploads(o.Values("-T --template")...)
		}
	}
	return c.MarkUnforeseen()
}

// noteUploads records that the latest command uploads some files.
func (c Command) noteUploads(names ...string) {
	for _, name := range names {
		last := &c.Script.Commands[len(c.Script.Commands)-1]
		last.Uploads = append(last.Uploads, c.Read(name, sim.Content{}))
	}
}
