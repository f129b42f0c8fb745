package project

import (
	"errors"
	"os"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

const (
	// IDName starts the name of each file that ties a folder to its ledger.
	IDName = "ringi-id"
	// LocalDir is the folder in [MarkerDir] that holds those files outside git. Git ignores it.
	LocalDir = ".local"

	// uncommitted is an empty folder beside the id. Git cannot carry one, so an id that was committed by force arrives without it.
	uncommitted = "uncommitted"
)

// IDFile holds the project's key. It travels with the folder when that is moved or copied, but not to a clone.
func (p Project) IDFile() string {
	if p.InGit() {
		return filepath.Join(p.CommonDir, IDName)
	}
	return filepath.Join(p.localDir(), IDName)
}

func (p Project) localDir() string { return filepath.Join(p.Root, MarkerDir, LocalDir) }

// localID is the id that a folder has outside git, or had before `git init`.
func (p Project) localID() Key {
	if !safefile.Exists(filepath.Join(p.localDir(), uncommitted)) {
		return ""
	}
	return readKey(filepath.Join(p.localDir(), IDName))
}

// readID is the folder's id, and whether it is in [Project.IDFile].
func (p Project) readID() (id Key, inPlace bool) {
	if p.InGit() {
		if id = readKey(p.IDFile()); id != "" {
			return id, true
		}
	}
	id = p.localID()
	return id, id != "" && !p.InGit()
}

func (p Project) writeID(key Key) error {
	if id, inPlace := p.readID(); id == key && inPlace {
		return nil
	}
	if p.InGit() {
		if err := writeKey(p.IDFile(), key, safefile.Shared); err != nil || p.localID() == "" {
			return err
		}
		return os.RemoveAll(p.localDir())
	}
	// A folder that came from elsewhere may hold a link that points outside it.
	if _, err := os.Stat(p.Root); err != nil || !Same(Resolve(p.IDFile()), p.IDFile()) {
		return err
	}
	if err := safefile.Write(filepath.Join(p.localDir(), ".gitignore"), []byte("*\n"), safefile.Shared); err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Join(p.localDir(), uncommitted), 0o750), writeKey(p.IDFile(), key, safefile.Shared))
}

// CheckID fails if the id is damaged and the home does not know the folder either.
// Without this check, the project would seem to have nothing approved.
func (p Project) CheckID(h home.Home) error {
	if !p.InGit() || !safefile.Exists(p.IDFile()) || readKey(p.IDFile()) != "" || p.Key.hasLedger(h) {
		return nil
	}
	return &lang.FileError{
		File:    p.IDFile(),
		Problem: lang.Msg("this project's id cannot be read, so its approvals cannot be found"),
		Hint:    lang.Msg("put back the name of its folder in %s, or delete the file and approve the rules again", h.Path("projects")),
	}
}

// Establish makes sure that p.Key is the project's own, and gives a git project its id. Call it before storing anything under p.Key.
func (p Project) Establish(h home.Home) (Project, error) {
	if err := h.Ensure(); err != nil || !p.Exists() {
		return p, err
	}
	var err error
	if p.Key, err = p.identify(h); err != nil || !p.InGit() || readKey(residentFile(h, p.Folder())) == p.Key || p.Key.hasLedger(h) {
		return p, err
	}
	err = locked(h, func() error {
		if err := p.CheckID(h); err != nil {
			return err
		}
		before := p.Key
		if p.Key, _ = p.readID(); p.Key == "" {
			p.Key = randomKey()
		}
		if err := p.writeID(p.Key); err != nil {
			return err
		}
		return errors.Join(moveState(h, before, p.Key), p.claim(h, p.Key))
	})
	return p, err
}

// moveState hands what was stored before a project had an id over to that id.
func moveState(h home.Home, from, to Key) error {
	if safefile.Exists(to.Dir(h)) {
		return nil
	}
	entries, _ := os.ReadDir(from.Dir(h)) // usually there is nothing
	err := os.MkdirAll(to.Dir(h), 0o700)
	for _, entry := range entries {
		if name := entry.Name(); name != residentName && name != formerName {
			err = errors.Join(err, os.Rename(filepath.Join(from.Dir(h), name), filepath.Join(to.Dir(h), name)))
		}
	}
	return err
}

func locked(h home.Home, work func() error) error {
	return safefile.Locked(h.Path("projects", ".lock"), work)
}
