package notes

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/secrets"
	"ringi/internal/base/words"
)

const (
	erasedFile    = "erased"
	erasureFormat = "1 %d %d %x\n"
)

// An erasure keeps words out of the notes without holding them: a transcript that is not yet read may have them too.
type erasure struct {
	until  int64 // what is asked after this second is new
	size   int
	phrase digest
}

type erasures []erasure

// Erase removes each request that ringi recorded, or has yet to record, with these words in it.
func Erase(h home.Home, phrase string) error {
	phrase = opening(words.Fold(secrets.Mask(phrase)))
	if phrase == "" {
		return nil
	}
	config, err := h.Config()
	if err != nil {
		return err
	}
	holds := func(request string) bool { return strings.Contains(words.Fold(request), phrase) }
	return locked(h, func() error {
		path := h.Path(indexDir, erasedFile)
		list, err := safefile.ReadIfExists(path)
		if err != nil {
			return err
		}
		err = safefile.Write(path, fmt.Appendf(list, erasureFormat, h.Now().Unix(), len(phrase), digestOf(phrase)), safefile.Private)
		for _, day := range recordedDays(h) {
			err = errors.Join(err, dropRequests(h, config, day, holds))
		}
		return errors.Join(err, dropHeard(h, func(r heard) bool { return holds(r.Text) }))
	})
}

func readErasures(h home.Home) (all erasures) {
	list, _ := safefile.ReadIfExists(h.Path(indexDir, erasedFile)) // if it is unreadable so is the index, which is reported
	for s := range strings.Lines(string(list)) {
		var e erasure
		if _, err := fmt.Sscanf(s, erasureFormat, &e.until, &e.size, &e.phrase); err == nil && e.size > 0 {
			all = append(all, e)
		}
	}
	return all
}

func (all erasures) cover(request string, at time.Time) bool {
	for _, e := range all {
		if at.Unix() > e.until {
			continue
		}
		for rest := words.Fold(request); len(rest) >= e.size; rest = rest[1:] {
			if digestOf(rest[:e.size]) == e.phrase {
				return true
			}
		}
	}
	return false
}
