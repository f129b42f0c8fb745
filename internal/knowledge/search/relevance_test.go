package search

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEverydayWordsAloneAreNoTopic(t *testing.T) {
	ix := New([]Document{
		{Title: "Uploads are scanned", Body: "Wait for the scanner, or the link comes back empty."}, {Title: "Meeting rooms are booked a week ahead"},
	})
	for request, want := range map[string]bool{"wait": false, "go back": false, "write a limerick": false, "the scanner": true, "book a meeting room": true} {
		assert.Equal(t, want, ix.Relevance(request).HasTopic, request)
	}
	assert.Equal(t, []int{0}, docsOf(ix.Search("wait")), "a search that someone asked for still finds it")
}

func TestAFamilyCountsAsOneDocument(t *testing.T) {
	docs := []Document{{Title: "Widgets are declared on Config", Body: "Give each a default and a line in the manual."}}
	for n := range 200 {
		docs = append(docs, Document{Title: fmt.Sprintf("Widget flag%d", n), Body: "This widget was added for a customer who asked for it last spring."})
	}
	ix := New(docs)
	relevance := ix.Relevance("widget")
	assert.True(t, relevance.HasTopic, "the word is still rare")
	best := docsOf(ix.Best(relevance.Scores, 0, 50))
	assert.Contains(t, best[:3], 0)
	assert.Less(t, len(best), 10)
	assert.Equal(t, 8, ix.Best(ix.Relevance("widget flag7").Scores, 0, 1)[0].Doc, "a member is found by what sets it apart")
}

func TestTheWordsOfAScopeCanBeLeftOut(t *testing.T) {
	ix := New([]Document{{Title: "Round down", Scope: []string{"src/billing/**"}}, {Title: "Billing is monthly", Scope: []string{"src/billing/**"}}})
	assert.Equal(t, []int{1, 0}, docsOf(ix.Search("billing")))
	assert.Equal(t, []int{1}, docsOf(ix.WithoutScopes().Search("billing")))
}

func TestAsks(t *testing.T) {
	assert.Equal(t, []string{"Fix a.go,", " then v1.2.", " Why?\n", "- 直して、", "教えて"}, Asks("Fix a.go, then v1.2. Why?\n- 直して、教えて"))
	assert.Len(t, Asks(strings.Repeat("One more. ", 50)), maxAsks)
}

func FuzzAsksLoseNoWord(f *testing.F) {
	f.Add("Fix it. 直して、\xff\n- and, then")
	f.Fuzz(func(t *testing.T, request string) {
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		assert.Equal(t, squeeze(endsOf(request)), squeeze(strings.Join(Asks(request), "")))
	})
}
