package powershell

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A cmdlet is one of PowerShell's own commands.
type cmdlet struct {
	name       string
	positional string // the parameters that bare values fill, in order
	valued     string // its other parameters that take a value
}

const (
	commonParameters = "-LiteralPath -Include -Exclude -Filter -Encoding -ErrorAction -EA -WarningAction"
	cmdletVerbs      = "get set new add remove clear copy move rename invoke start stop restart test write out select where foreach sort format " +
		"measure convertto convertfrom import export install uninstall update enable disable expand compress resolve split group compare"
	// Cmdlets with these verbs only read or reformat their input.
	readOnlyVerbs = "get test write out select where foreach sort format measure convertto convertfrom resolve split group compare"
)

func cmdletOf(name string) (cmdlet, bool) {
	for _, c := range [...]struct {
		aliases string
		cmdlet
	}{
		{"rm ri del erase rd rmdir", cmdlet{"Remove-Item", "-Path", ""}},
		{"cp cpi copy", cmdlet{"Copy-Item", "-Path -Destination", ""}},
		{"mv mi move", cmdlet{"Move-Item", "-Path -Destination", ""}},
		{"ren rni", cmdlet{"Rename-Item", "-Path -NewName", ""}},
		{"ni", cmdlet{"New-Item", "-Path", "-Name -ItemType -Type -Value -Target"}},
		{"sc", cmdlet{"Set-Content", "-Path -Value", ""}},
		{"ac", cmdlet{"Add-Content", "-Path -Value", ""}},
		{"clc", cmdlet{"Clear-Content", "-Path", ""}},
		{"", cmdlet{"Out-File", "-FilePath", "-Path -InputObject -Width"}},
		{"tee", cmdlet{"Tee-Object", "-FilePath", "-Path -InputObject -Variable"}},
		{"cat gc type", cmdlet{"Get-Content", "-Path", "-TotalCount -Head -First -Tail"}},
		{"gi", cmdlet{"Get-Item", "-Path", ""}},
		{"rvpa", cmdlet{"Resolve-Path", "-Path", ""}},
		{"ipcsv", cmdlet{"Import-Csv", "-Path", "-Delimiter -Header"}},
		{"epcsv", cmdlet{"Export-Csv", "-Path", "-Delimiter -InputObject"}},
		{"", cmdlet{"Get-FileHash", "-Path", "-Algorithm"}},
		{"", cmdlet{"Compress-Archive", "-Path -DestinationPath", "-CompressionLevel"}},
		{"sls", cmdlet{"Select-String", "-Pattern -Path", "-Context"}},
		{"ls dir gci", cmdlet{"Get-ChildItem", "-Path -Filter", "-Depth"}},
		{"cd sl chdir", cmdlet{"Set-Location", "-Path", ""}},
		{"pushd", cmdlet{"Push-Location", "-Path", ""}},
		{"popd", cmdlet{"Pop-Location", "", ""}},
		{"pwd gl", cmdlet{"Get-Location", "", ""}},
		{"", cmdlet{"Join-Path", "-Path -ChildPath", ""}},
		{"echo write", cmdlet{"Write-Output", "-InputObject", ""}},
		{"iex", cmdlet{"Invoke-Expression", "-Command", ""}},
		{"start saps", cmdlet{"Start-Process", "-FilePath -ArgumentList", "-WorkingDirectory -Verb -WindowStyle"}},
		{"iwr", cmdlet{"Invoke-WebRequest", "-Uri", "-Method -Body -Headers -OutFile -InFile -ContentType"}},
		{"irm", cmdlet{"Invoke-RestMethod", "-Uri", "-Method -Body -Headers -OutFile -InFile -ContentType"}},
		{"", cmdlet{"Send-MailMessage", "-To -Subject -Body -SmtpServer", "-From -Cc -Bcc -Attachments -Port -Credential"}},
		{"%", cmdlet{"ForEach-Object", "", ""}},
		{"? where", cmdlet{"Where-Object", "", ""}},
		{"select", cmdlet{"Select-Object", "", ""}},
	} {
		if strings.EqualFold(c.name, name) || scan.InList(c.aliases, strings.ToLower(name)) {
			return c.cmdlet, true
		}
	}
	verb, noun, _ := strings.Cut(strings.ToLower(name), "-")
	return cmdlet{name: name}, noun != "" && scan.InList(cmdletVerbs, verb)
}

