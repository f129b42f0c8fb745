package secrets

import (
	"strings"

	"ringi/internal/base/text"
)

const (
	marks wordList = "社外秘|社 外 秘|部外秘|関係者外秘|社内秘|社内限り|極秘|マル秘|㊙|【秘】|【機密】|【取扱注意】|[機密]|機密文書|" +
		"^confidential$|^internal use only|^internal only$|^do not distribute|^not for distribution|^top secret$"
	// talkOfMarks follows a mark where the word is the topic, or is denied.
	talkOfMarks wordList = "とは|って|では|じゃ|でない|か|の扱|の取|の定義|の基準|の意味|の表|の記|の印|の区分|のルール|の有無|の場合|マーク|ラベル|スタンプ|表|区分|" +
		"と|や|を含ま|を検索|で検索|は含|に該当|にあた|に当た|情報の|情報は|情報を|文書の|資料の取|資料の扱|の情報は|の情報を|の資料は|の取|の管理|の持|・|など|等|" +
		"ですか|でしょうか|にすべき|にするか|の部分|の箇所|情報が含まれていな|が含まれていな|はありま|はござい"
	// thisText is the subject of a sentence that marks its own text.
	thisText wordList = "^this$|^these$|^it$|attach|^below$|following|document|^file|report|^deck$|draft|^private and"
	// A footer speaks of the mail itself, and of its reaching the wrong person.
	mailItself wordList = "this e-mail|this email|this message|this communication|this transmission|the information|notice|disclaimer|本メール|このメール|本電子メール|この電子メール|当メール"
	wrongHands wordList = "intended|in error|by mistake|may contain|may be|privileged|addressee|any attachment|誤|場合|可能性|心当たり|宛先|ことがあ"
)

// findMarks finds the labels by which a text says that it must not be passed on.
func (t *scan) findMarks() {
	for start, end := range t.places(marks) {
		left, right := lastLine(before(t.lower, start, 300)), firstLine(after(t.lower, end, 300))
		if t.isMark(start, end, left, right) && !isFooter(left+right, after(t.lower, end, 600), right) {
			t.add(Label, Sure, start, end)
		}
	}
}

func (t *scan) isMark(start, end int, left, right string) bool {
	word := t.s[start:end]
	if !text.IsASCII(word) {
		right = strings.TrimLeft(right, "」』\"")
		return !talkOfMarks.starts(right) && (word != "極秘" || !strings.ContainsRune("北南究", lastRune(left)))
	}
	switch left, right = strings.TrimRight(left, " "), strings.TrimLeft(right, " "); {
	case wordList(`"|'|=|?|_|/|client|computing`).starts(right), strings.ContainsRune("_/.=", lastRune(left)) && start > 0 && t.s[start-1] != ' ':
		return false
	case wordList("not|n't|nothing|no|non-|if|whether|as|marked|word").lastEnd(left) == len(left) && left != "" && !strings.HasSuffix(left, "marked"):
		return false
	case word == strings.ToUpper(word), strings.Contains(word, " "):
		return true
	}
	sentence := left[strings.LastIndexAny(left, ".!?")+1:]
	stated := wordList(" and|^is|^are|,").lastEnd(left) == len(left) && left != ""
	if stated && !thisText.in(sentence) && len(strings.Fields(sentence)) > 2 { // "all applications are confidential"
		return false
	}
	opens := stated || !partOfWord(left, len(left)-1) || wordList("strictly|highly|company|marked").lastEnd(left) == len(left)
	return opens && (!partOfWord(right, 0) || wordList("and |document|report|draft|information of").starts(right)) || strings.HasSuffix(left, "contains")
}

func isFooter(line, following, right string) bool {
	paragraph, _, _ := strings.Cut(following, "\n\n")
	bracketed := wordList("】|]").starts(right)
	return !bracketed && (mailItself.in(line) && wrongHands.in(line+paragraph) || wordList("intended recipient|intended solely|intended only|privileged").in(line))
}
