package programs

import (
	"slices"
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
	case "--form": // NAME=@FILE,FILE;type=… or NAME=<FILE
		if _, value, _ := strings.Cut(f.Value, "="); strings.IndexAny(value, "@<") == 0 {
			if quoted, ok := strings.CutPrefix(value[1:], `"`); ok {
				name, _, _ = strings.Cut(quoted, `"`)
				return []string{name}
			}
			names, _, _ := strings.Cut(value[1:], ";")
			return strings.Split(names, ",")
		}
	case "--upload-file": // FILE or {FILE,FILE}
		before, rest, _ := strings.Cut(f.Value, "{")
		choices, after, _ := strings.Cut(rest, "}")
		var names []string
		for choice := range strings.SplitSeq(choices, ",") {
			names = append(names, before+choice+after)
		}
		return slices.DeleteFunc(names, func(name string) bool { return name == "." }) // the input
	case "--execute": // a line of .wgetrc
		if setting, file, _ := strings.Cut(strings.ReplaceAll(f.Value, " ", ""), "="); scan.InList("post_file post-file body_file body-file", setting) {
			return []string{file}
		}
	case "--post-file", "--body-file", "--config", "--input-file":
		return []string{f.Value}
	}
	return nil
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