// A binding is a cmdlet's parameters, by their full names.
type binding struct {
	values     map[string]object
	words      []string // as a pattern sees them
	hasUnknown bool     // it has a parameter that is not known here
}

func (b binding) has(name string) bool {
	value, ok := b.values[name]
	return ok && value.text() != "false"
}

// get is the value of the first of the parameters that is given.
func (b binding) get(names ...string) (object, bool) {
	for _, name := range names {
		if value, ok := b.values[name]; ok {
			return value, true
		}
	}
	return object{}, false
}

func (b binding) text(names ...string) string {
	value, _ := b.get(names...)
	return value.text()
}

// fullName completes a parameter, which may be cut short and in any case.
func (c cmdlet) fullName(typed string) (string, bool) {
	names := strings.Fields(c.positional + " " + c.valued + " " + argv.CmdletSwitches + " " + commonParameters)
	i := slices.IndexFunc(names, func(name string) bool { return len(typed) <= len(name) && strings.EqualFold(name[:len(typed)], typed) })
	if i < 0 {
		return typed, false
	}
	return names[i], true
}

func (c cmdlet) bind(args []object) binding {
	b := binding{values: map[string]object{}}
	var loose []object
	for i := 0; i < len(args); i++ {
		typed := args[i].text()
		if !args[i].bare || len(typed) < 2 || typed[0] != '-' || !scan.IsLetter(typed[1]) {
			loose, b.words = append(loose, args[i]), append(b.words, args[i].texts()...)
			continue
		}
		typed, attached, hasColon := strings.Cut(typed, ":")
		name, ok := c.fullName(typed)
		value := object{}
		if hasColon {
			value = objectOf(attached)
		} else if ok && !scan.InList(argv.CmdletSwitches, name) && i+1 < len(args) {
			i++
			value = args[i]
		}
		if b.values[name], b.hasUnknown = value, b.hasUnknown || !ok; !scan.InList(argv.CmdletSwitches, name) {
			b.words = append(append(b.words, name), value.texts()...)
		} else if b.has(name) {
			b.words = append(b.words, name)
		}
	}
	b.fill(strings.Fields(c.positional), loose)
	return b
}

// fill gives the bare values to the positional parameters that were not named. The last takes all that are left.
func (b binding) fill(names []string, loose []object) {
	names = slices.DeleteFunc(names, func(name string) bool {
		return b.has(name) || scan.InList("-Path -FilePath", name) && (b.has("-LiteralPath") || b.has("-Path"))
	})
	for i, name := range names[:min(len(names), len(loose))] {
		b.values[name] = loose[i]
		if i == len(names)-1 && len(loose) > len(names) {
			b.values[name] = objectOf(textsOf(loose[i:])...)
		}
	}
}

func textsOf(values []object) []string {
	var texts []string
	for _, value := range values {
		texts = append(texts, value.texts()...)
	}
	return texts
}

func (p *reader) command(values []object, input object) object {
	c := programs.Command{Shell: p.Shell, Words: sim.PlainWords(textsOf(values)...), Assigns: slices.Clip(p.Exports), Stdin: input.lines()}
	name := values[0].text()
	if module, rest, ok := strings.Cut(name, `\`); ok && strings.HasPrefix(strings.ToLower(module), "microsoft.powershell.") {
		name = rest
	}
	if strings.EqualFold(name, "cd..") {
		name, values = "cd", []object{objectOf("cd"), objectOf("..")}
	}
	own, isCmdlet := cmdletOf(name)
	b := own.bind(values[1:])
	// Outside Windows, `rm -rf` is the program of that name.
	if !isCmdlet || b.hasUnknown && scan.InList("rm cp mv cat ls tee", name) {
		return streamOf(c.Run())
	}
	c.With(sim.PlainWords(append([]string{own.name}, b.words...)...)).Record(false)
	p.Script.Commands[len(p.Script.Commands)-1].IsCmdlet = true
	if b.has("-WhatIf") {
		return object{}
	}
	return cmdletCall{Command: c, binding: b, input: input}.perform(own.name)
}
