package project

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// A Key names the owner of a ledger: one project, the person, or a revision whose items are in force.
type Key string

// Personal is the key of the items that apply in all of a person's projects.
const Personal Key = "personal"

const (
	idLength       = 32
	pathPrefix     = "at-"
	revisionPrefix = "from-"
)

// RevisionKey is the key for a set of items that come from a revision. Equal descriptions give equal keys.
func RevisionKey(description string) Key {
	return Key(revisionPrefix + text.Digest(description)[:idLength])
}

// IsRevision reports whether k came from [RevisionKey].
func (k Key) IsRevision() bool { return strings.HasPrefix(string(k), revisionPrefix) }

func (k Key) isOfPath() bool { return strings.HasPrefix(string(k), pathPrefix) }

// Dir is the folder of the home that holds the key's ledger and all that is derived from it.
func (k Key) Dir(h home.Home) string {
	switch {
	case k == Personal:
		return h.Path("personal")
	case k.IsRevision():
		return h.Path("revisions", string(k))
	}
	return h.Path("projects", string(k))
}

// Ledger is the path of the key's ledger. A revision's has another name, since it is derived and records no decision.
func (k Key) Ledger(h home.Home) string {
	if k.IsRevision() {
		return filepath.Join(k.Dir(h), "items.jsonl")
	}
	return filepath.Join(k.Dir(h), "ledger.jsonl")
}

// hasLedger counts a ledger's second copy too, so that the loss of the first is reported.
func (k Key) hasLedger(h home.Home) bool {
	return safefile.Exists(k.Ledger(h)) || safefile.Exists(safefile.CopyOf(k.Ledger(h)))
}

// Keys lists the ledgers in which a person decides for p: its own, then the personal one.
func (p Project) Keys() []Key {
	if !p.Exists() {
		return []Key{Personal}
	}
	return []Key{p.Key, Personal}
}

// Inherited lists the other ledgers that are in force in p: the revision's, then those of the projects around it.
func (p Project) Inherited() []Key {
	var keys []Key
	if p.Revision != "" {
		keys = append(keys, p.Revision)
	}
	for _, outer := range p.WithOuter()[1:] {
		keys = append(keys, outer.Key)
	}
	return keys
}

// Stored lists the keys of the projects for which the home has a ledger.
func Stored(h home.Home) []Key {
	entries, _ := os.ReadDir(h.Path("projects")) // a new home has no such folder
	var keys []Key
	for _, entry := range entries {
		if key := Key(entry.Name()); key.hasLedger(h) {
			keys = append(keys, key)
		}
	}
	return keys
}

// readKey reads a file that holds a project's key. It is "" if the file is missing or holds anything else.
func readKey(file string) Key {
	data, _ := safefile.ReadIfExists(file)
	key := strings.TrimSpace(string(data))
	digits := strings.TrimPrefix(key, pathPrefix)
	if _, err := hex.DecodeString(digits); err != nil || len(digits) != idLength {
		return ""
	}
	return Key(key)
}

func writeKey(file string, key Key, mode os.FileMode) error {
	return safefile.Write(file, []byte(key+"\n"), mode)
}

func randomKey() Key {
	// The runtime seeds this generator from the system, and crypto/rand would slow every hook's start.
	return Key(fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()))
}

func pathKey(root string) Key {
	return Key(pathPrefix + text.Digest(foldCase(root))[:idLength])
}

// unclaimedKey is the key of a folder that has no id. It passes over the keys of projects that began there and moved away.
func unclaimedKey(h home.Home, folder string) Key {
	for key := pathKey(folder); ; key = pathKey(string(key)) {
		if at := key.Location(h).Folder; at == "" || Same(at, folder) {
			return key
		}
	}
}
