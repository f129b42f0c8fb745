package project

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// A Key names the owner of a ledger: one project, or the person.
type Key string

// Personal is the key of the items that apply in all of a person's projects.
const Personal Key = "personal"

const idLength = 32

// Dir is the folder of the home that holds the key's ledger and all that is derived from it.
func (k Key) Dir(h home.Home) string {
	if k == Personal {
		return h.Path("personal")
	}
	return h.Path("projects", string(k))
}

// Ledger is the path of the key's ledger.
func (k Key) Ledger(h home.Home) string { return filepath.Join(k.Dir(h), "ledger.jsonl") }

// Keys lists the ledgers that apply in p: its own, then the personal one.
func (p Project) Keys() []Key {
	if !p.Exists() {
		return []Key{Personal}
	}
	return []Key{p.Key, Personal}
}

// IDFile holds the random id of a git project. Git does not copy it to a clone. It is "" outside git.
func (p Project) IDFile() string {
	if !p.InGit() {
		return ""
	}
	return filepath.Join(p.CommonDir, "ringi-id")
}

// CheckID fails if the id file is damaged. Without this check, the project would seem to have nothing approved.
func (p Project) CheckID(h home.Home) error {
	if !p.InGit() || !safefile.Exists(p.IDFile()) || readKey(p.IDFile()) != "" {
		return nil
	}
	return &lang.FileError{
		File:    p.IDFile(),
		Problem: lang.Msg("this project's id cannot be read, so its approvals cannot be found"),
		Hint:    lang.Msg("put back the name of its folder in %s, or delete the file and approve the rules again", h.Path("projects")),
	}
}

// Establish gives a git project its id, if it has none yet. Call it before storing anything under p.Key.
func (p Project) Establish(h home.Home) (Project, error) {
	if err := h.Ensure(); err != nil || !p.InGit() || p.Key != pathKey(p.Root) {
		return p, err
	}
	err := safefile.Locked(h.Path("projects", ".lock"), func() error {
		if err := p.CheckID(h); err != nil {
			return err
		}
		before := p.Key
		if p.Key = readKey(p.IDFile()); p.Key == "" {
			// The runtime seeds this generator from the system, and crypto/rand would slow every hook's start.
			p.Key = Key(fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()))
			if err := safefile.Write(p.IDFile(), []byte(p.Key+"\n"), safefile.Shared); err != nil {
				return err
			}
		}
		if !safefile.Exists(before.Dir(h)) || safefile.Exists(p.Key.Dir(h)) {
			return nil
		}
		return os.Rename(before.Dir(h), p.Key.Dir(h))
	})
	return p, err
}

func readKey(idFile string) Key {
	data, _ := os.ReadFile(idFile) // a missing file gives an empty key
	id := strings.TrimSpace(string(data))
	if _, err := hex.DecodeString(id); err != nil || len(id) != idLength {
		return ""
	}
	return Key(id)
}

func pathKey(root string) Key {
	return Key("at-" + text.Digest(foldCase(root))[:idLength])
}
