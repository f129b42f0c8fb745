package words

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// longestAcknowledgement is in bytes.
const longestAcknowledgement = 90

// The words of which agreement, thanks, refusal and the choice of an option are made.
// A word that could name work, like "job", is listed only within a phrase.
const (
	englishReplies = "ok|okay|k|kk|yes|y|yep|yeah|yup|no|n|nope|sure|right|alright|all right|fine|good|great|" +
		"nice|cool|perfect|awesome|excellent|correct|exactly|agreed|approved|understood|done|lgtm|got it|i see|" +
		"thanks|thank you|thx|ty|a lot|so much|very much|cheers|please|pls|go|go ahead|go on|go for it|do it|" +
		"do that|continue|proceed|carry on|keep going|sounds|looks|to me|thats|that works|makes sense|of course|" +
		"never mind|hi|hello|oh|ah|hmm|option|number|go with|lets|the|first|second|third|last|one|both|and|a|b|c|d|" +
		"yea|nah|okey|noted|roger|i agree|sure thing|no problem|no worries|sorry|well done|good job|great job|nice job|good work|" +
		"great work|nice work|very good|all good|it works|it worked|that worked|works now|thats it|thats all|please do|do so|with that|" +
		"then|now|not now|not yet|wait|hold on|former|latter|neither|either|all of them|st|nd|rd|th|bye|hey|good morning|"
	japaneseReplies = "はい|はーい|いいえ|いえ|いや|うん|ええ|おけ|おっけー|オッケー|オーケー|了解|りょうかい|りょ|承知|わかりました|分かりました|わかった|" +
		"分かった|なるほど|ありがとう|ありがと|どうも|サンキュー|助かりました|助かります|お疲れ様|お疲れさま|おつかれさま|お願い|おねがい|よろしく|宜しく|" +
		"どうぞ|大丈夫|問題ない|問題ありません|いい|良い|よい|完璧|そう|それ|これ|そのまま|その通り|続けて|つづけて|続行|続き|進めて|すすめて|やって|" +
		"じゃあ|では|こんにちは|おはよう|ございます|ございました|いたします|いたしました|致します|致しました|します|しました|して|ください|下さい|" +
		"です|でした|一|二|三|四|五|両方|前者|後者|番目|番|つ目|案|で|と|を|に|の|方|ね|よ|ー|" +
		"かしこまりました|おk|おっけ|イエス|っす|あざす|有難う|有り難う|助かった|問題なし|問題無し|問題無い|結構|不要|いらない|いい感じ|良い感じ|と思います|" +
		"しましょう|いきましょう|いきます|行きましょう|行きます|頼む|頼みます|任せます|お任せ|おまかせ|すみません|ごめん|なさい|ちょっと待って|待って|" +
		"できました|動きました|確認しました|以上|全部|どちらも|どちらでも|つめ|のやつ|ほう|引き続き|こんばんは"
)

// IsAcknowledgement reports whether s only agrees, thanks, declines or picks an option: "ok", "はい", "2番で".
func IsAcknowledgement(s string) bool {
	if len(s) > longestAcknowledgement {
		return false
	}
	var buffer [2 * longestAcknowledgement]byte
	return onlyReplies(AppendFold(buffer[:0], s))
}

// replies is the words by their first letter, since the notes of a week are hundreds of requests to judge.
var replies = sync.OnceValue(func() map[rune][]string {
	byLetter := make(map[rune][]string, 128)
	for word := range strings.SplitSeq(englishReplies+japaneseReplies, "|") {
		first, _ := utf8.DecodeRuneInString(word)
		byLetter[first] = append(byLetter[first], word)
	}
	return byLetter
})

// onlyReplies reports whether folded text can be cut into such words and digits, in any way.
func onlyReplies(s []byte) bool {
	reached, furthest := make([]bool, len(s)+1), 0
	reached[0] = true
	for at := 0; at < len(s) && at <= furthest; at++ {
		if !reached[at] {
			continue
		}
		first, _ := utf8.DecodeRune(s[at:])
		if first == ' ' || '0' <= first && first <= '9' {
			reached[at+1], furthest = true, max(furthest, at+1)
		}
		for _, word := range replies()[first] {
			if end := at + len(word); startsWith(s[at:], word) {
				reached[end], furthest = true, max(furthest, end)
			}
		}
	}
	return reached[len(s)]
}

// startsWith takes an English word only whole.
func startsWith(s []byte, word string) bool {
	if len(s) < len(word) || string(s[:len(word)]) != word {
		return false
	}
	return word[0] >= utf8.RuneSelf || len(s) == len(word) || s[len(word)] == ' ' || s[len(word)] >= utf8.RuneSelf
}
