package programs

import (
	"cmp"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// fileTool models the programs that create, move and delete files.
func (c Command) fileTool() (sim.Content, bool) {
	switch c.program() {
	case "rm", "unlink", "trash", "rimraf":
		o := c.parse()
		for _, name := range o.Words() {
			c.Remove(name, o.Has("-r") || scan.InList("trash rimraf", c.program()))
		}
	case "rmdir":
		for _, name := range c.parse().Words() {
			if named := c.Abs(name); c.IsFolder(name) && len(c.Disk.Names(c.Disk.Resolve(named))) == 0 {
				c.Remove(name, true)
			}
		}
	case "mkdir":
		c.Mkdir(c.parse().Words())
	case "touch", "truncate", "shred":
		c.resize(c.parse())
	case "cp", "mv", "install":
		c.copyOrMove(c.parse())
	case "ln":
		c.ln(c.parse())
	case "rsync", "scp":
		c.sync(c.parse())
	case "openssl":
		o := c.parse()
		c.ReadAll(o.Values("-in -key -inkey"), c.Stdin)
		for _, name := range o.Values("-out -keyout") {
			c.Write(c.AbsTarget(name), sim.UnknownText(), false)
		}
		return sim.UnknownText(), true
	case "dd":
		return c.dd(), true
	case "curl", "wget":
		return c.download(c.parse()), true
	case "gh", "glab":
		return c.gh(c.parse()), true
	case "tar", "zip", "unzip", "gzip", "gunzip", "bzip2", "xz":
		return c.archive(c.parse()), true
	default:
		return sim.Content{}, false
	}
	return sim.Content{}, true
}

func (c Command) resize(o argv.Options) {
	for _, name := range o.Words() {
		named := c.AbsTarget(name)
		if e := c.Disk.At(c.Disk.Resolve(named)); named != "" && (e.Kind == sim.Missing && o.Has("-c") || sim.IsUnmatchedGlob(name, e)) {
			continue
		}
		switch {
		case c.program() == "touch":
			c.Write(named, sim.Content{}, true)
		case o.Has("-u"):
			c.Remove(name, false)
		case o.Value("-s") == "0":
			c.Write(named, sim.Content{}, false)
		default:
			c.Write(named, sim.UnknownText(), false)
		}
	}
}

// sourcesAndDestination reads the operands of cp, mv and ln.
func sourcesAndDestination(o argv.Options) (sources []string, destination string, t sim.Transfer) {
	names := o.Words()
	t = sim.Transfer{KeepsOld: o.Has("-n"), OntoName: o.Has("-T"), IntoFolder: o.Has("-t") || len(names) > 2}
	switch {
	case o.Has("-t"):
		return names, o.Value("-t"), t
	case len(names) < 2:
		return nil, "", t
	}
	return names[:len(names)-1], names[len(names)-1], t
}

func (c Command) copyOrMove(o argv.Options) {
	if c.program() == "install" && o.Has("-d") {
		c.Mkdir(o.Words())
		return
	}
	sources, destination, t := sourcesAndDestination(o)
	if sources == nil && !scan.IsKnown(o.First()) {
		c.MarkUnforeseen()
	}
	t.Moves = c.program() == "mv"
	t.Folders = t.Moves || o.Has("-r -a")
	for _, source := range sources {
		if o.Has("--parents") {
			c.Transfer(source, destination+"/"+source, sim.Transfer{Folders: t.Folders, OntoName: true})
		} else {
			c.Transfer(source, destination, t)
		}
	}
}

func (c Command) ln(o argv.Options) {
	sources, destination, t := sourcesAndDestination(o)
	if len(o.Operands) == 1 && !o.Has("-t") {
		sources, destination = o.Words(), "."
	}
	if named := c.Abs(destination); o.Has("-n") && named != "" && c.Disk.At(c.Disk.ResolveParent(named)).Kind == sim.Symlink {
		t.OntoName = true
	}
	for _, source := range sources {
		target := source
		if !o.Has("-s") || o.Has("-r") { // a write through a hard link changes the original too
			target = cmp.Or(c.Abs(source), scan.Unknown)
		}
		c.Link(c.DestinationOf(source, destination, t), target)
	}
}

// sync models the local side of rsync and scp.
func (c Command) sync(o argv.Options) {
	names := o.Words()
	if len(names) < 2 || o.Has("--dry-run") {
		return
	}
	c.MarkUnforeseen()
	filtered := o.Has("-f --filter --exclude --include --exclude-from --include-from --files-from")
	destination := names[len(names)-1]
	for _, source := range names[:len(names)-1] {
		switch {
		case isRemote(source):
		case isRemote(destination):
			c.send(source, o)
		case filtered:
		case c.IsFolder(source):
			c.Transfer(source, destination, sim.Transfer{Folders: o.Has("-r -a"), OntoName: strings.HasSuffix(source, "/"), IntoFolder: true})
		default:
			c.Transfer(source, destination, sim.Transfer{IntoFolder: len(names) > 2})
		}
	}
}

func (c Command) dd() sim.Content {
	settings := map[string]string{"if": "-"}
	for _, arg := range c.args() {
		name, value, _ := strings.Cut(arg, "=")
		settings[name] = value
	}
	text := c.Read(settings["if"], c.Stdin)
	appends := strings.Contains(settings["oflag"], "append")
	if settings["count"]+settings["skip"]+settings["seek"] != "" || settings["conv"] != "" && !appends {
		text = sim.UnknownText()
	}
	if name, ok := settings["of"]; ok {
		c.Write(c.AbsTarget(name), text, appends)
		return sim.Content{}
	}
	return text
}

// archive notes what is packed, and into what. What is unpacked cannot be foreseen.
func (c Command) archive(o argv.Options) sim.Content {
	names := o.Words()
	switch program := c.program(); {
	case program == "tar":
		c.tar()
	case program == "unzip":
		c.unpackInto(o.Values("-d"))
	case program == "zip" && len(names) > 1 && !o.Has("-x -d"):
		c.Search(names[1:], nil)
		c.Write(c.AbsTarget(names[0]), sim.UnknownText(), false)
	case program != "zip":
		c.Search(names, nil)
		for _, name := range names {
			if !o.Has("-c -k -l -t --stdout --keep --list --test") && name != "-" {
				c.Remove(name, false)
			}
		}
	}
	return c.MarkUnforeseen()
}

func (c Command) tar() {
	args := c.ExpandGlobs(c.Words[1:])
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args[0] = "-" + args[0]
	}
	o := argv.GrammarOf("tar").Parse(args)
	if o.Has("-x") {
		c.unpackInto(o.Values("-C"))
	}
	if !o.Has("-c") {
		return
	}
	if name := o.Value("-f"); name != "" && name != "-" {
		c.Write(c.AbsTarget(name), sim.UnknownText(), false)
	}
	c.In(cmp.Or(o.Value("-C"), ".")).Search(o.Words(), o.Picks())
}

// unpackInto notes that files of unknown names arrive in some folders.
func (c Command) unpackInto(folders []string) {
	for _, name := range folders {
		if named := c.AbsTarget(name); named != "" {
			c.Emit(sim.Effect{Act: rule.Create, Path: c.Disk.Resolve(named), Named: named, Folder: true, After: sim.UnknownText()})
		}
	}
}
