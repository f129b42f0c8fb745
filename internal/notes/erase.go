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

// An erasure remembers erased words by their digest, because a transcript that is not recorded yet may contain them too.
type erasure struct {
	until  int64 // requests after this Unix time are recorded as usual
	size   int
	phrase digest
}

type erasures []erasure

// Erase removes each request that contains these words, including those that are not recorded yet.
func Erase(h home.Home, phrase string) error {
	phrase = requestStart(words.Fold(secrets.Mask(phrase)))
	if phrase == "" {
		return nil
	}
	config, err := h.Config()
	if err != nil {
		return err
	}
	contains := func(request string) bool { return strings.Contains(words.Fold(request), phrase) }
	return locked(h, func() error {
		path := h.Path(indexDir, erasedFile)
		list, err := safefile.ReadIfExists(path)
		if err != nil {
			return err
		}
		err = safefile.Write(path, fmt.Appendf(list, erasureFormat, h.Now().Unix(), len(phrase), digestOf(phrase)), safefile.Private)
		for _, day := range recordedDays(h) {
			err = errors.Join(err, dropRequests(h, config, day, func(request string, _ bool) bool { return contains(request) }))
		}
		return errors.Join(err, dropPending(h, func(r pending) bool { return contains(r.Text) }))
	})
}

func readErasures(h home.Home) (all erasures) {
	list, _ := safefile.ReadIfExists(h.Path(indexDir, erasedFile)) // an unreadable folder is reported with the index
	for s := range strings.Lines(string(list)) {
		var e erasure
		if _, err := fmt.Sscanf(s, erasureFormat, &e.until, &e.size, &e.phrase); err == nil && e.size > 0 {
			all = append(all, e)
		}
	}
	return all
}

// cover reports whether a request contains words that were erased after it was made.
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

// Erased returns a test of whether something that was said at a time contains words that were erased since.
func Erased(h home.Home) func(said string, at time.Time) bool { return readErasures(h).cover }
