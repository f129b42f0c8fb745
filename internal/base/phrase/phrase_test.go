package phrase_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/phrase"
)

func TestFold(t *testing.T) {
	for s, want := range map[string]string{
		"  What's up, DOC?! ": "whats up doc",
		"ＰＲ　＃１２を、ﾚﾋﾞｭｰして。":    "pr 12を レビューして",
		"か\u3099く":            "がく",
		"CAFÉ ✔️ Привет":      "café привет",
	} {
		assert.Equal(t, want, phrase.Fold(s))
	}
}

func TestIsAcknowledgement(t *testing.T) {
	for _, s := range []string{
		"ok", "OK!", "ＯＫです", "yes please", "Thanks a lot.", "go ahead", "LGTM 👍", "👍", "the second one", "option A", "b", "1", "1, 3",
		"はい", "はい、お願いします。", "了解です", "ありがとうございました", "それでお願いします", "2番で", "２番目で", "1と3", "二番で", "A案で", "続けて",
		"sure thing", "ok then", "thanks, that worked", "good job!", "go ahead with that", "the latter", "2nd one", "not now", "wait",
		"かしこまりました", "いい感じです", "問題なし", "有難うございます", "お任せします", "それでいきましょう", "1つめ", "ちょっと待って", "確認しました",
	} {
		assert.True(t, phrase.IsAcknowledgement(s), s)
	}
	for _, s := range []string{
		"yes but later", "ok, now run the tests", "go test", "nobody", "push", "commit it", "no tabs",
		"はい、テストも書いて", "直して", "2番のテストを直して", "要約", "これを続けて翻訳して",
		"do the job", "make it work", "run all of them", "確認して", "全部消して", "いい感じに直して",
	} {
		assert.False(t, phrase.IsAcknowledgement(s), s)
	}
}
