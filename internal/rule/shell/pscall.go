package shell

import (
	"cmp"
	"strings"
)

// A psCall is one use of a cmdlet. Where a Unix program does the same, it is read as that
// program too, so that a rule against `rm -rf` holds for `Remove-Item -Recurse -Force`.
type psCall struct {
	call
	binding
	input psValue
}

func (c psCall) perform(name string) psValue {
	switch name {
	case "Remove-Item":
		return c.as("rm", c.paths())
	case "Copy-Item":
		return c.as("cp", append(c.paths(), c.target("-Destination")))
	case "Move-Item":
		return c.as("mv", append(c.paths(), c.target("-Destination")))
	case "Rename-Item":
		old := c.target("-Path", "-LiteralPath")
		return c.as("mv", []word{old, {text: old.text[:strings.LastIndexByte(old.text, '/')+1] + c.target("-NewName").text}})
	case "Get-Content":
		return psStream(unless(c.has("-TotalCount") || c.has("-Head") || c.has("-First") || c.has("-Tail"), c.as("cat", c.paths()).lines()))
	case "Select-String":
		if c.has("-Path") || c.has("-LiteralPath") {
			c.readAll(c.expandGlobs(c.paths()), content{})
		}
		return psText(Unknown)
	case "Set-Content", "Add-Content", "Clear-Content", "Out-File", "Tee-Object":
		return c.setContent(name)
	case "New-Item":
		c.newItem()
	case "Get-ChildItem":
		return c.childItems()
	case "Set-Location":
		c.chdir(c.target("-Path", "-LiteralPath").text)
	case "Push-Location":
		c.pushd(c.target("-Path", "-LiteralPath").text)
	case "Pop-Location":
		c.popd()
	default:
		return c.performOther(name)
	}
	return psValue{}
}

func (c psCall) performOther(name string) psValue {
	switch name {
	case "Get-Location":
		return psText(c.variable("PWD"))
	case "Get-Item", "Resolve-Path":
		return psText(c.expandGlobs(c.paths())...)
	case "Import-Csv", "Get-FileHash", "Compress-Archive":
		c.search(c.expandGlobs(c.paths()), nil)
		if name == "Compress-Archive" {
			c.write(c.aim(c.target("-DestinationPath").text), unknownText(), false)
		}
		return psText(Unknown)
	case "Export-Csv":
		c.write(c.aim(c.target("-Path", "-LiteralPath").text), unknownText(), false)
		return psValue{}
	case "Join-Path":
		child, _ := c.get("-ChildPath")
		return psText(strings.Join(append([]string{c.text("-Path")}, child.texts()...), "/"))
	case "Write-Output":
		return c.given("-InputObject")
	case "Invoke-Expression":
		return psStream(c.powerShell(c.given("-Command").lines().typed(), content{}))
	case "Start-Process":
		arguments, _ := c.get("-ArgumentList")
		return psStream(c.in(cmp.Or(c.text("-WorkingDirectory"), ".")).windowsLine(`"` + c.text("-FilePath") + `" ` + arguments.text()))
	case "Invoke-WebRequest", "Invoke-RestMethod":
		return c.request()
	}
	verb, _, _ := strings.Cut(strings.ToLower(name), "-")
	switch {
	case strings.EqualFold(name, "Out-Null") || verb == "write":
		return psValue{}
	case strings.EqualFold(name, "Out-String"):
		return c.input
	case !listed(psLookingVerbs, verb):
		c.unforeseen()
	}
	return psText(Unknown)
}

// as reads the call as a Unix program.
func (c psCall) as(program string, operands []word) psValue {
	words := plainWords(program)
	if c.has("-Recurse") {
		words = append(words, word{text: "-r"})
	}
	if c.has("-Force") {
		words = append(words, word{text: "-f"})
	}
	return psStream(c.with(append(words, operands...)).run())
}

// given is a parameter's value, or else what the pipe brings.
func (c psCall) given(names ...string) psValue {
	if value, ok := c.get(names...); ok {
		return value
	}
	return c.input
}

