package shell

import (
	"cmp"
	"strings"

	"ringi/internal/rule"
)

// fileTool follows the programs that make, move and delete files.
func (c call) fileTool() (content, bool) {
	switch c.program() {
	case "rm", "unlink", "trash", "rimraf":
		o := c.parse()
		for _, name := range o.words() {
			c.remove(name, o.has("-r") || listed("trash rimraf", c.program()))
		}
	case "rmdir":
		for _, name := range c.parse().words() {
			if named := c.abs(name); c.isFolder(name) && len(c.disk.names(c.disk.resolve(named))) == 0 {
				c.remove(name, true)
			}
		}
	case "mkdir":
		c.mkdir(c.parse().words())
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
		c.readAll(o.values("-in -key -inkey"), c.stdin)
		for _, name := range o.values("-out -keyout") {
			c.write(c.aim(name), unknownText(), false)
		}
		return unknownText(), true
	case "dd":
		return c.dd(), true
	case "curl", "wget":
		return c.download(c.parse()), true
	case "gh", "glab":
		return c.gh(c.parse()), true
	case "tar", "zip", "unzip", "gzip", "gunzip", "bzip2", "xz":
		return c.archive(c.parse()), true
	default:
		return content{}, false
	}
	return content{}, true
}

func (sc *scope) mkdir(names []string) {
	for _, name := range names {
		if named := sc.abs(name); named != "" {
			sc.makeFolders(sc.disk.resolve(named))
		}
	}
}

func (c call) resize(o options) {
	for _, name := range o.words() {
		named := c.aim(name)
		if e := c.disk.at(c.disk.resolve(named)); named != "" && (e.kind == missing && o.has("-c") || unmatched(name, e)) {
			continue
		}
		switch {
		case c.program() == "touch":
			c.write(named, content{}, true)
		case o.has("-u"):
			c.remove(name, false)
		case o.value("-s") == "0":
			c.write(named, content{}, false)
		default:
			c.write(named, unknownText(), false)
		}
	}
}

// sourcesAndDestination reads the operands of cp, mv and ln.
func sourcesAndDestination(o options) (sources []string, destination string, t transfer) {
	names := o.words()
	t = transfer{keepsOld: o.has("-n"), ontoName: o.has("-T"), intoFolder: o.has("-t") || len(names) > 2}
	switch {
	case o.has("-t"):
		return names, o.value("-t"), t
	case len(names) < 2:
		return nil, "", t
	}
	return names[:len(names)-1], names[len(names)-1], t
}

func (c call) copyOrMove(o options) {
	if c.program() == "install" && o.has("-d") {
		c.mkdir(o.words())
		return
	}
	sources, destination, t := sourcesAndDestination(o)
	if sources == nil && !known(o.first()) {
		c.unforeseen()
	}
	t.moves = c.program() == "mv"
	t.folders = t.moves || o.has("-r -a")
	for _, source := range sources {
		if o.has("--parents") {
			c.transfer(source, destination+"/"+source, transfer{folders: t.folders, ontoName: true})
		} else {
			c.transfer(source, destination, t)
		}
	}
}

func (c call) ln(o options) {
	sources, destination, t := sourcesAndDestination(o)
	if len(o.operands) == 1 && !o.has("-t") {
		sources, destination = o.words(), "."
	}
	if named := c.abs(destination); o.has("-n") && named != "" && c.disk.at(c.disk.resolveParent(named)).kind == symlink {
		t.ontoName = true
	}
	for _, source := range sources {
		target := source
		if !o.has("-s") || o.has("-r") { // a write through a hard link reaches its twin just the same
			target = cmp.Or(c.abs(source), Unknown)
		}
		c.link(c.destinationOf(source, destination, t), target)
	}
}

// sync follows the local side of rsync and scp.
func (c call) sync(o options) {
	names := o.words()
	if len(names) < 2 || o.has("--dry-run") {
		return
	}
	c.unforeseen()
	remote := func(name string) bool {
		host, _, found := strings.Cut(name, ":")
		return found && len(host) > 1 && !strings.Contains(host, "/")
	}
	filtered := o.has("-f --filter --exclude --include --exclude-from --include-from --files-from")
	destination := names[len(names)-1]
	for _, source := range names[:len(names)-1] {
		switch {
		case remote(source) || filtered:
		case remote(destination):
			c.read(source, content{})
		case c.isFolder(source):
			c.transfer(source, destination, transfer{folders: o.has("-r -a"), ontoName: strings.HasSuffix(source, "/"), intoFolder: true})
		default:
			c.transfer(source, destination, transfer{intoFolder: len(names) > 2})
		}
	}
}

func (c call) dd() content {
	settings := map[string]string{"if": "-"}
	for _, arg := range c.args() {
		name, value, _ := strings.Cut(arg, "=")
		settings[name] = value
	}
	text := c.read(settings["if"], c.stdin)
	appends := strings.Contains(settings["oflag"], "append")
	if settings["count"]+settings["skip"]+settings["seek"] != "" || settings["conv"] != "" && !appends {
		text = unknownText()
	}
	if name, ok := settings["of"]; ok {
		c.write(c.aim(name), text, appends)
		return content{}
	}
	return text
}

// archive notes what is packed, and into what. What is unpacked cannot be foreseen.
func (c call) archive(o options) content {
	names := o.words()
	switch program := c.program(); {
	case program == "tar":
		c.tar()
	case program == "unzip":
		c.unpackInto(o.values("-d"))
	case program == "zip" && len(names) > 1 && !o.has("-x -d"):
		c.search(names[1:], nil)
		c.write(c.aim(names[0]), unknownText(), false)
	case program != "zip":
		c.search(names, nil)
		for _, name := range names {
			if !o.has("-c -k -l -t --stdout --keep --list --test") && name != "-" {
				c.remove(name, false)
			}
		}
	}
	return c.unforeseen()
}

func (c call) tar() {
	args := c.expandGlobs(c.words[1:])
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args[0] = "-" + args[0]
	}
	o := grammarOf("tar").parse(args)
	if o.has("-x") {
		c.unpackInto(o.values("-C"))
	}
	if !o.has("-c") {
		return
	}
	if name := o.value("-f"); name != "" && name != "-" {
		c.write(c.aim(name), unknownText(), false)
	}
	c.in(cmp.Or(o.value("-C"), ".")).search(o.words(), o.picks())
}

// unpackInto notes that files of unknown names arrive in some folders.
func (c call) unpackInto(folders []string) {
	for _, name := range folders {
		if named := c.aim(name); named != "" {
			c.emit(Effect{Act: rule.Create, Path: c.disk.resolve(named), Named: named, Folder: true, after: unknownText()})
		}
	}
}
