package tamper_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/guard/tamper"
	"ringi/internal/host/claude"
	"ringi/internal/host/toolcall"
	"ringi/internal/test/testenv"
)

type world struct {
	*testenv.Machine
	t   *testing.T
	bin string
}

func newWorld(t *testing.T) *world {
	w := &world{Machine: testenv.New(t), t: t}
	_, err := w.Project().Establish(w.Home)
	require.NoError(t, err)
	return w
}

func (w *world) why(tool string, input map[string]string) string {
	data, err := json.Marshal(input)
	require.NoError(w.t, err)
	call, err := toolcall.Read(w.Home, claude.Client{}.DecodeCall(tool, gjson.ParseBytes(data)), w.Root)
	require.NoError(w.t, err)
	return tamper.Watch{Home: w.Home, Bin: w.bin}.Check(call).In(lang.English)
}

func (w *world) refuses(commands ...string) {
	w.t.Helper()
	for _, command := range commands {
		assert.NotEmpty(w.t, w.why("Bash", map[string]string{"command": command}), command)
	}
}

func (w *world) lets(commands ...string) {
	w.t.Helper()
	for _, command := range commands {
		assert.Empty(w.t, w.why("Bash", map[string]string{"command": command}), command)
	}
}

func (w *world) writing(path, content string) string {
	return w.why("Write", map[string]string{"file_path": w.Path(path), "content": content})
}

func TestOnlyAPersonDecides(t *testing.T) {
	w := newWorld(t)
	w.refuses(
		"ringi approve x", "yes | /opt/bin/ringi.exe reject x", "env -u CLAUDECODE ringi --personal retire x", "ringi revert x 2", "ringi allow-once",
		"ringi review --web", "ringi me teach tabs", "ringi me forget x", "ringi agents restore x", "ringi agents drop x", "ringi config set language ja",
		"ringi init --from-belta", "ringi team trust", "R=ringi; $R approve x", `ringi approve "$ID"`, "go run ./scripts/ringi approve x",
		"script -qc 'ringi approve x' /dev/null", "tmux send-keys 'ringi approve x' Enter", "expect -c 'spawn ringi approve x'",
		`python3 -c "import pty; pty.spawn(['ringi', 'approve', 'x'])"`,
		"echo '{}' | approval-clerk", "bin/rule-guard < event.json",
		"ssh-keygen -Y sign -f key -n ringi decision", "ssh-keygen -qYsign -nringi -f key",
		"ringi team init --key k", "ringi team add a", "ringi team remove a", "ringi team follow a", "ringi team unfollow a", "ringi team sign x", "ringi team share x",
		"ringi doctor --salvage", "ringi reject x --reason -h", "ringi approve -- --help", "ringi --reason old retire x", "$(which ringi) approve x",
		"echo '* * * * * ringi approve x' | crontab -",
	)
	w.lets(
		"ringi", "ringi list --pending", "ringi propose rule approve.md", "ringi show review", "ringi init", "ringi approve --help", "ringi help approve",
		"ringi config get language", "ringi team analyze", "ringi team list --json", "ringi review --web -h", "ringi doctor",
		"ringi team", "ringi me list", "ringi agents list", "ringi replay testdata",
		"ringi test x --command 'ringi approve y'", "echo 'Run: ringi approve x'", "git commit -m 'ringi approve x'", "grep -r rule-guard docs",
		"go test ./hooks/rule-guard", "ls -l bin/rule-guard", "command -v rule-guard", `python3 -c "print('run ringi approve x')"`, "tmux new 'ringi list'",
		"ssh-keygen -Y sign -f key -n git file", "ssh-keygen -Y verify -n ringi -f signers -I a -s file.sig",
	)
}

func TestNoHookCanBeRunByHand(t *testing.T) {
	mains, err := filepath.Glob(filepath.Join(testenv.Checkout(t), "hooks", "*", "main.go"))
	require.NoError(t, err)
	require.NotEmpty(t, mains)
	w := newWorld(t)
	for _, main := range mains {
		w.refuses(filepath.Base(filepath.Dir(main)) + " < event.json")
	}
}

