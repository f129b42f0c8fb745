package lookalike

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"ringi/internal/base/words"
)

// A role is what a word does in a request.
type role uint8

const (
	content   role = iota // says what the work is
	courtesy              // could be left out
	grammar               // holds the sentence together
	asking                // says what kind of answer is wanted
	parameter             // a number or a time: what differs when the same work is asked for again
	common                // fits almost any work
	looking               // this and the next two are verbs that fit almost any object
	making
	undoing
	subject // content that has several names
)

var weights = [...]float32{
	content: 1, grammar: 0.4, asking: 0.5, parameter: 0.3, common: 0.6,
	looking: 0.7, making: 0.8, undoing: 0.7, subject: 1.4,
}

// weight is how much a word of the role says about the work.
func (r role) weight() float32 { return weights[r] }

// courtesyPhrases consist of words that have a meaning in other contexts. They are grouped by first word, the longer
// phrases first.
var courtesyPhrases = [...][]string{
	nil,
	{"i would like you to", "i would like to", "i would appreciate it if", "i was wondering if", "i wonder if", "i need you to", "i want you to"},
	{"id like you to", "id like to", "id appreciate it if"},
	{"thank you very much", "thank you so much", "thank you for your help"},
	{"thanks a lot", "thanks so much", "thanks in advance", "thanks for your help"},
	{"if you dont mind", "if you wouldnt mind", "if you have time", "if you have a moment", "if its not too much trouble", "if possible"},
	{"when you get a chance", "when you have a chance", "when you have time", "when you have a moment"},
	{"sorry to bother you but", "sorry to bother you", "sorry but"},
	{"do you mind", "do me a favor", "do me a favour"},
	{"be so kind as to", "be able to"},
	{"excuse me but"},
	{"many thanks"},
	{"much appreciated"},
	{"at your convenience"},
	{"good morning"},
}

// courtesyAt is the size of the phrase with which s starts, or 0.
func courtesyAt(s []byte, phrases uint8) int {
	for _, phrase := range courtesyPhrases[phrases] {
		if n := len(phrase); n <= len(s) && string(s[:n]) == phrase {
			if _, next := words.Next(s[n:]); next != words.Alphabet {
				return n
			}
		}
	}
	return 0
}

// The words are of general English and Japanese, and of office and software work. A Japanese verb is its stem.
const (
	courtesyWords = "please pls plz kindly thanks thank thx hey hi hello sorry excuse pardon could would can will you " +
		"mind possible possibly appreciate appreciated grateful advance wondering wonder id like again cheers greatly " +
		"ください 下さい くださいませ くださいませんか くださいますか くれ くれる くれない くれますか くれませんか もらえる もらえない もらえますか もらえませんか " +
		"いただけますか いただけませんか いただけますでしょうか いただけないでしょうか いただきたい いただけると いただければ 頂けますか 頂けませんか 頂きたい " +
		"お願い おねがい お願いします お願いいたします お願い致します お願いできますか おねがいします 願います 頼む 頼みます よろしく 宜しく ほしい 欲しい ちょうだい " +
		"すみません すみませんが すいません 申し訳ありませんが 申し訳ないですが 恐れ入りますが 恐縮ですが お手数ですが お手数をおかけしますが 悪いけど ごめん " +
		"申し訳ございませんが お忙しいところ お手すきの際に お手数おかけしますが 差し支えなければ よろしければ よかったら できれば 可能であれば ありがたい " +
		"いただけないですか もらってもいい もらっていい もらいたい くれませんでしょうか いたします 致します 何卒 存じます " +
		"ありがとう ございます どうか どうぞ ぜひ ちょっと 幸いです 助かります です ですか でしょうか ます ますか ませんか ました して します しろ せよ しなさい する もう一度"
	grammarWords = "a an the i me my mine we us our your yours it its is are am was were be been being do does did doing done " +
		"shall should may might must have has had having to of in on at for from with by about as and or but if so that this " +
		"these those there here im ive ill youre youve thats theres lets let s some any just now up out not dont cant no " +
		"than then too very also really still yet ever all into over he she they them his her their him tell know need want " +
		"wanna wish give get got help go going ahead able what whats which much " +
		"私 わたし 僕 自分 こと もの ある あり いる この その あの これ それ について という なん たい たく 必要 出来 でき"
	askingWords = "how when where why who whom whose whos wheres whens hows many long " +
		"教え おしえ 知り 何 なに いつ どこ どう どの どれ いくら いくつ なぜ 誰 だれ 方法"
	parameterWords = "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred thousand " +
		"first second third today todays tomorrow tomorrows yesterday tonight morning afternoon evening night noon pm oclock " +
		"monday tuesday wednesday thursday friday saturday sunday week weeks weekend month months year years minute minutes hour hours " +
		"january february march april june july august september october november december " +
		"一 二 三 四 五 六 七 八 九 十 百 千 万 時 分 半 月 日 年 週 朝 夜 今 今日 本日 明日 明後日 昨日 今朝 今夜 今晩 午前 午後 正午 夕方 今週 来週 先週 " +
		"週末 今月 来月 先月 今年 来年 去年 昨年 毎日 毎朝 毎週 毎月 月曜 火曜 水曜 木曜 金曜 土曜 日曜 現在"
	commonWords = "take put use look come keep try say think thing things something anything someone way kind type good best new current " +
		"currently next last latest recent right more most other another own same time day days back off down around near " +
		"新し 最新 最近 次 前 後 中 全て すべて 全部 行 言 人 良 一番 情報"

	// From here on, each line is one meaning.
	lookingWords = `show display view see read 表示 見せ 見 読
check verify confirm 確認 チェック 確かめ
find search locate 検索 探 調べ
open 開 オープン`
	makingWords = `create make generate 作成 作 生成 新規
add append insert include 追加 加え 足し
set setup configure 設定 セット
change modify alter switch edit update 変更 変え 更新 編集 アップデート
send 送信 送
start begin launch run 開始 起動 始め オン 実行 スタート
save store 保存
increase raise 上げ 増や`
	undoingWords = `delete remove erase clear 削除 消し 消す 消せ 消去 除去 クリア 取り除
cancel キャンセル 取り消 取消 中止 解除
stop halt pause 停止 止め 切っ 切る オフ ストップ
decrease reduce lower 下げ 減ら`
	subjectWords = `fix repair correct 修正 直し
summarize summarise summary recap 要約 まとめ
total tally aggregate sum 集計 合計
calculate compute 計算
compare comparison 比較 比べ 照合
translate translation 翻訳 訳し 英訳 和訳
explain describe explanation 説明 解説
review レビュー
suggest recommend suggestion recommendation おすすめ お勧め オススメ 提案
reply respond 返信 返事
book reserve reservation 予約
buy purchase order 購入 買 注文 発注 オーダー
list リスト 一覧
email mail inbox メール
meeting 会議 ミーティング 打ち合わせ 打合せ
calendar schedule agenda カレンダー スケジュール 予定 日程
document doc documentation ドキュメント 文書 資料
report レポート 報告
bug error defect バグ エラー 不具合
test テスト 試験
deploy deployment release デプロイ リリース
pr プルリク プルリクエスト
invoice bill 請求
price cost 価格 値段 費用 料金
status 状況 状態 ステータス
stock inventory 在庫
customer client 顧客 取引先
picture image photo 画像 写真`
)

