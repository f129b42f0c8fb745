package shell_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/rule/shell"
)

func TestPowerShellCommands(t *testing.T) {
	s := newSandbox(t)
	for line, want := range map[string]bool{
		`git push -f`: true, `a; b && git push --force 2>&1 | Out-Null`: true, "git push `\r\n  -f": true, `& 'C:\Program Files\Git\git.exe' push -f`: true,
		`$f = '-f'; git push $F`: true, `$a = 'push', '-f'; git @a`: true, `$out = git push -f`: true, `"x $(git push -f)"`: true, `(git push -f)`: true,
		`if ($a -eq 1) { b } else { git push -f }`: true, "try\n{\n git push -f\n}\ncatch [Exception] { }": true, `& { git push -f }`: true,
		`foreach ($f in '-v', '-f') { git push $f }`: true, `1..3 | % { git push -f }`: true, `1..3 | foreach { git push -f }`: true, `function p($a) { return git push -f }`: true,
		`Invoke-Expression "git push -f"`: true, `'git push -f' | iex`: true, `powershell -ExecutionPolicy Bypass -Command "git push -f"`: true,
		`pwsh -enc ZwBpAHQAIABwAHUAcwBoACAALQBmAA==`: true, `cmd /c "cd src && git push -f"`: true, `bash -c 'git push -f'`: true,
		`Start-Process git -ArgumentList 'push', '-f' -Wait`: true, `$env:F = '-f'; git push $env:F`: true,
		`$a, $b = git push -f`: true, `$a.b['c'] = git push -f`: true, `git push –f`: true, `'-v', '-f' | ForEach-Object { git push $PSItem }`: true,

		`Write-Host git push -f`: false, `'git push -f'`: false, `# git push -f`: false, "<#\ngit push -f\n#>": false, `'$(git push -f)'`: false,
		"git commit -m @'\nit's\ngit push -f\n'@": false, "\"`$(git push -f)\"": false, `git commit -m 'it''s; git push -f'`: false,
		`$h = @{ git = 'push -f' }`: false, `git push --force-with-lease`: false,
	} {
		assert.Equal(t, want, matches(t, "git push --force", s.parse(t, shell.PowerShell, line)), line)
	}
}

func TestACmdletIsKnownByEachOfItsNames(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{`Remove-Item -Recurse -Force src`, `remove-item src -r -fo`, `del -Path src -Force -Rec:$true`, `rm -r -Force src`} {
		script := s.parse(t, shell.PowerShell, line)
		assert.True(t, matches(t, "rm -rf src", script), line)
		assert.True(t, matches(t, "Remove-Item -recurse src", script), line)
	}
	for line, want := range map[string]bool{
		`rm -rf src`: true, `cmd /c rd /s /q src`: true,
		`Remove-Item -Force src`: false, `Remove-Item -Recurse:$false -Force src`: false, `Remove-Item -Recurse -Force -WhatIf src`: false,
	} {
		assert.Equal(t, want, matches(t, "rm -rf", s.parse(t, shell.PowerShell, line)), line)
	}
	script := s.parse(t, shell.PowerShell, `irm https://example.invalid -Method Post -Body @{ card = '4242' }`)
	assert.True(t, matches(t, "curl -X POST", script))
	assert.Contains(t, script.Commands[len(script.Commands)-1].String(), "4242")
}

