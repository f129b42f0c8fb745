package programs

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// upload notes the files that storage and database clients, container tools and HTTPie read in order to send them.
func (c Command) upload() (sim.Content, bool) {
	switch c.program() {
	case "aws", "gsutil", "gcloud", "rclone", "s3cmd", "azcopy", "mc", "docker", "podman", "kubectl", "oc":
		o := c.parse()
		c.copyToStorage(o)
		for _, f := range argv.MessageFlags(c.program(), o) {
			if scheme, name, _ := strings.Cut(f.Value, "://"); scheme == "file" || scheme == "fileb" {
				c.noteUploads(name)
			}
		}
	case "az":
		if o := c.parse(); slices.ContainsFunc(o.Words(), func(word string) bool { return strings.HasPrefix(word, "upload") }) {
			c.noteUploads(o.Values("-f --file")...)
			c.ReadWhole(o.Values("-s --source"), nil)
		}
	case "mail", "mailx", "mutt", "neomutt", "swaks":
		for _, name := range c.parse().Values("-a -A --attach") {
			if name = strings.TrimPrefix(name, "@"); c.KindOf(name) == sim.File {
				c.noteUploads(name)
			}
		}
	case "psql", "cqlsh", "snowsql", "snow", "mongosh", "mongo", "cypher-shell", "cockroach", "usql", "prisma", "wrangler", "clickhouse-client":
		c.noteScripts("-f --file --filename --queries-file")
	case "sqlcmd":
		c.noteScripts("-i --input-file")
	case "http", "https", "xh", "xhs":
		for _, item := range c.parse().Words() {
			if _, name, ok := strings.Cut(item, "@"); ok && c.KindOf(name) == sim.File {
				c.noteUploads(name)
			}
		}
	default:
		return sim.Content{}, false
	}
	return c.MarkUnforeseen(), true
}

// noteScripts notes the files of statements that a database's client is told to run.
func (c Command) noteScripts(flags string) {
	c.noteUploads(slices.DeleteFunc(c.parse().Values(flags), func(name string) bool { return c.KindOf(name) != sim.File })...)
}

// copyToStorage reads the local sources of a subcommand such as `s3 cp`.
func (c Command) copyToStorage(o argv.Options) {
	c.noteUploads(slices.DeleteFunc(o.Values("--body"), func(name string) bool { return c.KindOf(name) != sim.File })...)
	words := o.Words()
	verb := slices.IndexFunc(words, func(word string) bool {
		return scan.InList("cp mv sync rsync copy copyto move moveto put mirror", word)
	})
	if verb < 0 || o.Has("--dryrun --dry-run") || slices.ContainsFunc(words[:verb], func(word string) bool { return scan.InList("exec run", word) }) {
		return
	}
	// The sources stand before the remote place, and flags with their values may follow it.
	words = words[verb+1:]
	remote := slices.IndexFunc(words, isRemote)
	if remote < 0 {
		remote = max(len(words)-1, 0)
	}
	for _, operand := range o.Operands[verb+1:][:remote] {
		if c.KindOf(operand.Text) != sim.Missing && !slices.Contains(o.Values("--exclude --include -x"), operand.Text) {
			c.send(operand.Text, o)
		}
	}
}

// isRemote reports whether a name has the form HOST:PATH or SCHEME://PATH.
func isRemote(name string) bool {
	host, _, found := strings.Cut(name, ":")
	return found && len(host) > 1 && !strings.Contains(host, "/")
}

// send notes that a file, or all in a folder that is not excluded, is copied to another machine.
func (c Command) send(name string, o argv.Options) {
	if c.KindOf(name) == sim.File && slices.ContainsFunc(o.Words(), isRemote) {
		c.noteUploads(name)
		return
	}
	if o.Has("-f -x --filter --include --exclude-from --include-from --files-from") {
		c.Search([]string{name}, nil) // it is not known which of the files are taken
		return
	}
	before := len(c.Script.Effects)
	c.ReadWhole([]string{name}, o.Picks())
	if len(c.Script.Effects) > before && c.copiesFolders(o) {
		last := &c.Script.Commands[len(c.Script.Commands)-1]
		last.Folders = append(last.Folders, c.Script.Effects[before])
	}
}

// copiesFolders reports whether a command copies folders to another machine, and [argv.Options.Picks] tells all that it leaves out.
func (c Command) copiesFolders(o argv.Options) bool {
	recurses := o.Has("-r -R -a --recursive --archive") || c.program() == "rclone" ||
		slices.ContainsFunc(o.Words(), func(word string) bool { return scan.InList("sync rsync mirror", word) })
	excludesOtherwise := c.program() == "gcloud" && o.Has("--exclude") || c.program() == "rsync" && o.Has("-F")
	return recurses && !excludesOtherwise && !o.Has("--filter-from --rexclude --exclude-pattern --exclude-path") &&
		scan.IsKnown(strings.Join(o.Picks(), "")) && slices.ContainsFunc(o.Words(), isRemote)
}
