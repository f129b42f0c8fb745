package search

import (
	_ "embed"
	"strings"

	"ringi/internal/base/words"
)

// glossary holds lines of a word, a tab and its plain English, sorted by byte so that it is searched where it lies.
// It has the everyday words of software and office work in Japanese, and English abbreviations and irregular forms.
//
//go:embed glossary.tsv
var glossary string

// everyday holds words that people use on any subject. A project has too few items to show that they are common.
//
//go:embed everyday.txt
var everyday string

// isEveryday reports whether a stem is that of an everyday word. A stem starts as its word does, but for its last letter.
func isEveryday(root string) bool {
	start := root[:max(1, len(root)-1)]
	for rest := everyday; ; {
		at := strings.Index(rest, start)
		if at < 0 {
			return false
		}
		end := at + strings.IndexAny(rest[at:], " \r\n")
		if (at == 0 || rest[at-1] <= ' ') && words.Stem(rest[at:end]) == root {
			return true
		}
		rest = rest[end:]
	}
}

// seek is the first entry of the glossary that does not sort before word.
func seek(word string) (key, english string) {
	low, high := 0, len(glossary)
	for low < high {
		start := low + strings.LastIndexByte(glossary[low:(low+high)/2], '\n') + 1
		line, _, _ := strings.Cut(glossary[start:], "\n")
		if name, meaning, _ := strings.Cut(line, "\t"); name < word {
			low = start + len(line) + 1
		} else {
			key, english, high = name, meaning, start
		}
	}
	return key, english
}

func lookUp(word string) (string, bool) {
	key, english := seek(word)
	return english, key == word && word != ""
}

// longestEntry finds the longest word of the glossary that letters start with.
func longestEntry(letters []rune) (english string, length int) {
	for n := 1; n <= len(letters); n++ {
		prefix := string(letters[:n])
		key, meaning := seek(prefix)
		if key == prefix {
			english, length = meaning, n
		} else if !strings.HasPrefix(key, prefix) {
			break
		}
	}
	if length > 0 && length < len(letters) && letters[length] == 'ー' && length > 2 {
		length++
	}
	return english, length
}

func isStopWord(word string) bool {
	switch word {
	case "a", "about", "after", "again", "all", "also", "am", "an", "and", "any", "are", "aren", "as", "at", "be", "because",
		"been", "before", "being", "both", "but", "by", "can", "cannot", "could", "couldn", "d", "did", "didn", "do", "does",
		"doesn", "doing", "don", "down", "each", "either", "even", "ever", "every", "for", "from", "had", "has", "hasn", "have",
		"having", "he", "her", "here", "his", "how", "i", "if", "in", "into", "is", "isn", "it", "its", "itself", "just", "let",
		"lets", "ll", "m", "may", "me", "might", "more", "most", "much", "must", "my", "no", "nor", "not", "nothing", "now", "of", "off", "ok",
		"okay", "on", "once", "only", "one", "onto", "or", "other", "our", "ours", "out", "over", "own", "please", "re", "really", "s",
		"same", "shall", "she", "should", "shouldn", "so", "some", "still", "such", "t", "than", "thank", "thanks", "that", "the",
		"their", "them", "then", "there", "these", "they", "this", "those", "through", "to", "too", "under", "until", "up", "us",
		"ve", "very", "via", "was", "wasn", "we", "were", "what", "when", "where", "whether", "which", "while", "who", "whose",
		"why", "will", "with", "within", "without", "won", "would", "yes", "yet", "you", "your":
		return true
	}
	return false
}

// isParticle reports whether a stop word makes a new word of the one before, as in "log in" and "sign up".
func isParticle(word string) bool {
	return word == "in" || word == "out" || word == "up" || word == "off" || word == "down"
}

// isVague reports whether a stem, or a Japanese word, occurs in requests on any subject. A project has too few items for
// their statistics to show that.
func isVague(root string) bool {
	switch root {
	case "add", "alwai", "always", "anyth", "bad", "better", "bug", "call", "case", "chang", "check", "code", "come", "continu", "creat",
		"current", "dai", "day", "done", "explain", "file", "find", "first", "fix", "get", "give", "go", "good", "great", "handl", "happen", "hello",
		"help", "hi", "implement", "improv", "instead", "issu", "keep", "know", "last", "like", "line", "look", "make", "mani", "need",
		"never", "new", "next", "peopl", "problem", "project", "put", "right", "run", "sai", "say", "see", "seem", "set", "show",
		"small", "someon", "someth", "start", "support", "sure", "take", "tell", "thing", "think", "time", "todai", "today", "tri", "two",
		"updat", "us", "use", "wai", "way", "want", "well", "work", "write", "wrong",
		"answer", "brief", "briefli", "concis", "question", "summar", "describ", "possibl", "actual", "exactli", "codebas",
		"repositori", "follow", "convent", "care", "figur", "anybodi", "somebodi", "idea", "wonder", "understand", "end",
		"追加", "修正", "変更", "確認", "作成", "対応", "実装", "使用", "必要", "場合", "方法", "問題", "説明", "更新", "実行", "今日", "作業",
		"内容", "利用", "処理", "改善", "調査", "ファイル", "コド", "プロジェクト", "バグ", "チェック":
		return true
	}
	return false
}
