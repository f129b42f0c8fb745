package words_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/words"
)

func TestFold(t *testing.T) {
	for s, want := range map[string]string{
		"  What's up, DOC?! ": "whats up doc",
		"ＰＲ　＃１２を、ﾚﾋﾞｭｰして。":    "pr 12を レビューして",
		"か\u3099く":            "がく",
		"CAFÉ ✔️ Привет":      "café привет",
	} {
		assert.Equal(t, want, words.Fold(s))
	}
}

func TestIsAcknowledgement(t *testing.T) {
	for _, s := range []string{
		"ok", "OK!", "ＯＫです", "yes please", "Thanks a lot.", "go ahead", "LGTM 👍", "👍", "the second one", "option A", "b", "1", "1, 3",
		"はい", "はい、お願いします。", "了解です", "ありがとうございました", "それでお願いします", "2番で", "２番目で", "1と3", "二番で", "A案で", "続けて",
		"sure thing", "ok then", "thanks, that worked", "good job!", "go ahead with that", "the latter", "2nd one", "not now", "wait",
		"かしこまりました", "いい感じです", "問題なし", "有難うございます", "お任せします", "それでいきましょう", "1つめ", "ちょっと待って", "確認しました",
	} {
		assert.True(t, words.IsAcknowledgement(s), s)
	}
	for _, s := range []string{
		"yes but later", "ok, now run the tests", "go test", "nobody", "push", "commit it", "no tabs",
		"はい、テストも書いて", "直して", "2番のテストを直して", "要約", "これを続けて翻訳して",
		"do the job", "make it work", "run all of them", "確認して", "全部消して", "いい感じに直して",
	} {
		assert.False(t, words.IsAcknowledgement(s), s)
	}
}

func runsOf[T words.Text](s T) (runs []string) {
	for len(s) > 0 {
		run, _ := words.Next(s)
		runs, s = append(runs, string(run)), s[len(run):]
	}
	return runs
}

func TestARunEndsWhereTheScriptChanges(t *testing.T) {
	assert.Equal(t,
		[]string{"Café2", ", ", "PR", "を", "サーバー", "設定", "、", "한국어", " \xff", "𠮷", "野家"},
		runsOf("Café2, PRをサーバー設定、한국어 \xff𠮷野家"))
	assert.Equal(t, "ログを消す", words.NextCJK("ログを消すscript"))
}

func TestANameIsCutAtItsCapitals(t *testing.T) {
	for name, want := range map[string]string{
		"parseHTTPHeader": "parse HTTP Header", "URLs": "URLs", "iOS": "i OS", "OAuth": "OAuth", "plain": "plain", "ÉtéChaud": "Été Chaud",
	} {
		assert.Equal(t, strings.Fields(want), slices.Collect(words.Parts(name)))
	}
}

func TestBothStemmersJoinTheFormsOfAWord(t *testing.T) {
	for _, form := range []string{"deploys", "deployed", "deploying", "deployment"} {
		assert.Equal(t, words.Stem("deploy"), words.Stem(form), form)
		assert.Equal(t, words.RoughStem("deploy"), words.RoughStem(form), form)
	}
	assert.NotEqual(t, words.Stem("hop"), words.Stem("hope"))
}

func FuzzCuttingLosesNoText(f *testing.F) {
	f.Add("parseHTTPHeaderのログ、é\xe3\x81")
	f.Fuzz(func(t *testing.T, s string) {
		assert.Equal(t, s, strings.Join(runsOf(s), ""))
		assert.Equal(t, runsOf(s), runsOf([]byte(s)))
		assert.Equal(t, s, strings.Join(slices.Collect(words.Parts(s)), ""))
	})
}
