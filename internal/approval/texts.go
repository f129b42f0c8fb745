package approval

import (
	"path/filepath"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

func (s Store) textPath(digest item.Digest) string {
	return filepath.Join(s.key.Dir(s.home), "texts", string(digest)+".md")
}

// Text reads the stored text of a version, approved or not. Text for an agent must come from [Store.Verify] instead.
func (s Store) Text(digest item.Digest) (string, error) {
	data, err := safefile.ReadIfExists(s.textPath(digest))
	if err != nil || data == nil || item.DigestOf(string(data)) != digest {
		return "", &lang.FileError{
			File:    s.textPath(digest),
			Problem: lang.Msg("the stored text is missing, unreadable or altered"),
			Hint:    lang.Msg("run ringi doctor in the project, which restores it from .ringi/ if it can; else retire the item"),
		}
	}
	return text.Normalize(string(data)), nil
}

// Item reads and parses a version, approved or not.
func (s Store) Item(r *Record, v *Version) (item.Item, error) {
	content, err := s.Text(v.Digest)
	if err != nil {
		return item.Item{}, err
	}
	return item.Parse(v.Proposal.Kind, r.ID, string(r.ID)+".md", []byte(content))
}

// SaveText stores a text under its digest, unless an intact copy is there. It adds nothing to the ledger.
func (s Store) SaveText(it item.Item) error {
	if _, err := s.Text(it.Digest); err == nil {
		return nil
	}
	return safefile.Write(s.textPath(it.Digest), []byte(it.Text), safefile.Private)
}