func (c psCall) target(names ...string) word {
	return word{text: c.windowsName(cmp.Or(c.text(names...), "."))}
}

// paths are the files that the call is about, with their wildcards.
func (c psCall) paths() []word {
	if c.has("-Include") || c.has("-Exclude") || c.has("-Filter") {
		return plainWords(Unknown)
	}
	value := c.given("-Path", "-FilePath", "-LiteralPath")
	names := value.items
	if value.streamed {
		names = strings.FieldsFunc(value.stream.text(), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	var words []word
	for _, name := range names {
		w := wildcard(c.windowsName(name))
		if c.has("-LiteralPath") {
			w.glob = ""
		}
		// A drive such as Env: or HKCU: holds no files.
		if drive, _, ok := strings.Cut(w.text, ":"); !ok || len(drive) < 2 || strings.Contains(drive, "/") {
			words = append(words, w)
		}
	}
	return words
}

func (c psCall) setContent(name string) psValue {
	text := c.given("-Value", "-InputObject").lines()
	if c.has("-NoNewline") {
		text = text.through(func(text string) string { return strings.TrimSuffix(text, "\n") })
	}
	if name == "Clear-Content" {
		text = content{}
	}
	if _, named := c.get("-Path", "-FilePath", "-LiteralPath"); named {
		for _, file := range c.expandGlobs(c.paths()) {
			c.write(c.aim(file), text, name == "Add-Content" || c.has("-Append"))
		}
	} else if name != "Tee-Object" {
		c.unforeseen()
	}
	if name == "Tee-Object" {
		return c.input
	}
	return psValue{}
}

func (c psCall) newItem() {
	names := []string{"."}
	if c.has("-Path") {
		names = textsOf(c.paths())
	}
	for _, name := range names {
		if c.has("-Name") {
			name += "/" + c.target("-Name").text
		}
		switch kind := strings.ToLower(c.text("-ItemType", "-Type")); {
		case strings.HasPrefix(kind, "d"):
			c.mkdir([]string{name})
		case listed("symboliclink junction hardlink", kind):
			c.link(c.aim(name), cmp.Or(c.abs(c.target("-Target", "-Value").text), Unknown))
		default:
			c.write(c.aim(name), literal(c.given("-Value").text()), false)
		}
	}
}

// childItems lists files only when a later stage asks, as find does.
func (c psCall) childItems() psValue {
	s := search{minDepth: 1, maxDepth: 1, plain: !c.has("-Exclude") && !c.has("-Depth")}
	root, glob := c.target("-Path", "-LiteralPath").text, c.text("-Filter", "-Include")
	if dir := root[:strings.LastIndexByte(root, '/')+1]; strings.ContainsAny(root[len(dir):], "*?") {
		root, glob = cmp.Or(dir, "."), cmp.Or(glob, root[len(dir):])
	}
	if s.roots = []string{root}; glob != "" {
		s.addTest([]string{"-iname", glob})
	}
	if c.has("-Recurse") {
		s.maxDepth = MaxNesting
	}
	if c.has("-File") {
		s.addTest([]string{"-type", "f"})
	} else if c.has("-Directory") {
		s.addTest([]string{"-type", "d"})
	}
	return psStream(s.listing(c.subshell(), "\n"))
}

func (c psCall) request() psValue {
	words := []string{"curl", c.text("-Uri")}
	for _, pair := range [...][2]string{{"-Method", "-X"}, {"-Headers", "-H"}, {"-Body", "--data-raw"}, {"-OutFile", "-o"}, {"-InFile", "-T"}} {
		switch value := c.text(pair[0]); {
		case value == "":
		case pair[0] == "-Method":
			words = append(words, pair[1], strings.ToUpper(value))
		case strings.HasSuffix(pair[0], "File"):
			words = append(words, pair[1], c.windowsName(value))
		default:
			words = append(words, pair[1], value)
		}
	}
	return psStream(c.with(plainWords(words...)).run())
}
