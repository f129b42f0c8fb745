package team

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/team/sshkey"
)

// Trust records that a person accepts a team's signed decisions in one ledger.
type Trust struct {
	ID      ID       `json:"team"`
	Clone   Checkout `json:"clone,omitempty"`   // where a followed team is cloned; "" for the project's own team
	Dropped bool     `json:"dropped,omitempty"` // no longer trusted, so what it approved goes out of force
	sshkey.Signer
}

// Followed reports whether the team decides in another repository.
func (t Trust) Followed() bool { return t.Clone != "" }

// Own reports whether this is the project's own team, and is still trusted.
func (t Trust) Own() bool { return !t.Followed() && !t.Dropped }

// Applies reports whether the team's decisions on a kind of item reach the ledger. A skill is a file in the team's own
// repository, so followers do not get it.
func (t Trust) Applies(kind item.Kind) bool {
	return !t.Dropped && (!kind.LoadedByHost() || !t.Followed())
}

// A Store holds the teams of one ledger, in the home. Callers must hold a lock while they write.
type Store struct {
	home home.Home
	dir  string
}

// Open returns the store that belongs to a ledger. It does not touch the disk.
func Open(h home.Home, key project.Key) Store { return Store{h, filepath.Join(key.Dir(h), "teams")} }

// Trusted lists the teams in order of precedence: followed teams first, then the project's own.
func (s Store) Trusted() ([]Trust, error) { return load[Trust](filepath.Join(s.dir, "trusted.json")) }

// Trust records a team. A project has only one team of its own, so trusting a new one drops the old one.
func (s Store) Trust(t Trust) error {
	all, err := s.Trusted()
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(other Trust) bool { return other.ID == t.ID })
	for i, other := range all {
		all[i].Dropped = other.Dropped || !t.Followed() && !other.Followed()
	}
	place := slices.IndexFunc(all, func(other Trust) bool { return !other.Followed() })
	if place < 0 {
		place = len(all)
	}
	return errors.Join(s.clearMarks(), save(filepath.Join(s.dir, "trusted.json"), slices.Insert(all, place, t)))
}

func (s Store) knownPath(id ID) string { return filepath.Join(s.dir, string(id)+".json") }

// Known returns every statement of a team that has ever counted on this machine. They are not verified again.
func (s Store) Known(id ID) ([]*Signed, error) {
	envelopes, err := load[Envelope](s.knownPath(id))
	known := make([]*Signed, len(envelopes))
	for i, e := range envelopes {
		if known[i], _ = e.Open(); known[i] == nil {
			return nil, damaged(s.knownPath(id))
		}
	}
	return known, err
}

// SaveKnown stores [History.Known], if it has grown.
func (s Store) SaveKnown(h *History) error {
	var envelopes []Envelope
	for _, statement := range h.Known() {
		envelopes = append(envelopes, statement.Envelope)
	}
	if len(envelopes) == len(h.known) {
		return nil
	}
	return save(s.knownPath(h.ID), envelopes)
}

type stored[T any] struct {
	Format int `json:"v"`
	List   []T `json:"list"`
}

func load[T any](path string) ([]T, error) {
	data, err := safefile.ReadIfExists(path)
	if data == nil {
		return nil, err
	}
	var file stored[T]
	switch err := json.Unmarshal(data, &file); {
	case file.Format > Format:
		return nil, &lang.FileError{File: path, Problem: lang.Msg("%s", TooNew), Hint: TooNew.Hint()}
	case err != nil || file.Format != Format:
		return nil, damaged(path)
	}
	return file.List, nil
}

func save[T any](path string, list []T) error {
	data, err := json.Marshal(stored[T]{Format, list})
	if err != nil {
		return err
	}
	return safefile.Write(path, data, safefile.Private)
}

func damaged(path string) error {
	return &lang.FileError{
		File:    path,
		Problem: lang.Msg("this record of a team is damaged; what is in force stays so"),
		Hint:    lang.Msg("delete the file, and run ringi team trust or follow again"),
	}
}
