package sshkey_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/team/sshkey"
)

func newKey(t *testing.T, kind, passphrase string) (home.Home, string) {
	t.Helper()
	if _, err := exec.LookPath("ssh-keygen"); err != nil {
		t.Skip("ssh-keygen is not installed")
	}
	h := home.Home{User: t.TempDir(), Env: home.Env{"PATH=" + os.Getenv("PATH"), "SSH_ASKPASS=false"}}
	file := filepath.Join(h.User, ".ssh", "鍵 1")
	require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
	require.NoError(t, exec.Command("ssh-keygen", "-q", "-t", kind, "-a", "1", "-N", passphrase, "-f", file).Run())
	return h, file
}

func TestASignatureIsValidOnlyForItsKeyAndMessage(t *testing.T) {
	for _, kind := range []string{"ed25519", "ecdsa"} {
		h, file := newKey(t, kind, "")
		signer, err := sshkey.Read(h, file)
		require.NoError(t, err)
		assert.Equal(t, []sshkey.Signer{signer}, sshkey.Own(h))
		listed, err := exec.Command("ssh-keygen", "-l", "-f", file).Output()
		require.NoError(t, err)
		assert.Contains(t, string(listed), signer.Key.Fingerprint())

		signatures, err := signer.Sign(h.Env, false, []string{"one\n", "two\n"})
		require.NoError(t, err)
		other, err := sshkey.Read(newKey(t, kind, ""))
		require.NoError(t, err)
		good, err := sshkey.Verify(h.Env, []sshkey.Claim{
			{Key: signer.Key, Message: "two\n", Signature: signatures[1]},
			{Key: signer.Key, Message: "two\n", Signature: signatures[0]},
			{Key: other.Key, Message: "one\n", Signature: signatures[0]},
			{Key: signer.Key, Message: "one\n"},
		})
		require.NoError(t, err)
		assert.Equal(t, []bool{true, false, false, false}, good)
	}
}

func TestALockedKeyAsksNothingAwayFromATerminal(t *testing.T) {
	h, file := newKey(t, "ed25519", "a passphrase")
	signer, err := sshkey.Read(h, file+".pub")
	require.NoError(t, err)
	_, err = signer.Sign(h.Env, false, []string{"one\n"})
	require.ErrorContains(t, err, "ssh-add")
}

func TestAKeyThatOnlyTheAgentHoldsSigns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the agent is a service there")
	}
	h, file := newKey(t, "ed25519", "")
	short, err := os.MkdirTemp("", "a") //nolint:usetesting // a socket's path must be short
	require.NoError(t, err)
	defer os.RemoveAll(short)
	h.Env = h.Env.With("SSH_AUTH_SOCK", filepath.Join(short, "s"))
	agent := exec.Command("ssh-agent", "-D", "-a", h.Env.Get("SSH_AUTH_SOCK"))
	require.NoError(t, agent.Start())
	defer func() { _, _ = agent.Process.Kill(), agent.Wait() }()
	require.Eventually(t, func() bool {
		add := exec.Command("ssh-add", file)
		add.Env = h.Env
		return add.Run() == nil
	}, time.Minute, 20*time.Millisecond)
	require.NoError(t, os.RemoveAll(filepath.Dir(file)))

	own := sshkey.Own(h)
	require.Len(t, own, 1)
	signatures, err := own[0].Sign(h.Env, false, []string{"one\n"})
	require.NoError(t, err)
	assert.Contains(t, signatures[0], "BEGIN SSH SIGNATURE")
}

func TestAKeyIsReadAsPeopleSaveIt(t *testing.T) {
	h, file := newKey(t, "ed25519", "")
	want, err := sshkey.Read(h, "~/.ssh/鍵 1")
	require.NoError(t, err)
	saved := filepath.Join(h.User, "theirs.txt")
	require.NoError(t, os.WriteFile(saved, []byte("\uFEFF\r\n"+want.Key+" a comment\r\n"), 0o600))
	require.NoError(t, os.Remove(file+".pub"))
	for _, name := range []string{saved, file, string(want.Key)} {
		got, err := sshkey.Read(h, name)
		require.NoError(t, err)
		assert.Equal(t, want.Key, got.Key)
	}
	require.NoError(t, os.WriteFile(saved, []byte("ssh-ed25519 AAAA"), 0o600))
	_, err = sshkey.Read(h, saved)
	require.ErrorContains(t, err, "theirs.txt:1: this is not an SSH key")
}
