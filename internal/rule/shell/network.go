package shell

import "strings"

// download notes the files that curl and wget send, and the one that they are told to write.
func (c call) download(o options) content {
	for _, value := range o.values("--data --data-binary --data-urlencode --json --form") {
		if before, name, ok := strings.Cut(value, "@"); ok && (before == "" || strings.HasSuffix(before, "=")) {
			name, _, _ = strings.Cut(name, ";")
			c.send(name)
		}
	}
	c.send(o.values("--upload-file --post-file")...)
	outputs := o.values("--output --output-document")
	for _, name := range outputs {
		if name != "-" {
			c.write(c.aim(name), unknownText(), false)
		}
	}
	if o.has("--remote-name -D -c") || c.program() == "wget" && outputs == nil {
		c.unforeseen()
	}
	return unknownText()
}

// gh notes the files that it posts.
func (c call) gh(o options) content {
	for _, value := range o.values("-F --field") { // -F is --body-file, but --field to `gh api`
		if _, name, ok := strings.Cut(value, "=@"); ok {
			c.send(name)
		} else if o.first() != "api" {
			c.send(value)
		}
	}
	c.send(o.values("--body-file --notes-file --input")...)
	if words := o.words(); len(words) > 2 && words[0] == "gist" && words[1] == "create" {
		c.send(words[2:]...)
	}
	return c.unforeseen()
}

// send notes that the command last recorded uploads some files.
func (c call) send(names ...string) {
	for _, name := range names {
		last := &c.script.Commands[len(c.script.Commands)-1]
		last.sends = append(last.sends, c.read(name, content{}))
	}
}
