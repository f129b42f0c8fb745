//go:build linux

package shell_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// bash runs a harmless line in the sandbox, with the GNU tools that the reader is modelled on.
func (s sandbox) bash(t *testing.T, line string) string {
	t.Helper()
	return s.run(t, "bash", line)
}

func (s sandbox) run(t *testing.T, program, line string) string {
	t.Helper()
	cmd := exec.Command(program, "-c", line)
	cmd.Dir, cmd.Env = s.root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home.User, "TMPDIR=" + t.TempDir(), "LC_ALL=C"}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s: %s", line, out)
	return string(out)
}

func (s sandbox) files(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(s.root, func(path string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	}))
	return files
}

func TestWordsAreThoseThatBashGives(t *testing.T) {
	s := newSandbox(t)
	const setup = `A='x  y' E= P=src/api/a.test.ts; L=(one "t w o"); set -- p 'q r'; `
	for _, words := range []string{
		`a\ b "c\"d" 'e\f' "\a\$\\" '' "" a''b`, `$'a\tb\x41\101\'\\\z'`, `$A "$A" a$A"b" $E "$E" x$E`, `"$@" $* "$*" "a$@b" $2 "$3"`,
		`"${L[@]}" ${L[@]} "${L[1]}" $L`, `${P%.*} ${P%%.*} ${P#*/} ${P##*/} ${P/a/b} ${P//a/b} "${P%.none}"`, `${E:-d} "${A:+s}" ${N:=v} $N`,
		`~ ~/a "~" a~ of=~/b`, `a{b,c}d {1..3} {08..10} {a..c} {a,{b,c}}x {a} "{a,b}" {} \{a,b}`,
		`$(echo a  b) "$(printf '%s\n\n' c)" $(basename a/b.ts .ts) $(dirname a/b/c)`, "\"a\\\nb\" c\\\nd `echo \\`echo e\\``",
		"\"$(cat <<'EOF'\n1) don't `x`\nEOF\n)\"", `日本\ 語 "$PWD"`,
	} {
		line := setup + `printf '<%s>' ` + words
		script := s.parse(t, shell.Bash, line)
		got := script.Commands[len(script.Commands)-1].Args[1:]
		assert.Equal(t, s.bash(t, line), "<"+strings.Join(got, "><")+">", words)
	}
}

