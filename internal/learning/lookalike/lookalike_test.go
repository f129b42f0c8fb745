package lookalike_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/learning/lookalike"
)

var history = []string{
	0:  "List the pull requests that are waiting for review",
	1:  "Summarize yesterday's meeting notes",
	2:  "Update the README with the new install steps",
	3:  "Why is the login test flaky?",
	4:  "Translate this announcement into German",
	5:  "倉庫の在庫表を今週分で集計して",
	6:  "請求書と発注書を照合して",
	7:  "未レビューの PR を一覧にして",
	8:  "明日の会議の予定を削除して",
	9:  "勤怠の打刻漏れを確認して",
	10: "what can you do",
}

func TestParaphrasesAreFound(t *testing.T) {
	corpus := lookalike.New(history)
	for request, want := range map[string]int{
		"which pull requests still need reviewing?": 0,
		"write a summary of today's meeting":        1,
		"the login tests are flaky again":           3,
		"先週の在庫を集計してください":                            5,
		"発注書と請求書を比較したい":                             6,
		"金曜のミーティングのスケジュールを消して":                      8,
	} {
		matches := corpus.Like(request)
		require.NotEmpty(t, matches, request)
		assert.Equal(t, want, matches[0].Index, request)
	}
}

func TestOtherWorkIsNotFound(t *testing.T) {
	corpus := lookalike.New(history)
	for _, request := range []string{
		"Could you please update the Docker image for me?", "Why is the sky blue?", "please", "",
		"今週の出張の経費を精算してください", "サーバーのログを確認して",
	} {
		assert.Empty(t, corpus.Like(request), request)
	}
}

func TestCourtesyWidthCaseAndPunctuationChangeNothingAmongMany(t *testing.T) {
	many := history
	for n := range 5000 {
		many = append(many, fmt.Sprint(history[n%len(history)], " x", n))
	}
	corpus := lookalike.New(many)
	for request, want := range map[string]int{
		"Would you mind updating the README with the new install steps? Thanks!": 2,
		"I'd like you to update the README with the new install steps":           2,
		"Sorry to bother you, but when you get a chance, what can you do?":       10,
		"お忙しいところ申し訳ございませんが、よろしければ勤怠の打刻漏れを確認してもらってもいいですか":                         9,
		"update the read-me, with the new install steps.":                        2,
		"ＷＨＹ ＩＳ ＴＨＥ ＬＯＧＩＮ ＴＥＳＴ ＦＬＡＫＹ":                                            3,
		"すみませんが、請求書と発注書を照合していただけますでしょうか。":                                        6,
		"未ﾚﾋﾞｭｰのｐｒを一覧にしてください！":                                                   7,
		"勤怠の打刻漏れのご確認をお願いいたします":                                                   9,
		"Please: what can you do?": 10,
	} {
		matches := corpus.Like(request)
		require.NotEmpty(t, matches, request)
		assert.Equal(t, want, matches[0].Index, request)
	}
}

func TestAQuestionAndAnUndoingAreHeldApartFromAnOrder(t *testing.T) {
	scores := map[int]float64{}
	for _, m := range lookalike.New([]string{"定例会議室を作成して", "定例会議室を削除して", "定例会議室はどこ"}).Like("定例会議室を追加して") {
		scores[m.Index] = m.Score
	}
	assert.Greater(t, scores[0], scores[1]*1.3)
	assert.Greater(t, scores[0], scores[2]*1.3)
}

func TestADescriptionFitsQuestionsAndOrdersAlike(t *testing.T) {
	const description = "経費の申請漏れ確認"
	assert.True(t, lookalike.Describes(description, "申請漏れの人への連絡文を作って"))
	assert.False(t, lookalike.Describes(description, "サーバーのログを確認して"))
}

func TestGroups(t *testing.T) {
	groups := lookalike.New(append(history[:len(history):len(history)], "今週の在庫表を集計してください", "WHAT can you do?", history[1])).Groups()
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 5, 10, 1}, groups, "the first and the eighth ask the same in two languages")
}

func FuzzLike(f *testing.F) {
	f.Add("ﾃｽﾄをupdateして、リストラ一覧 é")
	f.Fuzz(func(t *testing.T, s string) {
		request := s + " parser"
		corpus := lookalike.New([]string{s, request})
		assert.Len(t, corpus.Groups(), 2)
		matches := corpus.Like(request)
		require.NotEmpty(t, matches)
		assert.True(t, matches[0].Same)
	})
}
