package agents

import (
	"encoding/json"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/words"
	"ringi/internal/base/workday"
	"ringi/internal/item"
)

const recordsVersion = 1

// A Record is what ringi stores about an agent in agents.json, in addition to its row in AGENTS.md.
type Record struct {
	Folder             string    `json:"folder,omitempty"`    // the folder whose .claude/agents holds the file
	Generated          bool      `json:"generated,omitempty"` // ringi wrote the file
	Domain             string    `json:"domain,omitempty"`
	Requested          bool      `json:"requested,omitempty"` // the person asked for its last offer
	Occasions          []string  `json:"occasions,omitempty"` // identifies each occasion that its last offer cited
	RequestDigests     []string  `json:"wordings,omitempty"`  // digests of the requests that any of its offers cited
	Offered            time.Time `json:"offered,omitzero"`
	Uses               int       `json:"uses,omitempty"`
	LastUsed           time.Time `json:"last_used,omitzero"`
	DeletionUnreported bool      `json:"untold,omitempty"` // a headless session found it deleted, and the user has not been told

	Decision        string `json:"decision,omitempty"` // identifies the last rejection counted, so that none counts twice
	Rejections      int    `json:"rejections,omitempty"`
	RejectionsReset bool   `json:"forgiven,omitempty"`  // another agent of its domain was adopted after its rejection
	AdoptedEarlier  bool   `json:"abandoned,omitempty"` // it was adopted and deleted, and its row now shows a later rejection

	// The days of that adoption and deletion, if they are known.
	EarlierAdoption workday.Day `json:"earlier_adoption,omitzero"`
	EarlierDeletion workday.Day `json:"earlier_deletion,omitzero"`
}

// WordingOf identifies a request's words on any day and in any session, without holding them.
func WordingOf(request string) string { return item.DigestOf(words.Fold(request)).Short() }

// AddRequestDigests adds digests by which a request for the agent's work is recognised. Only the latest are kept.
func (r *Record) AddRequestDigests(digests []string) {
	const limit = 30
	for _, digest := range digests {
		if digest != "" && !slices.Contains(r.RequestDigests, digest) {
			r.RequestDigests = append(r.RequestDigests, digest)
		}
	}
	r.RequestDigests = r.RequestDigests[max(len(r.RequestDigests)-limit, 0):]
}

// Records holds every agent's record, by slug.
type Records map[string]Record

type recordsFile struct {
	Version int     `json:"version"`
	Agents  Records `json:"agents"`
}

func recordsPath(h home.Home) string { return h.Path("agents.json") }

func readRecords(h home.Home) (Records, error) {
	data, err := safefile.ReadIfExists(recordsPath(h))
	if err != nil {
		return nil, err
	}
	return parseRecords(recordsPath(h), data)
}

func parseRecords(file string, data []byte) (Records, error) {
	stored := recordsFile{Version: recordsVersion}
	if len(data) > 0 && (json.Unmarshal(data, &stored) != nil || stored.Version != recordsVersion) {
		return nil, &lang.FileError{
			File:    file,
			Problem: lang.Msg("damaged, or written by a newer ringi"),
			Hint:    lang.Msg("update ringi, or move the file away to forget each agent's folder and uses"),
		}
	}
	if stored.Agents == nil {
		return Records{}, nil
	}
	return stored.Agents, nil
}

// updateRecord changes an agent's record, as one step under the file's lock.
func updateRecord(h home.Home, slug string, change func(*Record)) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.Update(recordsPath(h), safefile.Private, func(old []byte) ([]byte, error) {
		records, err := parseRecords(recordsPath(h), old)
		if err != nil {
			return nil, err
		}
		record := records[slug]
		change(&record)
		records[slug] = record
		return json.MarshalIndent(recordsFile{recordsVersion, records}, "", "  ")
	})
}
