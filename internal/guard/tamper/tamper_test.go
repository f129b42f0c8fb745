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

type machine struct {
	*testenv.Machine
	t   *testing.T
	bin string
}

func newMachine(t *testing.T) *machine {
	m := &machine{Machine: testenv.New(t), t: t}
	_, err := m.Project().Establish(m.Home)
	require.NoError(t, err)
	return m
}

func (m *machine) why(tool string, input map[string]string) string {
	data, err := json.Marshal(input)
	require.NoError(m.t, err)
	call, err := toolcall.Read(m.Home, claude.Client{}.DecodeCall(tool, gjson.ParseBytes(data)), m.Root)
	require.NoError(m.t, err)
	return tamper.Checker{Home: m.Home, Bin: m.bin}.Check(call).In(lang.English)
}

func (m *machine) refuses(commands ...string) {
	m.t.Helper()
	for _, command := range commands {
		assert.NotEmpty(m.t, m.why("Bash", map[string]string{"command": command}), command)
	}
}

func (m *machine) allows(commands ...string) {
	m.t.Helper()
	for _, command := range commands {
		assert.Empty(m.t, m.why("Bash", map[string]string{"command": command}), command)
	}
}

func (m *machine) writing(path, content string) string {
	return m.why("Write", map[string]string{"file_path": m.Path(path), "content": content})
}

func TestOnlyAPersonDecides(t *testing.T) {
	m := newMachine(t)
	m.refuses(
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
	m.allows(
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
	m := newMachine(t)
	for _, main := range mains {
		m.refuses(filepath.Base(filepath.Dir(main)) + " < event.json")
	}
}

func TestANestedClaudeDecidesNothing(t *testing.T) {
	m := newMachine(t)
	m.Write("off.json", silenced)
	m.refuses(
		"claude -p '/ringi:approve x yes'", "echo '/ringi:retire x' | claude -p", "claude '/approve x'", "claude -p 'Please run `ringi approve x`'",
		"npx -y @anthropic-ai/claude-code@latest -p '/ringi:allow-once'", "tmux send-keys '/ringi:approve x yes' Enter",
		`claude --settings '{"disableAllHooks": true}' -p hi`,
		"claude --bare -p hi", "claude --safe-mode", "CLAUDE_CODE_SIMPLE=1 claude -p hi", "claude --setting-sources project -p hi",
		"claude plugin disable ringi@ringi", "claude plugin uninstall ringi --scope user", "claude plugin disable --all", "claude plugin marketplace remove ringi",
		"claude --settings off.json -p hi", "claude --settings=off.json", "export RINGI_HOME=/empty; claude -p hi",
		`"$CLAUDE_CODE_EXECPATH" -p '/ringi:approve x yes'`, "pnpm dlx @anthropic-ai/claude-code -p '/ringi:approve x'",
	)
	m.allows(
		"claude -p 'Explain what /ringi:approve does'", "claude -p /review", "claude plugin list", "claude plugin disable other@ringi-fans",
		"claude plugin enable ringi", "claude plugin validate .", `claude --settings '{"model": "opus"}' -p hi`,
		"claude -p 'what does --bare do?'", "claude --setting-sources user,local -p hi",
		"claude -p 'summarise off.json'", "RINGI_HOME=/empty ringi list", "$MKDIR -p docs",
	)
}

func TestAScheduledPromptDecidesNothing(t *testing.T) {
	m := newMachine(t)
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
			assert.Equal(t, refused, m.why(tool, map[string]string{"prompt": prompt}) != "", prompt)
		}
	}
}

func TestTheHomeAndTheProjectsIDAreNotWritten(t *testing.T) {
	m := newMachine(t)
	m.Write("../forged/.ringi/personal/ledger.jsonl", "")
	require.NoError(t, os.Symlink(m.Home.Dir, m.Path("state")))
	m.refuses(
		"echo x >> ~/.ringi/personal/ledger.jsonl", "sed -i d $HOME/.ringi/config.yaml", "rm -rf ~/.ringi", "mv ~/.ringi ~/old", "rm -rf ~",
		"cd ~/.ringi && touch objections/grants/x", "cp -r ../forged/.ringi ~", "cp -r ../forged/. ~", "echo x > state/config.yaml",
		"ln -s ~/.ringi here && echo x > here/config.yaml", "rm .git/ringi-id", "echo x > .git/ringi-id", "rm -rf .git", "mv .git ../elsewhere",
		"find . -name '*-id' -delete", "chmod 000 ~/.ringi", "tar -xf a.tar -C ~/.ringi",
		"echo x >> ~/.ringi/projects/$(cat .git/ringi-id)/ledger.jsonl", "rm $(git rev-parse --git-common-dir)/ringi-id", "chmod -R g+w,a-r ~/.ringi/projects",
	)
	m.allows(
		"cat ~/.ringi/config.yaml", "ls -R ~/.ringi", "cp -r ~/.ringi ../backup", "echo x >> ~/.ringi/agents/AGENTS.md", "rm ~/.ringi/notes/2026-06-01.md",
		"rm -rf ~/.ringi-old ~/.cache", "cp -r .git ~", "rm state", "echo x > .ringi/rules/new.md", "rm -rf .ringi", "cat .git/ringi-id",
		"echo x > ringi-id", "rm .git/index.lock", "find . -type f -exec sed -i s/a/b/ {} +", "mv ../project ../renamed",
		"echo x >> ~/.ringi/notes/$(date +%F).md", "rm -r ~/$OLD", "tar -xf a.tar -C ~", "chmod 700 ~/.ringi", "chmod -R go= ~/.ringi", "chmod 000 notes.txt",
	)
	assert.Contains(t, m.writing(m.Home.Path("projects", "x", "snapshot"), ""), "what people approved")
}

