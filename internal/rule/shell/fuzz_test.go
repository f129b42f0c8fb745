package shell_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
	"ringi/internal/test/testenv"
)

// exercise asks a script for all that it works out lazily.
func exercise(t *testing.T, script shell.Script) {
	t.Helper()
	for _, c := range script.Commands {
		c.Operands()
	}
	for _, e := range script.Effects {
		e.Text()
		require.True(t, filepath.IsAbs(e.Path), e.Path)
		require.NotContains(t, e.Path, shell.Unknown)
	}
}

func fuzzDialect(f *testing.F, dialect shell.Dialect, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	s := newSandbox(f)
	f.Fuzz(func(t *testing.T, line string) {
		script, err := shell.Parse(dialect, line, s.root, s.home)
		require.True(t, err == nil || script.Unforeseen)
		exercise(t, script)
	})
}

func FuzzBash(f *testing.F) {
	fuzzDialect(f, shell.Bash, "cat > n <<E\n$a ${b%c} {1..2}\nE", `sed -i -E '1,/a/{s/(b)[c]/\1/g;$a x\n}' a.txt; perl -pi -e 's{a}{$1}' b.txt`,
		`find src -name '*' -exec sh -c 'mv "$1" n' _ {} \; | xargs -I{} cp {} gen`, `f() { printf '%s\x41' "$@" | tee -a link; }; su - a -c f`)
}

func FuzzZsh(f *testing.F) {
	f.Add(`rm **/(a|b)<1-2>*(.D) $f:t:r ${=x} $a[-1] >! n > *.txt | () { =cat $1 } a; for f (*) print -l $~f`)
	s := newSandbox(f)
	s.home.Env = s.home.Env.With("SHELL", "zsh")
	f.Fuzz(func(t *testing.T, line string) {
		script, _ := shell.Parse(shell.Bash, line, s.root, s.home)
		exercise(t, script)
	})
}

func FuzzPowerShell(f *testing.F) {
	fuzzDialect(f, shell.PowerShell, "$a = @\"\n$b $(c)\n\"@; $a | sc n 2>&1", `foreach ($x in @(1, 2)) { (gc a.txt) -replace 'a', "b" > $x }`,
		`cmd /c "del /q %TEMP%\a & ren a b > n"; pwsh -c '[IO.File]::Delete("a")'; @{ a = 1 }`)
}

func FuzzPattern(f *testing.F) {
	f.Add(`git push --force|-f ... "a b"*`, "git -C d push -uf o +a")
	s := newSandbox(f)
	f.Fuzz(func(t *testing.T, source, line string) {
		p, err := pattern.Parse(source)
		if err != nil {
			return
		}
		script, _ := shell.Parse(shell.Bash, line, s.root, s.home)
		for _, c := range script.Commands {
			if programs := p.Programs(); p.Match(c) && programs != nil {
				require.Contains(t, programs, c.Key(), "an index by program would miss it")
			}
		}
	})
}

// Random bytes seldom get past the parser, so these lines are put together from words that mean something.
func TestLinesOfRandomWordsAreRead(t *testing.T) {
	const names = ` a.txt src src/ gen link n . .. / * src/*.ts - -- '' "" $X "$@" {} 1 -1 0 99999999999999999999 ; ; ; | | && > >> <`
	vocabulary := map[shell.Dialect]string{
		shell.Bash: `rm cp mv ln ls cd find xargs sed perl awk jq head tail tee cat patch tar unzip gh curl git fd sudo env su eval bash alias read ` +
			`exec printf echo shift set mise apply show gist create -i -n -r -s -t -c -d -e -p1 -F -C -x -I -exec -name --arg s/a/b/ 2d HEAD: a=b alias.a=b ` +
			`3>n >&3 $(ls) <(ls) ${X%a} <<<$'---\x20a.txt\n+++\x20a.txt\n@@\x20-0\n-one\n+a'`,
		shell.PowerShell: `ri cp mv ren ni sc gc gi gci cd cd.. iex irm cmd /c % foreach in if return Export-Csv -Path -Recurse -Value -replace + += = , ` +
			`$a @a $_ $_.FullName $a.Delete() { } ( ) @{ [IO.File]::Move( [IO.File]::WriteAllLines( [a] "$a" – “`,
	}
	s := newSandbox(t)
	for dialect, own := range vocabulary {
		words, random := strings.Fields(own+names), rand.New(rand.NewPCG(1, uint64(dialect)))
		for range 2000 {
			picked := []string{words[random.IntN(len(words)/3)]} // the programs come first
			for range random.IntN(9) {
				picked = append(picked, words[random.IntN(len(words))])
			}
			line := strings.Join(picked, " ")
			require.NotPanics(t, func() {
				script, _ := shell.Parse(dialect, line, s.root, s.home)
				exercise(t, script)
			}, line)
		}
	}
}

// These are other people's commands: they are read, and never run.
func TestRealCommandsAreRead(t *testing.T) {
	s := newSandbox(t)
	lines := func(name string) []string {
		data, err := os.ReadFile(testenv.Shared(t, name))
		require.NoError(t, err)
		return strings.Split(strings.TrimSpace(string(data)), "\n")
	}
	for _, line := range lines("real/agent-commands.jsonl") {
		exercise(t, s.parse(t, shell.Bash, gjson.Get(line, "command").Str))
	}
	unread := 0
	for _, line := range lines("real/commands.txt") {
		if _, err := shell.Parse(shell.Bash, line, "", s.home); err != nil {
			unread++
			t.Log(line, err)
		}
	}
	const refusedByBash = 22
	assert.LessOrEqual(t, unread, refusedByBash+4)
}
