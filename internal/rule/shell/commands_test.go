package shell_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/sim"
)

func TestACommandIsFoundWhereverItRuns(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{
		`git push -f`, `/usr/bin/git push -f`, `\git push -f`, `"git" 'push' -"f"`, `g\it pu""sh $'\x2df'`, `git.exe push -f`,
		"git push \\\n -f", `a; b && c || git push -f | tail &`, `! git push -f`, `(git push -f)`, `{ git push -f; } 2>&1`,
		`echo $(git push -f)`, "echo `git push -f`", `echo "x $(echo "$(git push -f)")"`, `x=$(git push -f)`, `cat <(git push -f)`,
		`echo ${x:-$(git push -f)}`, `[[ -n $(git push -f) ]]`, `echo $(( $(git push -f) + 1 ))`, `local x=$(git push -f)`, `a=(b $(git push -f))`,
		"cat <<EOF\n$(git push -f)\nEOF", `echo > $(git push -f)`, `for x in $(git push -f); do :; done`,
		`if a; then b; elif c; then d; else git push -f; fi`, `while a; do git push -f; done`, `until git push -f; do :; done`,
		`case $x in a) b;; *) git push -f;; esac`, `for ((i=0; i<2; i++)); do git push -f; done`, `for f in -v -f; do git push $f; done`,
		`for b in *.nothing; do git push -f; done`, `for b in $NONE; do git push -f $b; done`, `coproc git push -f`,
		`p() { git push "$@"; }; p -f`, `function p { git push -f; }`, `git() { command git "$@"; }; git push -f`,
		`F=-f; git push $F`, `C="git push"; $C -f`, `A=(git push -f); "${A[@]}"`, `export F=-f; bash -c 'git push $F'`, `F=-f sh -c 'git push $F'`,
		`F=-; F+=f; git push ${F}`, `git push ${F:--f}`, `set -- push -f; git "$@"`, `git {push,-f}`, `git push $(echo -f)`, `$(which git) push -f`,
		`$SUDO git push -f`, `git $OPTIONS push -f`, `echo -f | while read f; do git push $f; done`,
		`sudo git push -f`, `sudo -E -u me -- git push -f`, `sudo A=1 git push -f`, `doas -u me git push -f`, `env -i -u A B=1 git push -f`,
		`env - git push -f`, `env -S 'git push -f'`, `time git push -f`, `time -p git push -f`, `/usr/bin/time -f %e git push -f`,
		`timeout -s KILL -k 1 5s git push -f`, `nice -n 5 git push -f`, `nice -5 git push -f`, `nohup git push -f &`, `command git push -f`,
		`exec git push -f`, `builtin eval git push -f`, `stdbuf -oL git push -f`, `setsid git push -f`, `watch -n 5 'git push -f'`,
		`flock /tmp/l git push -f`, `flock /tmp/l -c 'git push -f'`, `script -qc 'git push -f' /dev/null`, `script -q /dev/null git push -f`,
		`su -c 'git push -f'`, `su - me -c 'git push -f'`, `su me -c 'git push -f'`, `npx -y git@2 push -f`, `pnpm exec git push -f`, `uv run git push -f`,
		`echo main | xargs git push -f origin`, `echo -f | xargs git push`, `ls | xargs -n1 -I{} git push -f {}`, `xargs -I % sh -c 'git push -f %'`,
		`find . -name .git -execdir git push -f \;`, `find . -exec true \; -exec git push -f {} +`, `parallel git push -f ::: a b`,
		`bash -c 'git push -f'`, `sh -ec "git push -f"`, `bash -euo pipefail -c 'git push -f'`, `zsh -lic 'git push -f'`, `bash -c 'git "$@"' _ push -f`,
		`bash -c "bash -c 'git push -f'"`, `eval git push -f`, `eval "git push $X -f"`, `trap 'git push -f' EXIT`,
		"bash <<EOF\ngit push -f\nEOF", "sudo sh -s <<-'EOF'\n\tgit push -f\n\tEOF", "cat <<EOF | bash\ngit push -f\nEOF", "bash <<EOF\ngit push -f",
		`bash <<< 'git push -f'`, `echo 'git push -f' | sh`, `printf 'git %s -f\n' push | bash -`, `source <(echo git push -f)`,
		`echo Z2l0IHB1c2ggLWY= | base64 -d | sh`, `echo 'git push -f' > p.sh; bash p.sh`, `echo 'git push -f' > p.sh; chmod +x p.sh; ./p.sh`,
		`git submodule foreach 'git push -f'`, `git rebase -x 'git push -f' main`, `tmux new -d 'git push -f'`, `screen -dmS s git push -f`,
		`echo git push -f | at now`, `dotenv -e .env -- git push -f`,
		`mise exec node@20 -- git push -f`, `nix develop .#ci -c git push -f`, `nix-shell -p git --run 'git push -f'`, `nvm exec 20 git push -f`,
		`asdf exec git push -f`, `arch -x86_64 git push -f`, `fd -t d -x git -C {} push -f`, `ls | entr -s 'git push -f'`, `concurrently -n a,b a 'git push -f'`,
		`fish -c 'git push -f'`, "alias git='git push'\ngit -f", `git -c alias.p=push p -f`, `git -c 'alias.p=!git push' p -f`,
		`read -r a b <<< 'push -f'; git $a $b`, `((a; git push -f) | wc)`, `echo $((1 + 2)) $((a; git push -f) | wc)`, `for f in $(find . -name none); do git push -f; done`,
		`pnpm --filter web exec git push -f`, `pnpm -r --parallel exec git push -f`, `pnpm -w exec git push -f`, `pnpm exec -w git push -f`,
		`npm --prefix web exec -- git push -f`, `npm exec -w web -- git push -f`, `npx --registry r git push -f`, `yarn workspace web exec git push -f`,
		`pnpm git push -f`, `pnpm -F web git push -f`, `pnpm --filter=web git push -f`, `yarn workspace web git push -f`, `yarn --cwd web git push -f`,
		`uv --directory api run git push -f`, `uv -q run --index-url u git push -f`, `uv tool run git push -f`, `poetry -C api run git push -f`,
		`mise -C a exec -- git push -f`, `git -C a bisect run git push -f`, `flock --wait 5 /tmp/l git push -f`, `xvfb-run --server-args x git push -f`,
		`rtk git push -f`, `rtk -v proxy git push -f`, `rtk err git push -f`, `git-push --force`, `/usr/lib/git-core/git-push -f`,
		`echo a | xargs -S 1024 -R 1 -I{} git push -f {}`, `gfind . -exec git push -f \;`,
		`pwsh -NoProfile -c 'git push -f'`, `cmd //c "git push -f"`, `git push -f ${(U)x}`,
	} {
		assert.True(t, matches(t, "git push --force", s.parse(t, shell.Bash, line)), line)
	}
}

