// Package quote turns the words that an agent attributes to a person into evidence for a proposal.
package quote

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/prompts"
	"ringi/internal/notes"
)

const (
	shortest = 6   // in bytes, so that two Japanese characters count as much as a short English word
	longest  = 500 // in characters
)

// A Quote is a sentence that a person typed, with its secrets masked.
type Quote struct {
	Sentence string
	Session  session.ID
	Time     time.Time
}

// Check refuses words that could be found in almost any conversation, or that are more than a few sentences.
func Check(quoted string) error {
	if quoted = text.OneLine(quoted); len(quoted) < shortest || utf8.RuneCountInString(quoted) > longest || words.IsAcknowledgement(quoted) {
		return lang.Errorf("the quote must be the person's sentence that states it, in at most %d characters", longest)
	}
	return nil
}

// Verify finds some words among those that the person typed in a session. The transcript is by default the session's own.
func Verify(h home.Home, id session.ID, transcript, quoted string) (Quote, error) {
	if err := Check(quoted); err != nil {
		return Quote{}, err
	}
	if transcript == "" {
		transcript, _ = prompts.Transcript(h, id) // without a transcript, no quote is found
	}
	prompt, typed, err := prompts.Quoted(clients.Running(h.Env), transcript, quoted)
	if err != nil {
		return Quote{}, err
	}
	// An agent can start `claude -p` with any words that it likes.
	if !typed || prompt.Headless {
		return Quote{}, lang.Errorf("the person did not type that quote in this conversation").
			WithHint("copy their words exactly; pasted text, a tool's result, your own words and a headless prompt do not count")
	}
	return Of(quoted, prompt, id), nil
}

// Of is the sentence of a prompt in which some words were found.
func Of(quoted string, in host.Prompt, id session.ID) Quote {
	return Quote{secrets.Mask(sentenceOf(quoted, in.Text)), id, in.Time}
}

// Source says where and when it was typed, without the words.
func (q Quote) Source() string {
	return fmt.Sprintf("session:%s %s", notes.TagOf(q.Session), q.Time.UTC().Format(time.RFC3339))
}

// sentenceOf widens a quote to its sentence, so that "use tabs" cannot be cut out of "never use tabs".
func sentenceOf(quote, typed string) string {
	const rest = `(?:[^.!?。！？\n]|[.!?]\S){0,120}`
	phrase := strings.Fields(quote)
	for i, word := range phrase {
		phrase[i] = regexp.QuoteMeta(word)
	}
	pattern := `(?i)` + rest + strings.Join(phrase, `[\s\p{Z}]+`)
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(quote)); !strings.ContainsRune(".!?。！？", last) {
		pattern += rest + `[.!?。！？]?`
	}
	sentence, err := regexp.Compile(pattern)
	if err != nil {
		return text.OneLine(quote)
	}
	return text.OneLine(cmp.Or(sentence.FindString(typed), quote))
}