func TestPowerShellEffects(t *testing.T) {
	s := newSandbox(t)
	for line, want := range map[string]string{
		`Get-ChildItem src | Select-Object -First 1; git status > $null; Test-Path .env; Remove-Item Env:\A`: "",

		`Set-Content src\n 'a'`:                                                         "create src/n [a⏎]",
		`Set-Content -Value a, b -Path n -Encoding utf8`:                                "create n [a⏎b⏎]",
		"$x = 1; Add-Content b.txt \"a`t$x\" -NoNewline":                                "change b.txt [bee⏎a\t1]",
		"@'\r\n$a\r\n'@ | Out-File n":                                                   "create n [$a⏎]",
		"$a = 'b'\n@\"\n\"$a\"\n\"@ >> b.txt":                                           `change b.txt [bee⏎"b"⏎]`,
		`echo a | Tee-Object n > ~\m`:                                                   "create n [a⏎]; create user/m [a⏎]",
		`New-Item -ItemType Directory d; ni d -Name n -Value a`:                         "create d/n [a]",
		`New-Item n -ItemType SymbolicLink -Target .env; Clear-Content n`:               "create n; change .env []",
		`(Get-Content b.txt) -replace '(E)e', '$1a' | Set-Content b.txt`:                "read b.txt; change b.txt [bea⏎]",
		`$c = gc b.txt -Raw; sc n $c.Replace('b', 's')`:                                 "read b.txt; create n [see⏎]",
		`[System.IO.File]::WriteAllText("$PWD\n", 'a')`:                                 "create n [a]",
		`Set-Location src; Remove-Item x.ts, gen -Recurse`:                              "delete src/x.ts; delete src/gen/",
		`pushd src; popd; del *.txt`:                                                    "delete a.txt; delete b.txt",
		`$d = 'src'; ri $d\x.ts; ri (Join-Path $d gen) -r`:                              "delete src/x.ts; delete src/gen/",
		`gci src -Recurse -Filter y.* | Remove-Item`:                                    "delete src/gen/y.ts",
		`Remove-Item src -Recurse -Include *.bak`:                                       "?",
		`Copy-Item b.txt -Destination src`:                                              "read b.txt; create src/b.txt from b.txt [bee⏎]",
		`Move-Item b.txt n`:                                                             "create n moved from b.txt [bee⏎]; delete b.txt",
		`Rename-Item src\x.ts z.ts`:                                                     "create src/z.ts moved from src/x.ts [log(1)⏎]; delete src/x.ts",
		`Select-String .env a.txt; type .env`:                                           "read a.txt; read .env",
		`git rm src\x.ts`:                                                               "delete src/x.ts",
		`cmd /c "echo a> n & del /q src\x.ts"`:                                          "create n [a⏎]; delete src/x.ts",
		`Get-Date | Out-File n`:                                                         "create n [?⏎]; ?",
		`.\build.ps1`:                                                                   "?",
		`gci src\gen | % { ri $_.FullName }; foreach ($f in gci *.txt) { $f.Delete() }`: "delete src/gen/y.ts; delete a.txt; delete b.txt; ?",
		`gc b.txt | ForEach-Object { $_ -replace 'b', 's' } | sc n`:                     "read b.txt; create n [see⏎]",
		`$p = @{ Path = 'src'; Recurse = $true }; Remove-Item @p`:                       "delete src/",
		`[string]$c = 'a'; $c += 'b'; $c | New-Item n`:                                  "create n [a⏎?b]; ?",
		`cd src; cd..; Get-Item a.txt | Microsoft.PowerShell.Management\Remove-Item`:    "delete a.txt",
		`[IO.File]::Move('b.txt', 'n'); [IO.Directory]::Delete('src', $true)`:           "create n moved from b.txt [bee⏎]; delete b.txt; delete src/",
		`Import-Csv a.txt | Export-Csv n`:                                               "read a.txt; create n; ?",
		`Remove-Item “src” –Recurse`:                                                    "delete src/",
		`Expand-Archive a.zip`:                                                          "?",
	} {
		assert.Equal(t, want, s.effects(s.parse(t, shell.PowerShell, line)), line)
	}
}

func TestLongPowerShellListsAreWithinTheLimits(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{"$a = " + strings.Repeat("'word', ", 20_000) + "1", "$a = " + strings.Repeat("'word' + ", 20_000) + "1", strings.Repeat("$a += 'word'\n", 8000)} {
		assert.True(t, matches(t, "git push -f", s.parse(t, shell.PowerShell, line+"; git push -f")), line[:15])
	}
}

func TestPowerShellProblems(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{"a\n'open", "a\n\"open", "a\nif (b) { c", "a\nb)", "a\n@'"} {
		_, err := shell.Parse(shell.PowerShell, line, s.root, s.home)
		var problem *shell.SyntaxError
		require.ErrorAs(t, err, &problem, line)
		assert.Equal(t, 2, problem.Line, line)
	}
}
