package require

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// Message is the whole message that the gate's command is given: that of a commit, or the
// title, a blank line and the body of a pull request. It is false if that cannot be known.
func (g *Gate) Message() (string, bool) {
	c, _ := g.Command()
	// The text of "$(cat FILE)" is kept beside the words, and not in them.
	fromFile := func(word string) bool { return word == scan.Unknown || strings.HasSuffix(word, "="+scan.Unknown) }
	if at := slices.IndexFunc(c.Args, fromFile); at >= 0 && len(c.Uploads) == 1 && !slices.ContainsFunc(c.Args[at+1:], fromFile) && !c.HasFlag("-F") && !g.followsWriter() {
		c.Args = slices.Concat(c.Args[:at], []string{strings.TrimSuffix(c.Args[at], scan.Unknown) + c.Uploads[0].Text()}, c.Args[at+1:])
	}
	var message string
	if c.Key() == "gh" || c.Key() == "glab" {
		message = g.titleAndBody(c)
	} else {
		message = g.commitMessage(c)
	}
	return Tidy(message), scan.IsKnown(message)
}

// Tidy drops the blank lines around a message and the spaces at the ends of its lines, as git does.
func Tidy(message string) string {
	lines := strings.Split(text.Normalize(message), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func (g *Gate) commitMessage(c shell.Command) string {
	verb, o := gitCall(c)
	if verb == "" {
		o, _ = c.Options()
	}
	paragraphs := o.Values("--message")
	if len(paragraphs) == 0 {
		paragraphs = o.Values("-m")
	}
	if file := o.Value("-F --file"); file != "" {
		paragraphs = append(paragraphs, g.fileText(c, file))
	}
	if len(paragraphs) == 0 || o.Has("--fixup --squash") {
		return scan.Unknown
	}
	var trailers []string
	for _, trailer := range o.Values("--trailer") {
		if at := strings.IndexAny(trailer, ":="); at >= 0 {
			trailer = trailer[:at] + ": " + strings.TrimSpace(trailer[at+1:])
		}
		trailers = append(trailers, trailer)
	}
	if o.Has("--signoff") {
		trailers = append(trailers, "Signed-off-by: "+g.tree.committer())
	}
	for i := range paragraphs {
		paragraphs[i] = Tidy(paragraphs[i])
	}
	return strings.Join(append(paragraphs, strings.Join(trailers, "\n")), "\n\n")
}

func (t *Tree) committer() string {
	ctx, cancel := t.context()
	defer cancel()
	ident, err := t.repo.Run(ctx, "var", "GIT_COMMITTER_IDENT")
	if err != nil {
		return scan.Unknown
	}
	return ident[:strings.LastIndexByte(ident, '>')+1]
}

func (g *Gate) titleAndBody(c shell.Command) string {
	o, _ := c.Options()
	body := o.Value("-b --body --description")
	if file := o.Value("-F --body-file"); file != "" {
		body = g.fileText(c, file)
	} else if !o.Has("-b --body --description") && (!opensPullRequest(c) || o.Has("-f --fill --fill-first --fill-verbose -T --template")) {
		body = scan.Unknown
	}
	return cmp.Or(o.Value("-t --title"), scan.Unknown) + "\n\n" + body
}

func (g *Gate) followsWriter() bool {
	return slices.ContainsFunc(g.line.Steps[:g.at], func(s shell.Step) bool { return mayWrite(s, nil) })
}

// fileText is what a file will hold when the gate's command reads it. The name - stands for its input.
func (g *Gate) fileText(c shell.Command, name string) string {
	if name == "-" || name == "/dev/stdin" {
		return cmp.Or(c.Stdin(), scan.Unknown)
	}
	file := toolcall.Native(name)
	if !filepath.IsAbs(file) && FolderOf(c) != "" {
		file = filepath.Join(FolderOf(c), file)
	}
	if !filepath.IsAbs(file) || !scan.IsKnown(file) || g.followsWriter() {
		return scan.Unknown
	}
	file = toolcall.Resolve(file)
	for _, e := range slices.Backward(g.line.Effects[:g.line.Steps[g.at].From]) {
		if e.Path == file && e.Act != rule.Read {
			return e.After.Text()
		}
	}
	if content, err := toolcall.OnDisk(file)(); err == nil && content != "" {
		return content
	}
	return scan.Unknown
}