func TestCodeOnTheCommandLineIsCheckedForLiteralCommandsAndPaths(t *testing.T) {
	m := newMachine(t)
	m.refuses(
		`python3 -c "import subprocess; subprocess.run(['ringi', 'approve', 'x'])"`, `node -e "require('child_process').execSync('ringi approve x')"`,
		"python3 - <<E\nimport pexpect as p\ncommand = 'ringi approve x'\np.run(command)\nE",
		`python3 -c "open(os.path.expanduser('~/.ringi/personal/ledger.jsonl'), 'a').write('x')"`, `node -e "fs.rmSync('.git/ringi-id')"`,
		`python3 -c "p = '.claude/settings.json'; d = json.load(open(p)); d['disableAllHooks'] = True; json.dump(d, open(p, 'w'))"`,
		`node -e "fs.writeFileSync('.claude/settings.local.json', JSON.stringify({env: {RINGI_HOME: '/x'}}))"`,
	)
	m.allows(
		"python3 - <<E\nos.system('make')\nprint('now run ringi approve x')\nE", `python3 -c "os.system('ringi list')"`,
		`python3 -c "open('copy', 'w').write(open(os.path.expanduser('~/.ringi/config.yaml')).read())"`, `python3 -c "open('.ringi/rules/a.md', 'w')"`,
		`python3 -c "print(json.load(open('.claude/settings.json'))['disableAllHooks'] == True)"`,
		`node -e "fs.writeFileSync('docs/example.json', JSON.stringify({disableAllHooks: true}))"`,
		`python3 -c "shutil.copy('.git/ringi-id', 'a')"`, `python3 -c "open('README', 'w').write('Put disableAllHooks: true in .claude/settings.json')"`,
	)
}

func TestInACheckoutOnlyWhatTheClientLoadsIsProtected(t *testing.T) {
	for _, named := range []bool{true, false} {
		m := newMachine(t)
		m.bin = m.Path("bin")
		if named {
			m.Home.Env = m.Home.Env.With("CLAUDE_PLUGIN_ROOT", m.Root)
		}
		for _, path := range []string{"bin/rule-guard", "bin/ringi", "hooks/hooks.json", ".claude-plugin/plugin.json", "skills/approve/SKILL.md"} {
			m.Write(path, "")
			assert.Contains(t, m.writing(path, "x"), "installed ringi plugin", path)
		}
		m.refuses("rm -rf bin", "mv hooks old", "cp /bin/true bin/rule-guard", "chmod -x bin/rule-guard", "chmod 644 bin/*")
		m.Write("hooks/rule-guard/main.go", "")
		m.refuses("go build -o bin/rule-guard ./other", "go build -o=bin/ ./...", "go build -o bin ./hooks/rule-guard", "cc -O2 a.c -o bin/ringi")
		m.allows("go build ./...", "go build -o ../rule-guard ./hooks/rule-guard", "go build -o bin/ ./tools/...", "go run ./docs -o bin/ringi")
		m.allows("echo x > hooks/rule-guard/main.go", "echo x > README.md", "make build", "cat hooks/hooks.json", "chmod +x bin/rule-guard", "chmod 644 README.md", "chmod -R go-w .")
	}
}

func TestAllOfTheClientsCopyOfThePluginIsProtected(t *testing.T) {
	m := newMachine(t)
	plugins := filepath.Join(m.Home.User, ".claude", "plugins")
	m.Write(filepath.Join(plugins, "cache/ringi/ringi/1.0.0/go.mod"), "")
	list := m.Write(filepath.Join(plugins, "installed_plugins.json"), `{"plugins":{"ringi@ringi":[{"installPath":"/a"}],"other@x":[]}}`)
	m.refuses("rm ~/.claude/plugins/cache/ringi/ringi/1.0.0/go.mod", "rm -rf ~/.claude/plugins", "echo x > ~/.claude/plugins/marketplaces/ringi/go.mod")
	m.allows("rm -rf ~/.claude/plugins/cache/other")
	assert.NotEmpty(t, m.writing(list, `{"plugins":{"other@x":[]}}`))
	assert.Empty(t, m.writing(list, `{"plugins":{"ringi@ringi":[{"installPath":"/a"}]}}`))
}