func TestFilesEndUpAsBashLeavesThem(t *testing.T) {
	for _, line := range []string{
		"X=1; cat > n <<EOF\na $X \\$X \\\\ \\n \"q\" \\\" $(echo b)\\\nc\nEOF", "cat <<'EOF' >> a.txt\n$X \\$ `a`\\\nb\nEOF", "cat <<-E > n\n\ta\n\t\tb\n\tE",
		`echo -n a > n; echo -e 'b\tc' >> n; echo 'd\n' -n >> n`, `printf '%s=%d%%\n' a 1 b 2 > n; printf 'a\x41%b' '\n' > m`,
		`{ echo a; cat b.txt; echo b >&2; } > n`, `cat a.txt - b.txt <<< mid | tee n | tee -a .env > /dev/null`, `echo a > n > m; : > a.txt; > b.txt`,
		`for f in *.txt; do cp "$f" "${f%.txt}.md"; done`, `printf 'a\nb\n' | while read f; do echo $f > $f; done`, `w() { echo "$2" > "$1"; }; w n hi`,
		`cd src; pushd gen > /dev/null; echo a > n; popd > /dev/null; echo b > n; cd ..; cd - > /dev/null; touch m`, `cd gen; echo a > ../n; cd ..; echo b > m`,
		`mkdir -p d/e && echo a > d/e/n && cp -r d f && cp *.txt f/e && cp f/*/a.txt n`, `cp -t src a.txt b.txt; mv src/a.txt src/gen/; install -m 644 b.txt n`,
		`t=$(mktemp); sed 1d a.txt > "$t" && mv "$t" a.txt`, `mv src lib; echo a >> lib/x.ts`, `cp -r src/gen src/gen2; cp -r src/gen/. user`,
		`echo a >> link; cp b.txt gen/`, `ln -s src/gen l; echo a > l/n`, `truncate -s 0 a.txt; dd if=b.txt of=n 2> /dev/null; cp /dev/null .env; unlink b.txt`,
		`head -n 2 a.txt > n; tail -n +2 a.txt > m; tail -1 a.txt > o; head -n -1 a.txt > p`, `echo a.txt b.txt | xargs rm; echo n | xargs -I{} touch {}.ts`,
		`find src -name '*.ts' -exec sed -i 's/^/x/' {} \;`, `cat <(echo a) > n; touch {p,q}.ts`,
		`sed -i 's/o/0/;s/e/3/2' a.txt`, `sed -i -e '2a\  new' -e '1i top' -e '$c\end' a.txt`, "sed -i '/two/a\\\nx\\\ny' a.txt", `sed -i '/one/,/two/d' a.txt`,
		`sed -i '1,2c x' a.txt`, `sed -i '2!s/$/;/' a.txt`, `sed -n -i '/t/{s/t/T/;p}' a.txt`, `sed -i 's/\(t\)\(w\|h\)/\2\1&\&$1/' a.txt`,
		`sed -Ei 's/(e+)$/[\1]\n/;s|o{1}|/|g' a.txt`, `sed -i 's/log(1)/a.b(2)/' src/x.ts`, `sed -i 's/[[:alpha:]]\{4,\}/X/;s/[]o]/_/I;2q' a.txt`,
		`shopt -s globstar; rm **/a.txt src/**/y.ts`, `shopt -s dotglob; rm *env`, `rm -f **/a.txt`,
		`sed -i '/two/s//2/' a.txt`, `sed -z -i 's/\n/,/g' a.txt`, `printf a > n; sed -i 's/a/b/' n`,
		`for f in $(find src -name '*.ts'); do echo a >> $f; done; ls *.txt *.none 2> /dev/null | xargs rm`, `cd src; rm -r $(ls)`, `echo a.txt n b.txt m | xargs -n2 mv`,
		`find src -type f -print0 | while IFS= read -r -d '' f; do cp b.txt "$f"; done`, `read a b <<< ' n  x y'; echo "$b" > $a`,
		"git apply <<'E'\n--- a/a.txt\n+++ b/a.txt\n@@ -2,2 +2,3 @@\n two\n+2\n three\n--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+new\nE",
		"git apply <<'E'\ndiff --git a/b.txt b/b.txt\ndeleted file mode 100644\n--- a/b.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-bee\nE",
		"patch --no-backup-if-mismatch a.txt <<'E'\n--- x\n+++ y\n@@ -9,1 +9,1 @@\n-two\n+2\nE",
		`perl -pi -e 's/(t)(\w)/$2${1}/g; s{one}{1}' a.txt`, `perl -0777 -i.bak -pe 's/one\ntwo/x/' a.txt`,
	} {
		if program, _, _ := strings.Cut(line, " "); program == "perl" || program == "patch" {
			if _, err := exec.LookPath(program); err != nil {
				continue
			}
		}
		s := newSandbox(t)
		foreseen := s.foreseen(t, s.parse(t, shell.Bash, line))
		s.bash(t, line)
		assert.Equal(t, s.files(t), foreseen, line)
	}
}

