package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/words"
)

func texts(text string) []string {
	var list []string
	for _, t := range termsOf(text) {
		list = append(list, t.text)
	}
	return list
}

func docsOf(hits []Hit) []int {
	var docs []int
	for _, hit := range hits {
		docs = append(docs, hit.Doc)
	}
	return docs
}

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range []string{
		"cache caches cached caching", "retry retries retried retrying", "log logs logged logging logger",
		"migrate migration migrations migrating", "notify notification notifications notified", "add adds added adding",
		"serialize serializer serialization serialise", "status statuses", "id ids IDs", "deploy deploys deployed deployment",
		"db database databases", "delete deleted deletion", "connect connection connected", "key keys", "URL URLs",
	} {
		list := strings.Fields(forms)
		for _, word := range list[1:] {
			assert.Equal(t, texts(list[0]), texts(word), word)
		}
	}
	assert.NotEqual(t, texts("hop"), texts("hope"))
}

func TestDifferentSpellingsMatch(t *testing.T) {
	for _, pair := range [][2]string{
		{"ＡＰＩ　Ｋｅｙ", "api key"}, {"ｻｰﾊﾞｰ", "サーバ"}, {"テ\u3099ータ", "データ"},
	} {
		assert.Equal(t, texts(pair[0]), texts(pair[1]))
	}
	assert.Subset(t, texts("parseHTTPHeader"), texts("parse_http_header"))
	for _, name := range []string{"YouTube", "PostgreSQL", "iOS", "OneDrive"} {
		assert.Subset(t, texts(name), texts(strings.ToLower(name)))
	}
	assert.Contains(t, texts("web hooks"), texts("webhook")[0])
	assert.Contains(t, texts("log in"), texts("login")[0])
}

func TestGlossaryTakesWholeLoanwords(t *testing.T) {
	assert.Contains(t, texts("エラーログを見て"), "log")
	assert.Contains(t, texts("ログファイル"), "log")
	assert.NotContains(t, texts("カタログを見て"), "log")
	assert.NotContains(t, texts("ログインする"), "log")
}

func TestALoanwordIsFoundByItsSound(t *testing.T) {
	list := map[string]string{
		"ゲスト": "guests", "ストライプ": "Stripe", "プレースホルダー": "placeholder", "アロケーション": "allocation",
		"クロニクル": "chronicle", "サンドボックス": "sandbox", "ダンプファイル": "dump",
	}
	var docs []Document
	for _, english := range list {
		docs = append(docs, Document{Body: english})
	}
	for loanword, english := range list {
		hits := New(docs).Search(loanword + "について")
		require.Len(t, hits, 1, loanword)
		assert.Equal(t, english, docs[hits[0].Doc].Body)
	}
	assert.Empty(t, New(docs).Search("gust"), "English is not matched by its sound")
}

func TestEveryEverydayWordIsKnownByItsStem(t *testing.T) {
	for word := range strings.FieldsSeq(everyday) {
		assert.True(t, isEveryday(words.Stem(word)), word)
	}
	for _, word := range []string{"webhook", "ack", "x", "請求"} {
		assert.False(t, isEveryday(words.Stem(word)), word)
	}
}

func TestAnExcludedDocumentDoesNotLowerRarity(t *testing.T) {
	twice := New([]Document{{Body: "Backoff is capped."}, handbook[3]})
	hits := twice.Without([]int{0}).Search("backoff")
	require.Equal(t, []int{1}, docsOf(hits))
	assert.Greater(t, hits[0].Score, twice.Search("backoff")[1].Score)
}

func TestEveryGlossaryEntryIsFound(t *testing.T) {
	lines := strings.Split(strings.TrimSuffix(glossary, "\n"), "\n")
	require.True(t, slices.IsSorted(lines), "sort it with LC_ALL=C")
	for _, line := range lines {
		word, want, _ := strings.Cut(line, "\t")
		got, ok := lookUp(word)
		require.True(t, ok, word)
		assert.Equal(t, want, got)
	}
}

var handbook = []Document{
	{Title: "Invoices are rounded down", Body: "Tax is worked out once for each invoice, never for each line.", Paths: []string{"src/billing/**"}},
	{Title: "Sessions live in Redis", Body: "A session expires after two weeks. The invoice page needs one."},
	{Title: "経費精算の締め日", Body: "経費は毎月25日までに申請する。領収書の原本は不要。"},
	{Title: "Retries", Body: "The webhookDispatcher retries five times with backoff."},
}

func TestSearchRanks(t *testing.T) {
	ix := New(handbook)
	for query, want := range map[string][]int{
		"why is the invoice off by one yen?": {0, 1},
		"billing":                            {0},
		"経費の申請はいつまで？":                        {2},
		"receipts for expenses":              {2},
		"セッションの期限":                           {1},
		"webhook dispatcher":                 {3},
		"and the of it":                      nil,
		"":                                   nil,
	} {
		assert.Equal(t, want, docsOf(ix.Search(query)), query)
	}
	assert.Empty(t, New(nil).Search("invoice"))
}

func TestStoresAreSearchedAsOne(t *testing.T) {
	ix := Over(memory(Build(handbook[:1])), memory{}, memory(Build(handbook[1:])))
	require.Equal(t, []int{3}, docsOf(ix.Search("backoff")))
	store, local := ix.Locate(3)
	assert.Equal(t, [2]int{2, 2}, [2]int{store, local})
}

func TestSimilarFindsOnlyNearDuplicates(t *testing.T) {
	ix := New(handbook)
	assert.Equal(t, []int{0}, docsOf(ix.Similar(Document{Title: "Round invoices down", Body: "Work out tax once per invoice, not per line."})))
	assert.Equal(t, []int{2}, docsOf(ix.Similar(Document{Title: "経費精算の締め", Body: "毎月25日までに経費を申請すること。"})))
	assert.Empty(t, ix.Similar(Document{Title: "Invoices are sent by post", Body: "The printer on the second floor has the envelopes."}))
	assert.InDelta(t, 1, ix.Similar(handbook[1])[0].Score, 0.02)
	assert.Empty(t, ix.Similar(Document{}))
}

func FuzzADocumentIsFoundByItsOwnText(f *testing.F) {
	for _, doc := range handbook {
		f.Add(doc.Body)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) <= queryEnds {
			assert.Equal(t, len(termsOf(text)) > 0, len(New([]Document{{Body: text}}).Search(text)) > 0)
		}
	})
}