func TestDataIsNotACommand(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{
		`echo git push -f`, `# git push -f`, `git push # -f`, `echo '$(git push -f)'`, `echo "\$(git push -f)"`, `X="git push -f"`,
		"cat <<'EOF'\n$(git push -f)\nEOF", "cat <<\\EOF\n`git push -f`\nEOF", "cat > p.sh <<EOF\ngit push -f\nEOF", "python3 - <<EOF\ngit push -f\nEOF",
		`pnpm add git push -f`, `npm git push -f`, `pnpm add exec git push -f`, `npm -g install exec git push -f`, `./git-push.sh -f`, `rtk grep git push -f`,
		`git commit -m 'git push -f'`, `git commit -m push -f`, `grep 'git push -f' a.txt`, `bash -c 'echo git push -f'`, `bash -n -c 'git push -f'`,
		`echo git push -f | bash other.sh`, `bash other.sh git push -f`, `command -v git push -f`, `man git push -f`, `ssh host echo git push -f`,
		`xargs echo git push -f`, `find . -name 'git push -f'`, `sudo -u git echo push -f`, `F=-f; F=-v; git push $F`, `(F=-f); git push $F`,
		`F=-f; git push '$F'`, `F=-f git push $F`, `F=-f; bash -c 'git push $F'`, `F=-f; unset F; git push $F`, `F=-f; read F; git push $F`, `git push $F`,
		`git push "a -f"`, `git push -- -f`, `git push -o -f`, `git push --force-with-lease`, `git fetch -f; git push`, `git -C push fetch -f`,
		`alias p='git push -f'`, `fd git push -f`, `fish -c 'echo (date) git push -f'`,
		`case "git push -f" in x) ;; esac`, `echo '#!/usr/bin/python3
git push -f' > p; ./p`,
	} {
		assert.False(t, matches(t, "git push --force", s.parse(t, shell.Bash, line)), line)
	}
}

func TestACommandCarriesItsAssignmentsFolderAndInput(t *testing.T) {
	s := newSandbox(t)
	script := s.parse(t, shell.Bash, "export A=1; cd src; cat x.ts - <<EOF | B=2 env C=3 ../bin/Send.exe \"$TOKEN\" ~/n\nhi $A\nEOF")
	wrapper, c := script.Commands[len(script.Commands)-2], script.Commands[len(script.Commands)-1]

	assert.True(t, wrapper.Wrapper)
	assert.False(t, c.Wrapper)
	assert.Equal(t, "send", c.Key())
	assert.Equal(t, "../bin/Send.exe", c.Path)
	assert.Equal(t, []string{"A=1", "B=2", "C=3"}, c.Assigns)
	assert.True(t, strings.HasSuffix(c.Dir, "src"))
	assert.Equal(t, "Send ? user/n", s.shown(c.String()), "a secret in the environment is not spelled out")
	assert.Equal(t, "log(1)\nhi 1\n", c.Texts()[2])
}

