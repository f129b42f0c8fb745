package project

import (
	"cmp"
	"os"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

// An identity is the key of a folder, and what has happened to the folder since the home last saw it.
type identity struct {
	key    Key
	change change
}

type change uint8

const (
	unchanged change = iota
	arrived          // the project was moved here, or the home has not recorded where it is
	copied           // key is the original's
	lostID           // the home knows the path, but the id there is missing or another
)

// identify finds the key of a folder, from the id in it and from what the home knows of its path.
// It records a change, so that the two agree next time. With an error the key is still right to read from, but not to write to.
func (p Project) identify(h home.Home) (Key, error) {
	found := p.compare(h)
	if found.change == unchanged || h.Dir == "" {
		return found.key, nil
	}
	key := found.key
	err := locked(h, func() (err error) {
		key, err = p.settle(h, p.compare(h)) // another hook may have been first
		return err
	})
	return key, err
}

func (p Project) compare(h home.Home) identity {
	folder := p.Folder()
	id, inPlace := p.readID()
	resident := readKey(residentFile(h, folder))
	if inPlace && id == resident {
		return identity{id, unchanged}
	}
	ofPath := unclaimedKey(h, folder)
	known := id != "" && (id == resident || id.hasLedger(h) || resident == "" && !ofPath.hasLedger(h) && safefile.Exists(id.Dir(h)))
	if known {
		switch original := id.holder(h); {
		case !original.Exists() || Same(original.Root, folder):
			return identity{id, arrived}
		case sameFile(original.IDFile(), p.IDFile()):
			return identity{id, unchanged} // two paths to one folder
		case resident == "":
			return identity{id, copied}
		}
	}
	switch {
	case resident != "" && (p.InGit() || safefile.Exists(filepath.Join(p.Root, MarkerDir))):
		return identity{resident, lostID}
	case resident != "":
		return identity{resident, unchanged} // an emptied folder must stay empty, or git could not clone into it
	case ofPath.hasLedger(h):
		return identity{ofPath, arrived}
	}
	return identity{cmp.Or(id, ofPath), unchanged}
}

func (p Project) settle(h home.Home, found identity) (Key, error) {
	key := found.key
	switch found.change {
	case unchanged:
		return key, nil
	case arrived:
		if err := p.claim(h, key); err != nil {
			return key, err
		}
	case copied:
		own := randomKey()
		if err := p.copyState(h, key, own); err != nil {
			return key, err
		}
		key = own
	case lostID:
		if other, _ := p.readID(); other != "" && other.hasLedger(h) {
			_ = writeKey(formerFile(h, p.Folder()), other, safefile.Private) // only a notice depends on it
		}
	}
	// A folder that cannot be written is still known by its path.
	if p.writeID(key) == nil {
		p.writeMark(h, key)
		if found.change == lostID {
			h.Claim(restoredFile(h, key))
		}
	}
	return key, nil
}

const restoredName = "id-restored"

func restoredFile(h home.Home, key Key) string { return filepath.Join(key.Dir(h), restoredName) }

// TakeRestored reports, once, that the project's id was missing or changed, and that its path alone tied it to its ledger.
func (p Project) TakeRestored(h home.Home) bool {
	return p.Exists() && os.Remove(restoredFile(h, p.Key)) == nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
