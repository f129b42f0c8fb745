package agents

import (
	"encoding/json"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

const bookVersion = 1

// A Record is what ringi remembers of an agent beyond its row.
type Record struct {
	Folder    string    `json:"folder,omitempty"`    // whose .claude/agents holds the file
	Generated bool      `json:"generated,omitempty"` // ringi wrote the file
	Domain    string    `json:"domain,omitempty"`
	Occasions []string  `json:"occasions,omitempty"` // marks of the occasions that its last offer cited
	Wordings  []string  `json:"wordings,omitempty"`  // digests of the requests that any of its offers cited
	Offered   time.Time `json:"offered,omitzero"`
	Uses      int       `json:"uses,omitempty"`
	LastUsed  time.Time `json:"last_used,omitzero"`
	Untold    bool      `json:"untold,omitempty"` // its deletion was noticed while nobody was there

	Decision   string `json:"decision,omitempty"` // names the last one counted, so that none counts twice
	Rejections int    `json:"rejections,omitempty"`
	Forgiven   bool   `json:"forgiven,omitempty"`  // another agent of its domain was adopted after its rejection
	Abandoned  bool   `json:"abandoned,omitempty"` // it was adopted and deleted, before a rejection took the place of that row
}

// NoteWordings adds to the digests by which the agent's work is known again, and keeps the latest.
func (r *Record) NoteWordings(digests []string) {
	const most = 30
	for _, digest := range digests {
		if digest != "" && !slices.Contains(r.Wordings, digest) {
			r.Wordings = append(r.Wordings, digest)
		}
	}
	r.Wordings = r.Wordings[max(len(r.Wordings)-most, 0):]
}

// A Book holds the records, by slug.
type Book map[string]Record

type bookFile struct {
	Version int  `json:"version"`
	Agents  Book `json:"agents"`
}

func bookPath(h home.Home) string { return h.Path("agents.json") }

func readBook(h home.Home) (Book, error) {
	data, err := safefile.ReadIfExists(bookPath(h))
	if err != nil {
		return nil, err
	}
	return parseBook(bookPath(h), data)
}

func parseBook(file string, data []byte) (Book, error) {
	stored := bookFile{Version: bookVersion}
	if len(data) > 0 && (json.Unmarshal(data, &stored) != nil || stored.Version != bookVersion) {
		return nil, &lang.FileError{
			File:    file,
			Problem: lang.Msg("damaged, or written by a newer ringi"),
			Hint:    lang.Msg("update ringi, or move the file away to forget each agent's folder and uses"),
		}
	}
	if stored.Agents == nil {
		return Book{}, nil
	}
	return stored.Agents, nil
}

// remember changes an agent's record, as one step under the book's lock.
func remember(h home.Home, slug string, change func(*Record)) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.Update(bookPath(h), safefile.Private, func(old []byte) ([]byte, error) {
		book, err := parseBook(bookPath(h), old)
		if err != nil {
			return nil, err
		}
		record := book[slug]
		change(&record)
		book[slug] = record
		return json.MarshalIndent(bookFile{bookVersion, book}, "", "  ")
	})
}
