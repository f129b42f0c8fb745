package agents

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"ringi/internal/base/workday"
)

type fieldName string

const (
	fired    fieldName = "fired"
	adopted  fieldName = "adopted"
	deleted  fieldName = "deleted"
	rejected fieldName = "rejected"
	cooldown fieldName = "cooldown"
)

const (
	blank    = " \t\u00a0\u2002\u2003\u2009\u200b\u202f\u3000"
	emphasis = "*`"
	digits   = "0123456789"
)

// A field is one `name:value` of a row.
type field struct {
	name       fieldName
	day        workday.Day
	count      int
	unreadable bool
	between    string // the text between the name and the value
	start, end int    // offsets in the line
}

// nameOf reads a field's name in any of its spellings: deleted, deleted_at, Deleted-At, cooldown_until.
func nameOf(word string) (fieldName, bool) {
	word = strings.ReplaceAll(strings.ToLower(word), "-", "_")
	name := fieldName(strings.TrimSuffix(strings.TrimSuffix(word, "_at"), "_until"))
	return name, slices.Contains([]fieldName{fired, adopted, deleted, rejected, cooldown}, name)
}

func isNameLetter(r rune) bool {
	return r == '_' || r == '-' || r < unicode.MaxASCII && unicode.IsLetter(r)
}

func endsWithFieldName(s string) bool {
	s = strings.TrimRight(s, blank)
	_, ok := nameOf(s[len(strings.TrimRightFunc(s, isNameLetter)):])
	return ok
}

// findFields reads the fields that follow a row's description, and returns the offset at which they start.
// A description may have brackets and colons of its own, so only the last group of brackets with a field in it counts.
func findFields(line string, from int) (fields []field, start int) {
	for i := from; i < len(line); {
		if !isNameLetter(rune(line[i])) {
			i++
			continue
		}
		length := len(line[i:]) - len(strings.TrimLeftFunc(line[i:], isNameLetter))
		if f, ok := readField(line, i, i+length); ok {
			fields, length = append(fields, f), f.end-i
		}
		i += length
	}
	start = len(line)
	for _, f := range slices.Backward(fields) {
		open := strings.LastIndexByte(line[:f.start], '[')
		if f.start > start || open < from || strings.Contains(line[open:f.start], "]") {
			continue
		}
		if _, gap, _ := strings.Cut(line[f.end:start], "]"); start < len(line) && strings.Trim(gap, blank+"/,") != "" {
			break
		}
		start = open
	}
	if start == len(line) && len(fields) > 0 {
		start = fields[0].start
	}
	return slices.DeleteFunc(fields, func(f field) bool { return f.start < start }), start
}

// readField reads the field whose name is line[start:end], if that is one.
func readField(line string, start, end int) (field, bool) {
	rest := strings.TrimLeft(line[end:], blank+emphasis)
	if !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "：") {
		return field{}, false
	}
	name, known := nameOf(line[start:end])
	if !known {
		return field{}, false
	}
	rest = strings.TrimLeft(rest, ":："+blank+emphasis)
	f := field{name: name, start: start, between: line[end : len(line)-len(rest)]}
	value := valueAt(rest)
	if f.end = len(line) - len(rest) + len(value); value == "" {
		f.end = len(strings.TrimRight(line[:f.end], blank))
	}
	f.day, f.unreadable = readDay(value)
	f.count, rest = readCount(rest[len(value):])
	// In a history such as `2026-06-01 (1), 2026-06-03 (2)`, the last entry counts.
	for f.count > 0 {
		rest = strings.TrimLeft(rest, ",、"+blank)
		value = valueAt(rest)
		day, _ := readDay(value)
		if day.IsZero() {
			break
		}
		f.day = day
		f.count, rest = readCount(rest[len(value):])
	}
	return f, true
}

func valueAt(s string) string {
	if i := strings.IndexAny(s, blank+emphasis+",|;]()（）］／、"); i >= 0 {
		s = s[:i]
	}
	// A slash divides the parts of a date or of N/A, or else two fields.
	for i := range len(s) {
		if s[i] == '/' && (i+1 == len(s) || s[i+1] < '0' || s[i+1] > '9') && !strings.EqualFold(s[:min(i+2, len(s))], "n/a") {
			return s[:i]
		}
	}
	return s
}

// readDay reads 2026-06-09, 2026/6/9 or 2026年6月9日, in narrow or wide digits, and ignores what follows.
func readDay(value string) (day workday.Day, unreadable bool) {
	if slices.Contains([]string{"", "null", "none", "no", "n/a", "なし", "無し", "未", "未定"}, strings.ToLower(strings.Trim(value, "-—–－ー"))) {
		return day, false
	}
	value = strings.Map(func(r rune) rune {
		if strings.ContainsRune("/.年月－", r) {
			return '-'
		}
		return narrowDigit(r)
	}, value)
	value = value[:len(value)-len(strings.TrimLeft(value, digits+"-"))]
	t, err := time.Parse("2006-1-2", strings.TrimSuffix(value, "-"))
	if err != nil {
		return day, true
	}
	return workday.Of(t), false
}

func narrowDigit(r rune) rune {
	if '０' <= r && r <= '９' {
		return r - '０' + '0'
	}
	return r
}

// readCount reads the (2) or (2回目) that follows the day of a rejection. Without one, the count is 0.
func readCount(s string) (count int, rest string) {
	s = strings.TrimLeft(s, blank+emphasis)
	inside := strings.TrimLeft(s, "(（")
	end := strings.IndexAny(inside, ")）")
	if inside == s || end < 0 {
		return 0, s
	}
	number := strings.TrimLeft(strings.Map(narrowDigit, inside[:end]), blank+"n=x×#第")
	count, _ = strconv.Atoi(number[:len(number)-len(strings.TrimLeft(number, digits))])
	return count, strings.TrimLeft(inside[end:], ")）")
}
