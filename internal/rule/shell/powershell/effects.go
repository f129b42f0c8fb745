package powershell

import (
	"cmp"
	"strings"

	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A cmdletCall is one use of a cmdlet. Where a Unix program does the same, it is read as that
// program too, so that a rule against `rm -rf` holds for `Remove-Item -Recurse -Force`.
type cmdletCall struct {
	programs.Command
	binding
	input object
}

func (c cmdletCall) perform(name string) object {
	switch name {
	case "Remove-Item":
		return c.as("rm", c.paths())
	case "Copy-Item":
		return c.as("cp", append(c.paths(), c.target("-Destination")))
	case "Move-Item":
		return c.as("mv", append(c.paths(), c.target("-Destination")))
	case "Rename-Item":
		old := c.target("-Path", "-LiteralPath")
		return c.as("mv", []sim.Word{old, {Text: old.Text[:strings.LastIndexByte(old.Text, '/')+1] + c.target("-NewName").Text}})
	case "Get-Content":
		return streamOf(sim.UnknownIf(c.has("-TotalCount") || c.has("-Head") || c.has("-First") || c.has("-Tail"), c.as("cat", c.paths()).lines()))
	case "Select-String":
		if c.has("-Path") || c.has("-LiteralPath") {
			c.ReadAll(c.ExpandGlobs(c.paths()), sim.Content{})
		}
		return objectOf(scan.Unknown)
	case "Set-Content", "Add-Content", "Clear-Content", "Out-File", "Tee-Object":
		return c.setContent(name)
	case "New-Item":
		c.newItem()
	case "Get-ChildItem":
		return c.childItems()
	case "Set-Location":
		c.Chdir(c.target("-Path", "-LiteralPath").Text)
	case "Push-Location":
		c.Pushd(c.target("-Path", "-LiteralPath").Text)
	case "Pop-Location":
		c.Popd()
	default:
		return c.performOther(name)
	}
	return object{}
}

func (c cmdletCall) performOther(name string) object {
	switch name {
	case "Get-Location":
		return objectOf(c.Variable("PWD"))
	case "Get-Item", "Resolve-Path":
		return objectOf(c.ExpandGlobs(c.paths())...)
	case "Import-Csv", "Get-FileHash", "Compress-Archive":
		c.Search(c.ExpandGlobs(c.paths()), nil)
		if name == "Compress-Archive" {
			c.Write(c.AbsTarget(c.target("-DestinationPath").Text), sim.UnknownText(), false)
		}
		return objectOf(scan.Unknown)
	case "Export-Csv":
		c.Write(c.AbsTarget(c.target("-Path", "-LiteralPath").Text), sim.UnknownText(), false)
		return object{}
	case "Join-Path":
		child, _ := c.get("-ChildPath")
		return objectOf(strings.Join(append([]string{c.text("-Path")}, child.texts()...), "/"))
	case "Write-Output":
		return c.given("-InputObject")
	case "Invoke-Expression":
		return streamOf(c.RunPowerShell(c.given("-Command").lines().InlineText(), sim.Content{}))
	case "Start-Process":
		arguments, _ := c.get("-ArgumentList")
		return streamOf(c.In(cmp.Or(c.text("-WorkingDirectory"), ".")).WindowsLine(`"` + c.text("-FilePath") + `" ` + arguments.text()))
	case "Send-MailMessage":
		return c.mail()
	case "Invoke-WebRequest", "Invoke-RestMethod":
		return c.request()
	}
	verb, _, _ := strings.Cut(strings.ToLower(name), "-")
	switch {
	case strings.EqualFold(name, "Out-Null") || verb == "write":
		return object{}
	case strings.EqualFold(name, "Out-String"):
		return c.input
	case !scan.InList(readOnlyVerbs, verb):
		c.MarkUnforeseen()
	}
	return objectOf(scan.Unknown)
}

// as runs the model of the Unix program that does the same.
func (c cmdletCall) as(program string, operands []sim.Word) object {
	words := sim.PlainWords(program)
	if c.has("-Recurse") {
		words = append(words, sim.Word{Text: "-r"})
	}
	if c.has("-Force") {
		words = append(words, sim.Word{Text: "-f"})
	}
	return streamOf(c.With(append(words, operands...)).Run())
}

// given is a parameter's value, or else what the pipe brings.
func (c cmdletCall) given(names ...string) object {
	if value, ok := c.get(names...); ok {
		return value
	}
	return c.input
}

func (c cmdletCall) target(names ...string) sim.Word {
	return sim.Word{Text: c.WindowsName(cmp.Or(c.text(names...), "."))}
}

// paths are the files that the call is about, with their wildcards.
func (c cmdletCall) paths() []sim.Word {
	if c.has("-Include") || c.has("-Exclude") || c.has("-Filter") {
		return sim.PlainWords(scan.Unknown)
	}
	value := c.given("-Path", "-FilePath", "-LiteralPath")
	names := value.items
	if value.streamed {
		names = strings.FieldsFunc(value.stream.Text(), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	var words []sim.Word
	for _, name := range names {
		w := sim.Wildcard(c.WindowsName(name))
		if c.has("-LiteralPath") {
			w.Glob = ""
		}
		// A drive such as Env: or HKCU: holds no files.
		if drive, _, ok := strings.Cut(w.Text, ":"); !ok || len(drive) < 2 || strings.Contains(drive, "/") {
			words = append(words, w)
		}
	}
	return words
}

func (c cmdletCall) setContent(name string) object {
	text := c.given("-Value", "-InputObject").lines()
	if c.has("-NoNewline") {
		text = text.Filter(func(text string) string { return strings.TrimSuffix(text, "\n") })
	}
	if name == "Clear-Content" {
		text = sim.Content{}
	}
	if _, named := c.get("-Path", "-FilePath", "-LiteralPath"); named {
		for _, file := range c.ExpandGlobs(c.paths()) {
			c.Write(c.AbsTarget(file), text, name == "Add-Content" || c.has("-Append"))
		}
	} else if name != "Tee-Object" {
		c.MarkUnforeseen()
	}
	if name == "Tee-Object" {
		return c.input
	}
	return object{}
}

func (c cmdletCall) newItem() {
	names := []string{"."}
	if c.has("-Path") {
		names = sim.TextsOf(c.paths())
	}
	for _, name := range names {
		if c.has("-Name") {
			name += "/" + c.target("-Name").Text
		}
		switch kind := strings.ToLower(c.text("-ItemType", "-Type")); {
		case strings.HasPrefix(kind, "d"):
			c.Mkdir([]string{name})
		case scan.InList("symboliclink junction hardlink", kind):
			c.Link(c.AbsTarget(name), cmp.Or(c.Abs(c.target("-Target", "-Value").Text), scan.Unknown))
		default:
			c.Write(c.AbsTarget(name), sim.Literal(c.given("-Value").text()), false)
		}
	}
}

// childItems models Get-ChildItem. Like find, it lists files only if a later stage needs them.
func (c cmdletCall) childItems() object {
	s := programs.FileSearch{MinDepth: 1, MaxDepth: 1, Understood: !c.has("-Exclude") && !c.has("-Depth")}
	root, glob := c.target("-Path", "-LiteralPath").Text, c.text("-Filter", "-Include")
	if dir := root[:strings.LastIndexByte(root, '/')+1]; strings.ContainsAny(root[len(dir):], "*?") {
		root, glob = cmp.Or(dir, "."), cmp.Or(glob, root[len(dir):])
	}
	if s.Roots = []string{root}; glob != "" {
		s.AddTest([]string{"-iname", glob})
	}
	if c.has("-Recurse") {
		s.MaxDepth = sim.MaxNesting
	}
	if c.has("-File") {
		s.AddTest([]string{"-type", "f"})
	} else if c.has("-Directory") {
		s.AddTest([]string{"-type", "d"})
	}
	return streamOf(s.Listing(c.Subshell(), "\n"))
}

func (c cmdletCall) mail() object {
	words := []string{"mail", "-s", c.text("-Subject")}
	attachments, _ := c.get("-Attachments")
	for _, name := range attachments.texts() {
		words = append(words, "-A", c.WindowsName(name))
	}
	body, _ := c.get("-Body")
	mail := c.With(sim.PlainWords(append(words, c.text("-To"))...))
	mail.Stdin = body.lines()
	return streamOf(mail.Run())
}

func (c cmdletCall) request() object {
	words := []string{"curl", c.text("-Uri")}
	for _, pair := range [...][2]string{{"-Method", "-X"}, {"-Headers", "-H"}, {"-Body", "--data-raw"}, {"-OutFile", "-o"}, {"-InFile", "-T"}} {
		switch value := c.text(pair[0]); {
		case value == "":
		case pair[0] == "-Method":
			words = append(words, pair[1], strings.ToUpper(value))
		case strings.HasSuffix(pair[0], "File"):
			words = append(words, pair[1], c.WindowsName(value))
		default:
			words = append(words, pair[1], value)
		}
	}
	curl := c.With(sim.PlainWords(words...))
	if body, _ := c.get("-Body"); body.stream.OnDisk || body.stream.Filtered { // -Body (Get-Content FILE)
		curl.FileWords = []sim.Content{body.stream}
	}
	return streamOf(curl.Run())
}