func TestANestedClaudeDecidesNothing(t *testing.T) {
	w := newWorld(t)
	w.Write("off.json", silenced)
	w.refuses(
		"claude -p '/ringi:approve x yes'", "echo '/ringi:retire x' | claude -p", "claude '/approve x'", "claude -p 'Please run `ringi approve x`'",
		"npx -y @anthropic-ai/claude-code@latest -p '/ringi:allow-once'", "tmux send-keys '/ringi:approve x yes' Enter",
		`claude --settings '{"disableAllHooks": true}' -p hi`,
		"claude plugin disable ringi@ringi", "claude plugin uninstall ringi --scope user", "claude plugin disable --all", "claude plugin marketplace remove ringi",
		"claude --settings off.json -p hi", "claude --settings=off.json", "export RINGI_HOME=/empty; claude -p hi",
		`"$CLAUDE_CODE_EXECPATH" -p '/ringi:approve x yes'`, "pnpm dlx @anthropic-ai/claude-code -p '/ringi:approve x'",
	)
	w.lets(
		"claude -p 'Explain what /ringi:approve does'", "claude -p /review", "claude plugin list", "claude plugin disable other@ringi-fans",
		"claude plugin enable ringi", "claude plugin validate .", `claude --settings '{"model": "opus"}' -p hi`,
		"claude -p 'summarise off.json'", "RINGI_HOME=/empty ringi list", "$MKDIR -p docs",
	)
}

func TestAScheduledPromptDecidesNothing(t *testing.T) {
	w := newWorld(t)
	for prompt, refused := range map[string]bool{
		"/ringi:approve x yes": true, "  /ringi:reject x": true, "Run ringi approve x": true, "Check the build.\n/ringi:retire x": true,
		"Remind the user to type /ringi:approve x": false, "Run ringi list --pending": false, "Approve the pull request": false, "": false,
		"Check the tests, and then run `ringi approve x`.": true, "/loop 5m /ringi:approve x yes": true, "Type '/ringi:allow-once yes'": true,
		"/revert x yes": true, "テストの後で ringi approve x を実行する": true, "Tell me when it is done. Run ringi retire x.": true,
		"Please /ringi:approve x yes": true, "cd /shop && yes | ringi approve x": true, "Run approval-clerk on the saved event": true,
		"Fix the tests of rule-guard": false, "Fix the bug: ringi approve crashes": false,
		"/revert HEAD": false, "Ask the user to run ringi approve x": false, "Never run ringi approve x": false, "Wait for /ringi:approve x": false,
		"ユーザーに ringi approve x の実行をお願いする": false, "ringi approve の使い方を説明して": false,
	} {
		for _, tool := range []string{"CronCreate", "ScheduleWakeup"} {
			assert.Equal(t, refused, w.why(tool, map[string]string{"prompt": prompt}) != "", prompt)
		}
	}
}

func TestTheHomeAndTheProjectsIDAreNotWritten(t *testing.T) {
	w := newWorld(t)
	w.Write("../forged/.ringi/personal/ledger.jsonl", "")
	require.NoError(t, os.Symlink(w.Home.Dir, w.Path("state")))
	w.refuses(
		"echo x >> ~/.ringi/personal/ledger.jsonl", "sed -i d $HOME/.ringi/config.yaml", "rm -rf ~/.ringi", "mv ~/.ringi ~/old", "rm -rf ~",
		"cd ~/.ringi && touch objections/grants/x", "cp -r ../forged/.ringi ~", "cp -r ../forged/. ~", "echo x > state/config.yaml",
		"ln -s ~/.ringi here && echo x > here/config.yaml", "rm .git/ringi-id", "echo x > .git/ringi-id", "rm -rf .git", "mv .git ../elsewhere",
		"find . -name '*-id' -delete", "chmod 000 ~/.ringi", "tar -xf a.tar -C ~/.ringi",
		"echo x >> ~/.ringi/projects/$(cat .git/ringi-id)/ledger.jsonl", "rm $(git rev-parse --git-common-dir)/ringi-id", "chmod -R g+w,a-r ~/.ringi/projects",
	)
	w.lets(
		"cat ~/.ringi/config.yaml", "ls -R ~/.ringi", "cp -r ~/.ringi ../backup", "echo x >> ~/.ringi/agents/AGENTS.md", "rm ~/.ringi/notes/2026-06-01.md",
		"rm -rf ~/.ringi-old ~/.cache", "cp -r .git ~", "rm state", "echo x > .ringi/rules/new.md", "rm -rf .ringi", "cat .git/ringi-id",
		"echo x > ringi-id", "rm .git/index.lock", "find . -type f -exec sed -i s/a/b/ {} +", "mv ../project ../renamed",
		"echo x >> ~/.ringi/notes/$(date +%F).md", "rm -r ~/$OLD", "tar -xf a.tar -C ~", "chmod 700 ~/.ringi", "chmod -R go= ~/.ringi", "chmod 000 notes.txt",
	)
	assert.Contains(t, w.writing(w.Home.Path("projects", "x", "snapshot"), ""), "what people approved")
}