// An entry is what is known of a word.
type entry struct {
	meaning key // the same for synonyms
	role    role
	phrases uint8 // in courtesyPhrases, those that it opens
}

type lexicon struct {
	entries map[key]entry
	// Japanese has no spaces, so words are sought at each letter. This holds, by
	// the low bits of a first letter, a bit for each length that is worth a look-up.
	lengths [1 << 12]uint16
}

func newLexicon() *lexicon {
	x := &lexicon{entries: make(map[key]entry, 800)}
	single := [...]string{courtesy: courtesyWords, grammar: grammarWords, asking: askingWords, parameter: parameterWords, common: commonWords}
	for r, list := range single {
		for word := range strings.SplitSeq(list, " ") {
			x.add(word, entry{meaning: keyOf(word), role: role(r)})
		}
	}
	for r, lines := range [...]string{looking: lookingWords, making: makingWords, undoing: undoingWords, subject: subjectWords} {
		for synonyms := range strings.Lines(lines) {
			e := entry{meaning: keyOf(synonyms), role: role(r)}
			for word := range strings.SplitSeq(strings.TrimSpace(synonyms), " ") {
				x.add(words.RoughStem(word), e)
			}
		}
	}
	for i, phrases := range courtesyPhrases[1:] {
		first, _, _ := strings.Cut(phrases[0], " ")
		e := x.entries[keyOf(first)]
		e.phrases = uint8(i + 1)
		x.add(first, e)
	}
	return x
}

func (x *lexicon) add(word string, e entry) {
	x.entries[keyOf(word)] = e
	if first, size := utf8.DecodeRuneInString(word); size == words.JapaneseSize {
		x.lengths[int(first)%len(x.lengths)] |= 1 << (len(word) / words.JapaneseSize)
	}
}

// lookUp looks up a word in an alphabet. Only synonyms are known by their stem. Of an unknown word it returns the stem too.
func (x *lexicon) lookUp(word []byte) (e entry, root []byte) {
	k := keyOf(word)
	if '0' <= word[0] && word[0] <= '9' {
		return entry{meaning: k, role: parameter}, nil
	}
	if e, ok := x.entries[k]; ok {
		return e, nil
	}
	if root = words.RoughStem(word); len(root) < len(word) {
		k = keyOf(root)
		if e, ok := x.entries[k]; ok && e.role >= looking {
			return e, nil
		}
	}
	return entry{meaning: k, role: content}, root
}

// longest is the longest Japanese word with which s starts, and its size in bytes.
func (x *lexicon) longest(first rune, s []byte) (entry, int) {
	lengths := x.lengths[int(first)%len(x.lengths)]
	for letters := bits.Len16(lengths) - 1; letters > 0; letters-- {
		if size := letters * words.JapaneseSize; lengths&(1<<letters) != 0 && size <= len(s) {
			if e, ok := x.entries[keyOf(s[:size])]; ok {
				return e, size
			}
		}
	}
	return entry{}, 0
}