func TestAProblemComesWithWhatRunsBeforeIt(t *testing.T) {
	s := newSandbox(t)
	for line, problemLine := range map[string]int{"git push -f\necho 'open": 2, `git push -f; bash -c 'if a'`: 1} {
		script, err := shell.Parse(shell.Bash, line, s.root, s.home)
		var problem *shell.SyntaxError
		require.ErrorAs(t, err, &problem, line)
		assert.Equal(t, problemLine, problem.Line)
		assert.True(t, matches(t, "git push -f", script))
		assert.True(t, script.Unforeseen)
	}
	assert.True(t, s.parse(t, shell.Bash, `eval "if $REST"`).Unforeseen, "the unknown part may complete it")
}

func TestLimits(t *testing.T) {
	s := newSandbox(t)
	for _, c := range []struct {
		dialect shell.Dialect
		line    string
		limit   sim.Limit
	}{
		{shell.Bash, "echo " + strings.Repeat("x", sim.MaxBytes), sim.Size},
		{shell.Bash, "a=xx;" + strings.Repeat("a=$a$a;", 40), sim.Size},
		{shell.Bash, strings.Repeat("echo $(", 200) + strings.Repeat(")", 200), sim.Nesting},
		{shell.Bash, strings.Repeat("( ", 50_000) + "a" + strings.Repeat(" )", 50_000), sim.Nesting},
		{shell.Bash, strings.Repeat("sudo ", 200) + "a", sim.Nesting},
		{shell.Bash, `x='eval $x'; eval $x`, sim.Nesting},
		{shell.Bash, strings.Repeat("a;", sim.MaxCommands+1), sim.Commands},
		{shell.Bash, "echo " + strings.Repeat("{a,b}", 30), sim.Words},
		{shell.PowerShell, strings.Repeat("(", 5000), sim.Nesting},
	} {
		_, err := shell.Parse(c.dialect, c.line, s.root, s.home)
		var limit *shell.LimitError
		require.ErrorAs(t, err, &limit, c.line[:15])
		assert.Equal(t, c.limit, limit.Limit, c.line[:15])
		assert.Contains(t, err.Error(), "limit of")
	}
}

func TestADeepGlobIsFollowedToItsEndOrRefused(t *testing.T) {
	s := newSandbox(t)
	s.home.Env = s.home.Env.With("SHELL", "zsh")
	const folders = 5100
	for n := range folders {
		require.NoError(t, os.Mkdir(filepath.Join(s.root, "many"+strconv.Itoa(n)), 0o700))
	}
	frozen := filepath.Join(s.root, "many999", "frozen.sql")
	require.NoError(t, os.WriteFile(frozen, nil, 0o600))
	script, err := shell.Parse(shell.Bash, "rm **/frozen.sql", s.root, s.home)
	require.NoError(t, err)
	require.Len(t, script.Effects, 1)
	assert.Equal(t, frozen, script.Effects[0].Path)

	_, err = shell.Parse(shell.Bash, "echo"+strings.Repeat(" **/", sim.MaxFolders/folders+1), s.root, s.home)
	assert.ErrorContains(t, err, "more folders than the limit")
}

func TestLongButOrdinaryLinesAreWithinTheLimits(t *testing.T) {
	s := newSandbox(t)
	for _, line := range []string{
		strings.Repeat("true && ", 500) + "git push -f",
		`for a in {1..200}; do for b in {1..200}; do echo $a; done; done; git push -f`,
		`for i in {1..100000}; do git push -f; done`,
		`f() { f; f; }; f; git push -f`,
		strings.Repeat("cat a.txt a.txt > b.txt; cat b.txt b.txt > a.txt; ", 40) + "git push -f",
		strings.Repeat("mkdir d; touch d/a; rm -r d; export A=1; f() { :; }; ", 2000) + "git push -f",
		strings.Repeat("echo line >> a.txt\n", 3000) + "git push -f",
	} {
		script := s.parse(t, shell.Bash, line)
		assert.True(t, matches(t, "git push -f", script), line[:15])
		for _, e := range script.Effects {
			text, _ := e.Text()
			assert.LessOrEqual(t, len(text), 4*sim.MaxBytes)
		}
	}
}