func TestFilesEndUpAsPowerShellLeavesThem(t *testing.T) {
	if _, err := exec.LookPath("pwsh"); err != nil {
		t.Skip("no pwsh to compare with")
	}
	for _, line := range []string{
		"$x = 1; Set-Content n a, \"b`t$x\"; Add-Content b.txt 'it''s' -NoNewline; @'\n$x\n'@ | Out-File m; 'c' >> m; 'd' | New-Item o; Clear-Content .env",
		`(Get-Content b.txt) -replace '(E)e', '$1a' | Set-Content b.txt; gc a.txt | ForEach-Object { $_ -replace 'o', '0' } | Set-Content n`,
		`Copy-Item b.txt -Destination src; Rename-Item src\x.ts z.ts; Move-Item a.txt user; gci src\gen | % { ri $_.FullName }`,
		`$p = @{ Path = 'src'; Recurse = $true }; Remove-Item @p; foreach ($f in 'p', 'q') { $f > "$f.md" }; cd user; cd..; Get-Item *.txt | Remove-Item`,
		`[IO.File]::WriteAllText("$PWD/n", 'a'); [IO.File]::Move('b.txt', 'm'); [IO.Directory]::Delete('user', $true); Remove-Item a.txt -WhatIf`,
	} {
		s := newSandbox(t)
		foreseen := s.foreseen(t, s.parse(t, shell.PowerShell, line))
		cmd := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command", line)
		cmd.Dir, cmd.Env = s.root, []string{"HOME=" + t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT")}
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s: %s", line, out)
		assert.Equal(t, s.files(t), foreseen, line)
	}
}

// foreseen is what the sandbox would hold after a script's effects.
func (s sandbox) foreseen(t *testing.T, script shell.Script) map[string]string {
	t.Helper()
	before, files := s.files(t), s.files(t)
	for _, e := range script.Effects {
		text, known := e.Text()
		for path, old := range before {
			if rest, ok := strings.CutPrefix(path, e.From+"/"); ok && e.Folder && e.From != "" {
				files[filepath.Join(e.Path, rest)] = old
			}
		}
		for path := range files {
			if e.Act == rule.Delete && (path == e.Path || strings.HasPrefix(path, e.Path+"/")) {
				delete(files, path)
			}
		}
		if known {
			files[e.Path] = text
		}
	}
	return files
}

// withZsh is a sandbox whose user has zsh as their shell.
func withZsh(t *testing.T) sandbox {
	t.Helper()
	if _, err := exec.LookPath("zsh"); err != nil {
		t.Skip("no zsh to compare with")
	}
	s := newSandbox(t)
	s.home.Env = s.home.Env.With("SHELL", "/bin/zsh")
	return s
}

func TestWordsAreThoseThatZshGives(t *testing.T) {
	s := withZsh(t)
	const setup = `A='x  y' E= P=src/api/a.test.ts; L=(one "t w o"); set -- p 'q r'; `
	for _, words := range []string{
		`a\ b "c\"d" 'e\f' '' a''b`, `$A "$A" a$A"b" $E "$E" x$E ${=A}`, `"$@" $* "$*" $2`, `$L "$L" "${L[@]}" $L[1] ${L[2]} ${L[-1]} a${L}b`,
		`${P:h} ${P:t} ${P:t:r} ${P:e} ${P:u} $P:r.js "$P:h/x" $P:main`, `${P%.*} ${P##*/} ${E:-d}`, `$(echo a  b) "$(echo 'a\tb')" $(echo '*')`,
		`a{b,c}d {1..3} '(a|b)' "<1-2>" ~/a`,
	} {
		line := setup + `printf '<%s>' ` + words
		script := s.parse(t, shell.Bash, line)
		got := script.Commands[len(script.Commands)-1].Args[1:]
		assert.Equal(t, s.run(t, "zsh", line), "<"+strings.Join(got, "><")+">", words)
	}
}

func TestFilesEndUpAsZshLeavesThem(t *testing.T) {
	for _, line := range []string{
		`rm **/y.ts`, `rm **/*.ts`, `rm src/**/x.ts`, `rm -r src/**/gen/`, `rm -f ***/y.ts`, `mkdir -p d/e; echo e > d/e/y.ts; cat **/y.ts > n`, `print -l src/** > n`,
		`sed -i 's/^/x/' **/*.(ts|md)`, `rm *(.)`, `rm *(D.)`, `rm -r *(/)`, `rm *(@N)`, `rm (a|c).txt`, `for n in 001 2 13; do echo $n > $n.sql; done; cat <1-2>.sql > n`,
		`setopt glob_dots; rm *env`, `echo x >! a.txt; echo y >>! b.txt; echo z >!n`, `echo x >| a.txt`, `echo a > n > m`, `echo a > n | cat > m`,
		`echo a >> *.txt`, `cat < *.txt > n`, `echo 'a\nb' > n; echo -E 'a\nb' > m; print -r 'a\n' b > o; print -n 'a\n' > p`,
		`f='契約 書類/覚書.md'; rm $f`, `f='*.txt'; rm -f $f`, `f='*.txt'; rm $~f`, `f='a.txt b.txt'; rm ${=f}`, `f=(a.txt b.txt); rm $f`,
		`for f (*.txt) mv $f $f:r.md`, `foreach f (a b) rm $f.txt; end`, `() { rm $1 } a.txt`, `{ rm a.txt } always { rm b.txt }`, `repeat 1 rm a.txt`,
		`echo a.txt | read f; rm $f`, `=rm a.txt`, `noglob rm -f *.txt`, `eval 'rm **/y.ts'`, `bash -c 'rm -f **/a.txt; echo "a\n" > n'`,
	} {
		s := withZsh(t)
		foreseen := s.foreseen(t, s.parse(t, shell.Bash, line))
		s.run(t, "zsh", line)
		assert.Equal(t, s.files(t), foreseen, line)
	}
}

func TestZshIsFollowedWhereBashStartsIt(t *testing.T) {
	s := withZsh(t)
	s.home.Env = s.home.Env.With("SHELL", "/bin/bash")
	const line = `zsh -c 'rm **/a.txt; echo x >! b.txt'`
	foreseen := s.foreseen(t, s.parse(t, shell.Bash, line))
	s.bash(t, line)
	assert.Equal(t, s.files(t), foreseen)
}
