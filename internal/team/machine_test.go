//go:build !windows

package team_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
	"ringi/internal/test/plugintest"
	"ringi/internal/ui/scratch"
)

// A machine is one person's home, key and clone.
type machine struct {
	*scratch.Machine
	t *testing.T
}

func newMachine(t *testing.T, origin string) machine {
	t.Helper()
	if _, err := exec.LookPath("ssh-keygen"); err != nil {
		t.Skip("ssh-keygen is not installed")
	}
	s, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	m := machine{s, t}
	require.NoError(t, os.Mkdir(m.Path("~/.ssh"), 0o700))
	require.NoError(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", m.key()).Run())
	m.git("remote", "add", "origin", origin)
	return m
}

// threeClones sets up an owner, an admin and a member who all trust one team, and their bare repository.
func threeClones(t *testing.T) (owner, admin, member machine, origin string) {
	t.Helper()
	t.Parallel()
	origin = t.TempDir()
	owner, admin, member = newMachine(t, origin), newMachine(t, origin), newMachine(t, origin)
	owner.git("init", "-q", "--bare", "-b", "main", origin)
	owner.confirm("team", "init", "--key", owner.key(), "--name", "shop", "--as", "the owner")
	owner.confirm("team", "add", "the admin", "--key", admin.key()+".pub", "--role", "admin")
	owner.confirm("team", "add", "the member", "--key", member.key()+".pub")
	require.NoError(t, owner.Write("src/db.go", "package db\n"))
	owner.push()
	for _, m := range []machine{admin, member} {
		m.pull()
		m.confirm("team", "trust")
	}
	return owner, admin, member, origin
}

func (m machine) key() string { return m.Path("~/.ssh/id_ed25519") }

func (m machine) git(args ...string) {
	m.t.Helper()
	require.NoError(m.t, m.Git(args...))
}

func (m machine) pull() {
	m.t.Helper()
	m.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "main")
}

func (m machine) push() {
	m.t.Helper()
	require.NoError(m.t, m.Commit())
	m.git("push", "-q", "origin", "HEAD:main")
}

// terminal runs a command as a person who answers y.
func (m machine) terminal(args ...string) (string, error) {
	cmd := m.Command("ringi", args...)
	cmd.Env = m.Env.With("CLAUDECODE", "")
	screen, err := pty.Start(cmd)
	require.NoError(m.t, err)
	defer screen.Close()
	_, _ = io.WriteString(screen, "y\n")
	shown, _ := io.ReadAll(screen)
	return string(shown), cmd.Wait()
}

// confirm runs a command in a terminal, answers y, and requires it to succeed.
func (m machine) confirm(args ...string) string {
	m.t.Helper()
	shown, err := m.terminal(args...)
	require.NoError(m.t, err, shown)
	return shown
}

func (m machine) refused(args ...string) string {
	m.t.Helper()
	shown, err := m.terminal(args...)
	require.Error(m.t, err, shown)
	return shown
}

func (m machine) ringi(wantExit int, args ...string) string {
	m.t.Helper()
	out, exit, err := m.Ringi(args...)
	require.NoError(m.t, err)
	require.Equal(m.t, wantExit, exit, out)
	return out
}

func ruleAgainst(word string) string {
	return "---\ntitle: No " + word + "\nforbid: [{content: " + word + ", instead: Leave it out.}]\n---\n"
}

func (m machine) approve(id, word string) string {
	m.t.Helper()
	require.NoError(m.t, m.Write(".ringi/rules/"+id+".md", ruleAgainst(word)))
	return m.confirm("approve", id)
}

func (m machine) hook(program string, name host.EventName, fields string) string {
	m.t.Helper()
	reply, err := m.Hook(program, m.Event(name, fields))
	require.NoError(m.t, err)
	return reply
}

// typeApprove types /ringi:approve in a conversation.
func (m machine) typeApprove(args string) string {
	m.t.Helper()
	return m.hook("approval-clerk", host.UserPromptExpansion,
		`{"expansion_type":"slash_command","command_name":"ringi:approve","command_source":"plugin","command_args":"`+args+`"}`)
}

func (m machine) start() string { return m.hook("approval-clerk", host.SessionStart, "{}") }

// blocks starts a session, and reports whether the guard then denies writing a word.
func (m machine) blocks(word string) bool {
	m.t.Helper()
	m.start()
	return m.blocksNow(word)
}

func (m machine) blocksNow(word string) bool {
	m.t.Helper()
	reply := m.hook("rule-guard", host.PreToolUse, `{"tool_name":"Write","tool_input":{"file_path":"`+m.Path("src/a.txt")+`","content":"`+word+`"}}`)
	return gjson.Get(reply, "hookSpecificOutput.permissionDecision").Str == "deny"
}

// statement returns the path of the only statement file whose name starts with prefix.
func (m machine) statement(prefix string) string {
	m.t.Helper()
	found, err := filepath.Glob(m.Path(team.Folder + "/" + prefix + "*" + team.Extension))
	require.NoError(m.t, err)
	require.Len(m.t, found, 1)
	return found[0]
}

func (m machine) read(path string) string {
	m.t.Helper()
	data, err := os.ReadFile(m.Path(path))
	require.NoError(m.t, err)
	return string(data)
}

// forge uses the machine's key to sign a statement that ringi would refuse to sign. It cites the grant of the named
// member.
func (m machine) forge(grantOf string, s team.Statement) {
	m.t.Helper()
	h, err := m.Home()
	require.NoError(m.t, err)
	signer, err := sshkey.Read(h, m.key())
	require.NoError(m.t, err)
	files, err := team.Checkout(m.Project).Files()
	require.NoError(m.t, err)
	for _, file := range files {
		if grant, _ := file.Open(); grant != nil && grant.Member != nil && strings.HasSuffix(grant.Member.Name, grantOf) {
			signed, err := team.Signer{Team: grant.Of(), Membership: team.Membership{Grant: grant.ID}, Signer: signer}.Sign(h, false, s)
			require.NoError(m.t, err)
			require.NoError(m.t, team.Checkout(m.Project).Publish(signed))
			return
		}
	}
	require.Fail(m.t, "no such grant")
}

// check runs ringi check as CI would: against origin/main, with no home.
func (m machine) check(wantExit int, founder machine) string {
	m.t.Helper()
	m.git("fetch", "-q", "origin")
	noHome := *m.Machine
	noHome.Env = m.Env.With("HOME", "").With("USERPROFILE", "").With("RINGI_HOME", "").With("RINGI_NOW", "")
	return machine{&noHome, m.t}.ringi(wantExit, "check", "--since", "origin/main", "--team-key", founder.key()+".pub")
}
