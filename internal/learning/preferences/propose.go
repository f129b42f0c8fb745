package preferences

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/prompts"
	"ringi/internal/item"
	"ringi/internal/notes"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// shortestQuote is in bytes, so that two Japanese characters count as much as a short English word.
const shortestQuote = 6

// Heard is a preference that, according to an agent, the person stated.
type Heard struct {
	Words, Quote string
	Replaces     item.ID
	Transcript   string // of the conversation in which it was said; by default that of the agent's session
}

// Propose stores a preference as a proposal, after checking that the person really typed the quote.
func Propose(workspace *review.Workspace, by approval.Actor, h Heard) (proposing.Result, error) {
	if h.Transcript == "" {
		h.Transcript, _ = prompts.Transcript(workspace.Home, by.Session) // without a transcript, no quote is found
	}
	prompt, err := h.verify(clients.Running(workspace.Home.Env))
	if err != nil {
		return proposing.Result{}, err
	}
	it, err := Write(workspace, h.Words, secrets.Mask(sentenceOf(h.Quote, prompt.Text)), h.Replaces)
	if err != nil {
		return proposing.Result{}, err
	}
	// The digest covers the quote too, so the ledger would miss a rejected preference that comes back with another quote.
	same, _ := workspace.Find(idOf(it.Title)) // most are new
	if same.Record != nil && !same.Live() && slices.ContainsFunc(same.Versions, func(v *approval.Version) bool { return v.State == approval.Rejected }) {
		return proposing.Result{}, lang.Errorf("the person turned this preference down for good").
			WithHint("do not teach it again; they can, with %s me teach", workspace.Home.Command())
	}
	if v := same.InForce(); v != nil && h.Replaces == "" {
		return proposing.Result{Record: same, Version: v, Unchanged: true}, nil
	}
	said := fmt.Sprintf("session:%s %s", notes.TagOf(by.Session), prompt.Time.UTC().Format(time.RFC3339))
	return proposing.Propose(workspace, proposing.Proposal{Item: it, By: by, Evidence: []string{said}})
}

func (h Heard) verify(client host.Transcripts) (host.Prompt, error) {
	if quote := text.OneLine(h.Quote); len(quote) < shortestQuote || utf8.RuneCountInString(quote) > maxLength || words.IsAcknowledgement(quote) {
		return host.Prompt{}, lang.Errorf("the quote must be the person's sentence that states the preference, in at most %d characters", maxLength)
	}
	prompt, typed, err := prompts.Quoted(client, h.Transcript, h.Quote)
	// An agent can start `claude -p` with any words that it likes.
	if err == nil && (!typed || prompt.Headless) {
		err = lang.Errorf("the person did not type that quote in this conversation").
			WithHint("copy their words exactly; pasted text, a tool's result, your own words and a headless prompt do not count")
	}
	return prompt, err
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
