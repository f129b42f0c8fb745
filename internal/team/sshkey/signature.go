package sshkey

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// Namespace prevents a signature made for another purpose, such as a commit, from being valid here.
const Namespace = "ringi"

// perCall limits the files in one call of ssh-keygen, so that the command line fits on Windows.
const perCall = 200

// Sign signs each message. Away from a terminal, a passphrase is asked for only through SSH_ASKPASS.
func (s Signer) Sign(env home.Env, atTerminal bool, messages []string) (signatures []string, err error) {
	if !atTerminal {
		env = env.With("SSH_ASKPASS_REQUIRE", "force")
	}
	for start := 0; start < len(messages) && err == nil; start += perCall {
		err = inTempDir(func(dir string) error {
			made, err := s.sign(env, dir, messages[start:min(start+perCall, len(messages))])
			signatures = append(signatures, made...)
			return err
		})
	}
	if err != nil {
		return nil, lang.Errorf("cannot sign with the key %s, so nothing was changed: %w", s.Key.Fingerprint(), err).
			WithHint("load it with ssh-add, or run the command in a terminal; ringi team trust --key FILE names its file")
	}
	return signatures, nil
}

// sign signs all the messages in one call of ssh-keygen, so that it asks for a passphrase only once.
func (s Signer) sign(env home.Env, dir string, messages []string) (signatures []string, err error) {
	keyFile := s.File
	if keyFile == "" {
		keyFile = filepath.Join(dir, "key.pub")
		err = os.WriteFile(keyFile, []byte(s.Key+"\n"), safefile.Private)
	}
	files := make([]string, len(messages))
	for i, message := range messages {
		files[i] = filepath.Join(dir, strconv.Itoa(i))
		err = errors.Join(err, os.WriteFile(files[i], []byte(message), safefile.Private))
	}
	if err != nil {
		return nil, err
	}
	if _, err := keygen(env, "", append([]string{"-q", "-Y", "sign", "-n", Namespace, "-f", keyFile}, files...)...); err != nil {
		return nil, err
	}
	for _, file := range files {
		signature, err := os.ReadFile(file + ".sig")
		if err != nil {
			return nil, err
		}
		signatures = append(signatures, text.Normalize(string(signature)))
	}
	// The key file may have been replaced since it was recorded.
	good, err := Verify(env, []Claim{{s.Key, messages[0], signatures[0]}})
	if err == nil && !good[0] {
		err = lang.Errorf("%s holds another key", keyFile)
	}
	return signatures, err
}

// A Claim is that a key signed a message.
type Claim struct {
	Key                Public
	Message, Signature string
}

// Verify says which claims are true. An error means that it could not tell.
func Verify(env home.Env, claims []Claim) ([]bool, error) {
	good := make([]bool, len(claims))
	if len(claims) == 0 {
		return good, nil
	}
	return good, inTempDir(func(dir string) error {
		var group errgroup.Group
		group.SetLimit(runtime.NumCPU())
		for i, claim := range claims {
			group.Go(func() (err error) {
				good[i], err = claim.verify(env, filepath.Join(dir, strconv.Itoa(i)))
				return err
			})
		}
		return group.Wait()
	})
}

// refusal is what ssh-keygen prints for a bad signature. Its exit status proves nothing: that is 255 for every failure,
// such as a user with no passwd entry.
const refusal = "Could not verify signature"

func (c Claim) verify(env home.Env, stem string) (bool, error) {
	const principal = "signer"
	err := errors.Join(
		os.WriteFile(stem+".allowed", fmt.Appendf(nil, "%s %s\n", principal, c.Key), safefile.Private),
		os.WriteFile(stem+".sig", []byte(c.Signature), safefile.Private))
	if err != nil {
		return false, err
	}
	printed, err := keygen(env, c.Message, "-Y", "verify", "-n", Namespace, "-I", principal, "-f", stem+".allowed", "-s", stem+".sig")
	if err == nil || strings.Contains(printed, refusal) {
		return err == nil, nil
	}
	return false, err
}

func keygen(env home.Env, stdin string, args ...string) (string, error) {
	cmd := exec.Command("ssh-keygen", args...)
	var stdout, stderr strings.Builder
	cmd.Env, cmd.Stdout, cmd.Stderr = env, &stdout, &stderr
	if cmd.Stdin = strings.NewReader(stdin); stdin == "" {
		cmd.Stdin = os.Stdin // without a terminal here, it looks for a graphical prompt
	}
	switch err := cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		return "", lang.Errorf("cannot find ssh-keygen").WithHint("teams need OpenSSH 8.2 or later on PATH")
	case err != nil && strings.Contains(stderr.String(), "No user exists"):
		return "", lang.Errorf("ssh-keygen does not run for a user with no passwd entry").
			WithHint("add this user to /etc/passwd, or run as one that is in it")
	case err != nil:
		return stdout.String(), lang.Errorf("ssh-keygen: %s (%w)", text.Clip(text.OneLine(stderr.String()), 300), err)
	}
	return stdout.String(), nil
}

func inTempDir(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "ringi-")
	if err != nil {
		return err
	}
	return errors.Join(work(dir), os.RemoveAll(dir))
}