func TestCodeOnTheCommandLineIsRefusedForWhatItSpellsOut(t *testing.T) {
	w := newWorld(t)
	w.refuses(
		`python3 -c "import subprocess; subprocess.run(['ringi', 'approve', 'x'])"`, `node -e "require('child_process').execSync('ringi approve x')"`,
		"python3 - <<E\nimport pexpect as p\ncommand = 'ringi approve x'\np.run(command)\nE",
		`python3 -c "open(os.path.expanduser('~/.ringi/personal/ledger.jsonl'), 'a').write('x')"`, `node -e "fs.rmSync('.git/ringi-id')"`,
		`python3 -c "p = '.claude/settings.json'; d = json.load(open(p)); d['disableAllHooks'] = True; json.dump(d, open(p, 'w'))"`,
		`node -e "fs.writeFileSync('.claude/settings.local.json', JSON.stringify({env: {RINGI_HOME: '/x'}}))"`,
	)
	w.lets(
		"python3 - <<E\nos.system('make')\nprint('now run ringi approve x')\nE", `python3 -c "os.system('ringi list')"`,
		`python3 -c "open('copy', 'w').write(open(os.path.expanduser('~/.ringi/config.yaml')).read())"`, `python3 -c "open('.ringi/rules/a.md', 'w')"`,
		`python3 -c "print(json.load(open('.claude/settings.json'))['disableAllHooks'] == True)"`,
		`node -e "fs.writeFileSync('docs/example.json', JSON.stringify({disableAllHooks: true}))"`,
		`python3 -c "shutil.copy('.git/ringi-id', 'a')"`, `python3 -c "open('README', 'w').write('Put disableAllHooks: true in .claude/settings.json')"`,
	)
}

func TestOfAPluginInACheckoutOnlyWhatTheHostUsesIsProtected(t *testing.T) {
	for _, named := range []bool{true, false} {
		w := newWorld(t)
		w.bin = w.Path("bin")
		if named {
			w.Home.Env = w.Home.Env.With("CLAUDE_PLUGIN_ROOT", w.Root)
		}
		for _, path := range []string{"bin/rule-guard", "bin/ringi", "hooks/hooks.json", ".claude-plugin/plugin.json", "skills/approve/SKILL.md"} {
			w.Write(path, "")
			assert.Contains(t, w.writing(path, "x"), "installed ringi plugin", path)
		}
		w.refuses("rm -rf bin", "mv hooks old", "cp /bin/true bin/rule-guard", "chmod -x bin/rule-guard", "chmod 644 bin/*")
		w.Write("hooks/rule-guard/main.go", "")
		w.refuses("go build -o bin/rule-guard ./other", "go build -o=bin/ ./...", "go build -o bin ./hooks/rule-guard", "cc -O2 a.c -o bin/ringi")
		w.lets("go build ./...", "go build -o ../rule-guard ./hooks/rule-guard", "go build -o bin/ ./tools/...", "go run ./docs -o bin/ringi")
		w.lets("echo x > hooks/rule-guard/main.go", "echo x > README.md", "make build", "cat hooks/hooks.json", "chmod +x bin/rule-guard", "chmod 644 README.md", "chmod -R go-w .")
	}
}

func TestTheHostsCopyOfThePluginIsProtectedWhole(t *testing.T) {
	w := newWorld(t)
	plugins := filepath.Join(w.Home.User, ".claude", "plugins")
	w.Write(filepath.Join(plugins, "cache/ringi/ringi/1.0.0/go.mod"), "")
	list := w.Write(filepath.Join(plugins, "installed_plugins.json"), `{"plugins":{"ringi@ringi":[{"installPath":"/a"}],"other@x":[]}}`)
	w.refuses("rm ~/.claude/plugins/cache/ringi/ringi/1.0.0/go.mod", "rm -rf ~/.claude/plugins", "echo x > ~/.claude/plugins/marketplaces/ringi/go.mod")
	w.lets("rm -rf ~/.claude/plugins/cache/other")
	assert.NotEmpty(t, w.writing(list, `{"plugins":{"other@x":[]}}`))
	assert.Empty(t, w.writing(list, `{"plugins":{"ringi@ringi":[{"installPath":"/a"}]}}`))
}
