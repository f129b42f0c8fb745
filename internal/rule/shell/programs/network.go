package programs

import (
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/sim"
)

// download notes the files that curl and wget send, and the one that they are told to write.
func (c Command) download(o argv.Options) sim.Content {
	for _, value := range o.Values("--data --data-binary --data-urlencode --json --form") {
		if before, name, ok := strings.Cut(value, "@"); ok && (before == "" || strings.HasSuffix(before, "=")) {
			name, _, _ = strings.Cut(name, ";")
			c.noteUploads(name)
		}
	}
	c.noteUploads(o.Values("--upload-file --post-file")...)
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
	if words := o.Words(); len(words) > 2 && words[0] == "gist" && words[1] == "create" {
		c.noteUploads(words[2:]...)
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
