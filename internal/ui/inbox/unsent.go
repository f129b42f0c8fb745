package inbox

import (
	"os"
	"path/filepath"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
)

// An Unsent is text that a person has typed about an item and not yet sent. It is kept in the home, so that it outlasts
// the command, and a newer proposal.
type Unsent struct {
	home    home.Home
	id      item.ID
	suffix  string        // of its folder
	digests []item.Digest // the version shown, then the proposals that it displaced
}

// EditOf returns the person's edit of the version shown.
func EditOf(h home.Home, rec review.Record, shown item.Digest) Unsent {
	u := Unsent{home: h, id: rec.ID, digests: []item.Digest{shown}}
	for _, e := range slices.Backward(rec.History) {
		if e.Act.Decides() && len(u.digests) > 1 {
			break
		}
		if e.Act == approval.Propose {
			u.digests = append(u.digests, e.Digest)
		}
	}
	return u
}

// ReasonOf returns the person's reason for a decision on the version shown.
func ReasonOf(h home.Home, rec review.Record, shown item.Digest) Unsent {
	u := EditOf(h, rec, shown)
	u.suffix = "-reason"
	return u
}

func (u Unsent) path(digest item.Digest) string {
	return u.home.Path("edits", digest.Short()+u.suffix, string(u.id)+".md")
}

// Load returns the text, and the version that it was typed about. If there is none, that is the version shown.
func (u Unsent) Load() (typed string, about item.Digest) {
	for _, digest := range u.digests {
		if typed := u.read(digest); typed != "" {
			return typed, digest
		}
	}
	return "", u.digests[0]
}

// read is "" for the copy of a version that an editor has left unchanged.
func (u Unsent) read(digest item.Digest) string {
	data, _ := safefile.ReadAtMost(u.path(digest), safefile.MaxSize) // mostly there is none
	if typed := text.FromUTF16(data); item.DigestOf(typed) != digest {
		return typed
	}
	return ""
}

// File is where the text is, or would be, for an editor to open.
func (u Unsent) File() string {
	_, about := u.Load()
	return u.path(about)
}

// Save keeps the text, without its secrets. If it is empty or is the version shown, nothing is kept.
func (u Unsent) Save(typed string) error {
	if typed == "" || item.DigestOf(typed) == u.digests[0] {
		u.Drop()
		return nil
	}
	return safefile.Write(u.path(u.digests[0]), []byte(secrets.MaskLikely(typed)), safefile.Private)
}

// Drop deletes the text, with any backups that an editor made. A failure to delete is harmless.
func (u Unsent) Drop() {
	for _, digest := range u.digests {
		_ = os.RemoveAll(filepath.Dir(u.path(digest)))
	}
}

// DropUnsent deletes what a decision has made needless. An edit outlasts the approval of the text as it was.
func DropUnsent(h home.Home, rec review.Record, d review.Decision) {
	ReasonOf(h, rec, d.Digest).Drop()
	edit := EditOf(h, rec, d.Digest)
	edit.digests = slices.DeleteFunc(edit.digests, func(digest item.Digest) bool { return d.Act != approval.Reject && edit.read(digest) != "" })
	edit.Drop()
}
