package project

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

// markFile says how long the ledger is. In a copy of the folder, it says how long the ledger was when the copy was made.
func (p Project) markFile() string { return p.IDFile() + ".mark" }

const markFormat = "%d %08x\n"

// MarkLedger is called after the project's ledger has changed. It ties the ledger to the folder, if that is still to do.
// If it fails, a later copy of the folder starts from the ledger of another moment, and nothing else is harmed.
func (p Project) MarkLedger(h home.Home) {
	if key, err := p.identify(h); err == nil && key == p.Key {
		p.writeMark(h, key)
	}
}

func (p Project) writeMark(h home.Home, key Key) {
	ledger, err := os.ReadFile(key.Ledger(h))
	if id, inPlace := p.readID(); err != nil || id != key || !inPlace {
		return
	}
	_ = safefile.Remove(p.markFile()) // it could be a link
	_ = safefile.WriteDerived(p.markFile(), fmt.Appendf(nil, markFormat, len(ledger), crc32.ChecksumIEEE(ledger)))
}

// untilMark is the start of a ledger that the folder's mark describes, or the whole ledger if the mark does not fit it.
func (p Project) untilMark(ledger []byte) []byte {
	var length uint
	var sum uint32
	mark, _ := os.ReadFile(p.markFile())
	_, err := fmt.Sscanf(string(mark), markFormat, &length, &sum)
	if err != nil || length > uint(len(ledger)) || crc32.ChecksumIEEE(ledger[:length]) != sum || !bytes.HasSuffix(ledger[:length], []byte("\n")) {
		return ledger
	}
	return ledger[:length]
}

// copyState gives a copy of a folder its own ledger, with what the original had when it was copied.
func (p Project) copyState(h home.Home, original, own Key) (err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(own.Dir(h)))
		}
	}()
	// The ledger is read first, since a text is stored before the line that names it.
	ledger, err := safefile.ReadIfExists(original.Ledger(h))
	if err == nil && ledger == nil {
		ledger, err = safefile.ReadIfExists(safefile.CopyOf(original.Ledger(h)))
	}
	if err != nil {
		return err
	}
	err = fs.WalkDir(os.DirFS(original.Dir(h)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || staysWithOriginal(name) {
			return err
		}
		data, err := safefile.ReadIfExists(filepath.Join(original.Dir(h), name))
		if err != nil || data == nil {
			return err
		}
		return safefile.WriteDerived(filepath.Join(own.Dir(h), name), data)
	})
	if ledger = p.untilMark(ledger); err == nil && ledger != nil {
		err = errors.Join(safefile.Write(own.Ledger(h), ledger, safefile.Private), safefile.KeepCopy(own.Ledger(h), ledger))
	}
	if err == nil {
		err = own.setLocation(h, original.Location(h).goneTo(h, p.Folder(), true))
	}
	if err != nil {
		return err
	}
	return p.claim(h, own)
}

// staysWithOriginal reports whether a file of a project's state is unfinished work, or is made anew for a copy.
func staysWithOriginal(name string) bool {
	return slices.Contains([]string{residentName, formerName, locationName, restoredName, "snapshot"}, name) ||
		strings.HasPrefix(name, "ledger.") || strings.HasPrefix(name, "jobs/") || strings.Contains(name, ".index") ||
		strings.HasSuffix(name, ".lock") || safefile.IsUnfinished(filepath.Base(name))
}
