package secrets

import (
	"cmp"
	"strings"

	"ringi/internal/base/checkdigit"
)

const (
	myNumberLength = 12

	myNumberLabels wordList = "マイナンバー|ﾏｲﾅﾝﾊﾞｰ|個人番号|mynumber|my_number|my-number|individual number|individual_number|individualnumber"
	cardLabels     wordList = "^card|^visa$|mastercard|^amex$|^jcb$|カード番号|カード|クレカ"
	// otherLabels say that a number is something else.
	otherLabels wordList = "invoice|order|account|acct|track|slip|receipt|^ref$|reference|ticket|serial|shipment|parcel|waybill|booking|confirmation|transaction|" +
		"contract|policy|customer|member|case$|^po$|^id$|^ids$|^sku$|^upc$|^jan$|^ean$|imei|fedex|^aws$|phone|^tel$|^fax$|bytes|total|amount|^run$|^job$|build|" +
		"請求|注文|発注|受注|口座|伝票|追跡|送り状|問い合わせ|問合せ|お問合わせ|受付|予約|契約|会員|顧客|お客様|管理番号|整理番号|製造|型番|品番|商品|見積|納品|領収|取引|" +
		"証券|申請|承認番号|登録番号|社員番号|免許|電話|アカウント|コード|シリアル|荷物|配送|発送|ヤマト|佐川|ゆうパック|金額|合計"
)

// A meaning is what the words around a number say that it is.
type meaning uint8

const (
	unlabelled meaning = iota
	personal
	somethingElse
)

// A number is a run of digits, perhaps in groups, that is as long as a My Number or a card's.
type number struct {
	start, end, length int
	valid              bool // its check digit holds
	meaning            meaning
}

// findNumbers finds card numbers and My Numbers.
func (t *scan) findNumbers() {
	var numbers []number
	var count, valid [20]int // by length
	var previous number
	for at := 0; at < len(t.s); at++ {
		if classOf(t.s[at]) != numeral || partOfWord(t.s, at-1) {
			continue
		}
		n := numberAt(t.s, at)
		if at = n.end; n.length == 0 {
			continue
		}
		if n.valid || n.length == myNumberLength {
			n.meaning = t.meaningOf(n, previous)
		}
		numbers, previous = append(numbers, n), n
		if count[n.length]++; n.valid {
			valid[n.length]++
		}
	}
	for _, n := range numbers {
		// One in ten of any numbers passes a check digit by chance.
		byChance := count[n.length] >= 3 && 2*valid[n.length] <= count[n.length]
		detector, certainty := t.judgeNumber(n, byChance)
		t.add(detector, certainty, n.start, n.end)
	}
}

func (t *scan) judgeNumber(n number, byChance bool) (Detector, Certainty) {
	detector := Card
	if n.length == myNumberLength {
		detector = MyNumber
	}
	switch {
	case n.meaning == personal && detector == MyNumber && !repeats(t.s[n.start:n.end]):
		return detector, Sure
	case !n.valid:
		return detector, none
	case n.meaning == somethingElse, n.meaning == unlabelled && (byChance || t.isPartOfName(n)):
		return detector, faint
	case detector == MyNumber, wordList("^test|テスト").in(lastLine(before(t.lower, n.start, 40))):
		return detector, Doubtful
	}
	return detector, Sure
}

// isPartOfName reports whether a number is part of an address, an id, an amount or a decimal fraction.
func (t *scan) isPartOfName(n number) bool {
	left, right := before(t.lower, n.start, 2), after(t.s, n.end, 4)
	if len(left) == 2 && (left == "::" || strings.IndexByte("-_", left[1]) >= 0 && partOfWord(left, 0) || left[1] == '.' && classOf(left[0]) == numeral) {
		return true
	}
	return strings.ContainsRune("/#$¥￥+", lastRune(before(t.s, n.start, 3))) || strings.HasPrefix(right, "円") ||
		len(right) > 1 && strings.IndexByte("._/", right[0]) >= 0 && partOfWord(right, 1)
}

// meaningOf goes by the nearest label on the number's line. Without one, it goes by the
// heading of the list or table, whose meaning each number hands on to the next.
func (t *scan) meaningOf(n, previous number) meaning {
	own := cardLabels
	if n.length == myNumberLength {
		own = myNumberLabels
	}
	near := before(t.lower, n.start, min(n.start-previous.end, 200))
	line := before(lastLine(near), len(lastLine(near)), 60)
	mine := own.lastEnd(line)
	if at := strings.LastIndex(before(t.s, n.start, len(line)), "My Number"); at >= 0 && own == myNumberLabels { // "my number" is a phone's
		mine = max(mine, at+len("My Number"))
	}
	heading, following := strings.TrimSpace(near[:len(near)-len(lastLine(near))]), firstLine(after(t.lower, n.end, 30))
	switch theirs := otherLabels.lastEnd(line); {
	case mine > 0 && mine >= theirs:
		return personal
	case theirs > 0:
		return somethingElse
	case own.in(lastLine(heading)) || strings.Contains(heading, "--") && own.in(heading) || own == myNumberLabels && strings.Contains(heading, "my number"):
		return personal
	case previous.length == n.length && n.start-previous.end < 200 && previous.meaning != unlabelled:
		return previous.meaning
	case own.in(following):
		return personal
	case otherLabels.in(lastLine(heading)) && !n.valid, otherLabels.in(lastLine(heading)) && own == myNumberLabels && !strings.Contains(lastLine(heading), ": "), otherLabels.in(following) && own == myNumberLabels:
		return somethingElse
	}
	return unlabelled
}

// numberAt reads the number that starts at an offset. Its length is 0 if it is neither kind, and its end is always set.
func numberAt(s string, start int) number {
	best := number{start: start, end: start + runOf(s[start:], "")}
	if best.end-start < 4 {
		return best
	}
	all := make(checkdigit.Digits, 0, 24)
	for at, first, separator := start, 0, ""; ; {
		group := runOf(s[at:], "")
		if strings.Trim(s[at:at+group], digits) != "" || len(all)+group > 19 || len(all) > 0 && (first != 4 || group < 3 || group > 6) {
			return best
		}
		for _, c := range []byte(s[at : at+group]) {
			all = append(all, c-'0')
		}
		at, first = at+group, cmp.Or(first, group)
		switch card := isCard(all); {
		case len(all) == myNumberLength && group%4 == 0:
			best = number{start: start, end: at, length: len(all), valid: checkdigit.MyNumber(all)}
		case card || len(all) >= 14 && (best.length <= myNumberLength || !best.valid):
			best = number{start: start, end: at, length: len(all), valid: card}
		}
		next := after(s, at, 1)
		if strings.HasPrefix(s[at:], "ー") { // what the hyphen's key types in Japanese
			next = "ー"
		}
		if !wordList(" |-|ー").has(next) || separator != "" && next != separator {
			return best
		}
		at, separator = at+len(next), next
	}
}

// isCard goes by the check digit, and by the lengths and first digits that the card networks issue.
func isCard(d checkdigit.Digits) bool {
	if len(d) < 14 || !checkdigit.Luhn(d) {
		return false
	}
	switch start := d[0]*10 + d[1]; len(d) {
	case 14:
		return start == 30 || start == 36 || start == 38 || start == 39
	case 15:
		return start == 34 || start == 37
	case 16:
		return d[0] == 4 || d[0] == 6 || start == 35 || 22 <= start && start <= 27 || 50 <= start && start <= 58
	default:
		return len(d) == 19 && (d[0] == 4 || start == 62)
	}
}
