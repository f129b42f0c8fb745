// Package sshkey signs and verifies through ssh-keygen, so that ssh-agent and hardware
// keys work, and so that ringi holds no private key and no cryptography of its own.
package sshkey

import (
	"crypto/sha256"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const maxFileSize = 64 << 10

// Public is a public key's type and data, without its comment.
type Public string

// ParsePublic parses a line of a .pub file. It refuses certificates.
func ParsePublic(line string) (Public, bool) {
	fields := strings.Fields(line)
	if len(fields) < 2 || strings.Contains(fields[0], "-cert-") || strings.Trim(fields[0], typeLetters) != "" {
		return "", false
	}
	// The data starts with the length of the key type, and then the type itself.
	data, err := base64.StdEncoding.Strict().DecodeString(fields[1])
	if err != nil || !strings.HasPrefix(string(data), "\x00\x00\x00"+string(rune(len(fields[0])))+fields[0]) {
		return "", false
	}
	return Public(fields[0] + " " + fields[1]), true
}

const typeLetters = "abcdefghijklmnopqrstuvwxyz0123456789-@."

// Valid reports whether k is exactly in the form that [ParsePublic] returns.
func (k Public) Valid() bool {
	parsed, ok := ParsePublic(string(k))
	return ok && parsed == k
}

// Fingerprint is what ssh-keygen -l prints for the key.
func (k Public) Fingerprint() string {
	_, encoded, _ := strings.Cut(string(k), " ")
	data, _ := base64.StdEncoding.DecodeString(encoded) // checked when the key was parsed
	sum := sha256.Sum256(data)
	return "SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:])
}

// A Signer is a public key, with the location of its private key.
type Signer struct {
	Key  Public `json:"key,omitempty"`
	File string `json:"key_file,omitempty"` // "" if only ssh-agent has it
}

// Read loads a key, given the name of its public or private file, or the text of the public key.
func Read(h home.Home, name string) (Signer, error) {
	if key, ok := ParsePublic(name); ok {
		return Signer{Key: key}, nil
	}
	path, err := filepath.Abs(h.ExpandTilde(name))
	if err != nil {
		return Signer{}, err
	}
	content, err := safefile.ReadAtMost(path, maxFileSize)
	if err != nil {
		return Signer{}, err
	}
	for _, candidate := range []string{path, path + ".pub"} {
		if s, ok := readPublic(candidate); ok {
			return s, nil
		}
	}
	if strings.Contains(string(content), "PRIVATE KEY") {
		derived, err := keygen(h.Env, "", "-y", "-f", path)
		if key, ok := ParsePublic(derived); ok || err != nil {
			return Signer{key, path}, err
		}
	}
	return Signer{}, &lang.FileError{
		File: name, Line: 1,
		Problem: lang.Msg("this is not an SSH key in OpenSSH's form"),
		Hint:    lang.Msg("name a file such as ~/.ssh/id_ed25519.pub; ssh-keygen -t ed25519 makes one"),
	}
}

func readPublic(path string) (Signer, bool) {
	data, _ := safefile.ReadAtMost(path, maxFileSize) // an unreadable file fails to parse below
	key, ok := ParsePublic(text.Normalize(text.FromUTF16(data)))
	private, paired := strings.CutSuffix(path, ".pub")
	if found, _ := safefile.ReadAtMost(private, maxFileSize); !paired || found == nil {
		private = ""
	}
	return Signer{key, private}, ok
}

// Own lists the keys in ~/.ssh, then those in ssh-agent.
func Own(h home.Home) (signers []Signer) {
	dir := filepath.Join(h.User, ".ssh")
	entries, _ := os.ReadDir(dir) // a missing folder has no keys
	for _, entry := range entries {
		// People keep their teammates' public keys here too.
		if s, ok := readPublic(filepath.Join(dir, entry.Name())); ok && s.File != "" {
			signers = append(signers, s)
		}
	}
	list := exec.Command("ssh-add", "-L")
	list.Env = h.Env
	loaded, _ := list.Output() // without ssh-agent, the list is empty
	for line := range strings.Lines(string(loaded)) {
		if key, ok := ParsePublic(line); ok {
			signers = append(signers, Signer{Key: key})
		}
	}
	return signers
}
