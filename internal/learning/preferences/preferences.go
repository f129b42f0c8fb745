// Package preferences stores how a person likes to work, for all their projects. Each preference is backed by a quote of
// their own words.
//
// The words are only in the stored text, which can be erased. The id and the ledger's lines cannot be erased, so they
// reveal nothing of the words.
package preferences

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
)

const maxLength = 500

// A Preference is one version of a preference.
type Preference struct {
	ID    item.ID
	Text  string
	Quote string // "" where the person typed the text itself
	*approval.Version
}

// Workspace opens the personal ledger, which holds the preferences.
func Workspace(h home.Home) *review.Workspace { return &review.Workspace{Home: h, Personal: true} }

// List is every version whose text is still kept, by id and then oldest first.
func List(workspace *review.Workspace) (all []Preference, err error) {
	records, err := workspace.All()
	for _, f := range records {
		for _, v := range f.Versions {
			if v.Proposal.Kind != item.Preference || v.Erased {
				continue
			}
			it, _ := workspace.Read(f, v) // doctor reports a lost text, and it can still be forgotten
			all = append(all, Preference{ID: f.ID, Text: cmp.Or(it.Body, it.Title), Quote: it.Quote, Version: v})
		}
	}
	return all, err
}

// Versions is the kept versions of one preference. It is an error if there are none.
func Versions(workspace *review.Workspace, id item.ID) ([]Preference, error) {
	all, err := List(workspace)
	all = slices.DeleteFunc(all, func(p Preference) bool { return p.ID != id })
	if err == nil && len(all) == 0 {
		err = lang.Errorf("there is no preference %q, or it was forgotten", id).
			WithHint("%s me list shows what there is", workspace.Home.Command())
	}
	return all, err
}

// Write makes the text of a preference: a new one, or the next version of the one that it replaces.
func Write(workspace *review.Workspace, words, quote string, replaces item.ID) (item.Item, error) {
	words = text.OneLine(words)
	if words == "" || utf8.RuneCountInString(words) > maxLength {
		return item.Item{}, lang.Errorf("a preference has 1 to %d characters", maxLength).
			WithHint("say one thing, in a sentence")
	}
	if secrets.Mask(words) != words {
		return item.Item{}, lang.Errorf("this seems to hold a secret, and a preference goes to every session").
			WithHint("leave the secret out")
	}
	if replaces != "" {
		if _, err := Versions(workspace, replaces); err != nil {
			return item.Item{}, err
		}
	}
	return compose.New(item.Preference, cmp.Or(replaces, idOf(words)), compose.Fields{Title: words, Quote: quote})
}

// idOf is the same for words that differ only in case, width or the stop at their end, so that a rejection finds them again.
func idOf(words string) item.ID {
	folded := strings.TrimRight(strings.ToLower(norm.NFKC.String(words)), ".!。 ")
	return item.ID("pref-" + item.DigestOf(folded)[:8])
}

// Adopt puts in force what a person has just typed and confirmed.
func Adopt(workspace *review.Workspace, person approval.Actor, it item.Item) ([]review.Outcome, error) {
	result, err := proposing.Propose(workspace, proposing.Proposal{Item: it, By: person})
	if err != nil || result.Version == result.InForce() {
		return nil, err
	}
	return deciding.Decide(workspace, person, "", review.Decision{
		Act: approval.Approve, ID: it.ID, Kind: it.Kind, Personal: true, Digest: it.Digest, Replaces: approval.DigestOf(result.InForce()),
	})
}
