package secrets

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/text"
	"ringi/internal/base/words"
)

const (
	nameHeadings    wordList = "name|^customer$|^employee$|^patient$|^member$|^person$|^student$|氏名|名前|姓|顧客名|社員名|会員名|患者名|宛名|従業員"
	contactHeadings wordList = "address|phone|^tel$|mobile|^cell$|birth|^dob$|住所|電話|携帯|生年月日|誕生日|連絡先"
	// notPeople are the other things that have names and addresses.
	notPeople wordList = "company|office|branch|store|shop|hotel|restaurant|venue|host|server|device|product|file|^ip$|^mac$|mail|^inc$|^ltd$|^llc$|^corp|support|sales|desk|" +
		"会社|社名|本社|支社|支店|店|営業|ホテル|会場|施設|窓口|センター|部|課|メール|(株)|代表|電話|携帯|直通|住所|^tel$|^fax$|phone|mobile|" +
		"名古屋|北海道|神奈川|鹿児島|和歌山|^new york|^los angeles|^san "

	fewestPeople = 3 // where no heading says what the rows are
	longestRow   = 1000
)

// findPeople finds names that are listed with postal addresses, phone numbers or birthdays:
// in a table with a heading, in records with named fields, or in lines that only look like such rows.
func (t *scan) findPeople() {
	var rows, guessed [][2]int
	headed, offset, previous := false, 0, ""
	flush := func(list [][2]int, least int, c Certainty) {
		for i := 0; len(list) >= least && i < len(list); i++ {
			t.add(People, c, list[i][0], list[i][1])
		}
	}
	for line := range strings.Lines(withTablesAsRows(t.lower)) {
		row := [2]int{offset, offset + len(strings.TrimRight(line, "\r\n"))}
		offset += len(line)
		line = after(line, 0, longestRow)
		contact := hasContact(line, true)
		switch headed = headed || contact && isHeading(previous); {
		case headed && contact:
			rows = append(rows, row)
		case headed && strings.ContainsAny(line, ",\t|"), strings.Contains(line, "---") && strings.Trim(line, "-|:+ \r\n") == "": // a row with a gap, or a ruler
		case contact && hasContact(line, false) && startsWithName(t.s[row[0]:row[1]]):
			guessed = append(guessed, row)
		default:
			flush(rows, 2, Sure)
			flush(guessed, fewestPeople, Doubtful)
			rows, guessed, headed, previous = nil, nil, false, line
		}
	}
	flush(rows, 2, Sure)
	flush(guessed, fewestPeople, Doubtful)
	flush(t.records(), fewestPeople, Sure)
}

func isHeading(line string) bool {
	if len(line)-strings.Count(line, " ") > 300 || strings.ContainsAny(line, ":。") || !contactHeadings.in(line) {
		return false
	}
	name, contact := false, false
	separators := ",\t|、"
	if !strings.ContainsAny(line, separators) {
		separators = " /"
	}
	for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if cell = strings.TrimSpace(cell); len(cell) <= 24 {
			name = name || nameHeadings.in(cell) && !notPeople.in(cell)
			contact = contact || isContactHeading(cell)
		}
	}
	return name && contact
}

func isContactHeading(s string) bool {
	return contactHeadings.in(s) && !wordList("mail|^ip$|^mac$|^ipv|wallet").in(s)
}

// records lists the values of fields such as "phone":, if as many fields give a name.
func (t *scan) records() (values [][2]int) {
	field := func(start, end int) (key string, v value, ok bool) {
		end += runOf(after(t.lower, end, 16), "_")
		if !wordList(`:|":|':|番号:|番号":`).starts(t.lower[end:]) {
			return "", v, false
		}
		at := end + strings.IndexByte(t.lower[end:], ':') + 1
		text := firstLine(after(t.lower, at, 80))
		if inside, quoted := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); quoted {
			at += len(text) - len(inside)
			text, _, _ = strings.Cut(inside, `"`)
		}
		return lastLine(before(t.lower, start, 9)) + t.lower[start:end], value{text: text, start: at}, true
	}
	names := 0
	for start, end := range t.places(nameHeadings) {
		if key, v, ok := field(start, end); ok && !notPeople.in(key[strings.LastIndexAny(key, `",`)+1:]) && !notPeople.in(v.text) {
			names++
		}
	}
	if names < fewestPeople {
		return nil
	}
	for start, end := range t.places(contactHeadings) {
		if _, v, ok := field(start, end); ok && hasContact(v.text, true) {
			values = append(values, [2]int{v.start, v.end()})
		}
	}
	return values
}

// hasContact reports whether a line has a phone number, a postal address or a birthday.
// Unless a heading announces one, a date counts only if it is of the last century.
func hasContact(line string, announced bool) bool {
	for at := 0; at < len(line); at++ {
		if classOf(line[at]) != numeral {
			continue
		}
		rest := strings.TrimLeft(line[at:], digits+"-() ./")
		run := strings.TrimRight(line[at:len(line)-len(rest)], "-() ./")
		count := countOf(numeral, run)
		switch {
		case isDate(run) || strings.HasPrefix(rest, "年"):
			if announced || strings.HasPrefix(run, "19") || strings.Contains(run, "/19") || wordList("昭和|平成").in(before(line, at, 6)) {
				return true
			}
		case strings.Count(run, ".") == 3, partOfWord(line, at-1):
		case count >= 10 && count <= 12 && (announced || run[0] == '0' || strings.Count(run, "-")+strings.Count(run, ")") >= 2), announced && count == 7:
			return true
		case wordList("丁目|番地").starts(rest), strings.HasSuffix(line[:at], "〒"), words.IsKanji(lastRune(line[:at])) && strings.Contains(run, "-") && wordList("市|区|町|村").in(before(line, at, 40)),
			count <= 5 && strings.HasPrefix(line[at+len(run):], " ") && partOfWord(rest, 0) && wordList(" st$| street$| ave$| avenue$| rd$| road$| lane$| ln$| drive$| dr$| blvd$| way$| court$").in(after(rest, 0, 28)):
			return true
		}
		at += len(run)
	}
	return false
}

// startsWithName reports whether a row starts with two capitalised words, or with a few Japanese characters.
func startsWithName(row string) bool {
	row = strings.TrimLeft(after(row, 0, 60), digits+"-*|.,・) \t\"")
	end := strings.IndexAny(row, digits+",\t|:(/\"、〒")
	if end <= 0 {
		return false
	}
	fields := strings.Fields(strings.TrimRight(row[:end], " -+"))
	if len(fields) == 0 || notPeople.in(lowerASCII(strings.Join(fields, " "))) {
		return false
	}
	if first := fields[0]; !text.IsASCII(first) {
		length := utf8.RuneCountInString(first)
		initial, _ := utf8.DecodeRuneInString(first)
		return words.IsKanji(initial) && length <= 6 && length+len(fields) > 2
	}
	return len(fields) >= 2 && len(fields) <= 3 && countOf(upperCase, fields[0][:1]) == 1 && countOf(upperCase, fields[1][:1]) == 1
}
