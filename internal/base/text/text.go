// Package text reads text as people save it, and shows it so that nothing in it hides.
package text

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"ringi/internal/base/lang"
)

// BOM is the byte order mark, as it stands at the start of a UTF-8 file.
const BOM = "\uFEFF"

// Decode turns the bytes of a file into text with LF line ends and no BOM.
// It reads UTF-8, and UTF-16 with a BOM. The name is for the error.
func Decode(name string, data []byte) (string, error) {
	s := Normalize(FromUTF16(data))
	if utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 {
		return s, nil
	}
	at, likely := strings.IndexByte(s, 0), lang.Msg("UTF-16, perhaps: it has a NUL character")
	if at < 0 {
		at, likely = firstInvalid(s), lang.Msg("Shift_JIS, perhaps")
	}
	return "", &lang.FileError{
		File: name, Line: LineAt(s, at),
		Problem: lang.Msg("this is not UTF-8 text (%s)", likely),
		Hint:    lang.Msg("save the file again as UTF-8"),
	}
}

func firstInvalid(s string) int {
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\uFFFD") {
			return i
		}
	}
	return len(s)
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// orderOf is nil unless data starts with a UTF-16 BOM.
func orderOf(data []byte) byteOrder {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return binary.BigEndian
	}
	return nil
}

// FromUTF16 converts data that starts with a UTF-16 BOM, and returns any other as it is.
func FromUTF16(data []byte) string {
	order := orderOf(data)
	if order == nil {
		return string(data)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// EncodeLike undoes [FromUTF16], so that a changed file stays in the encoding in which it was saved.
func EncodeLike(saved []byte, content string) []byte {
	order := orderOf(saved)
	if order == nil {
		return []byte(content)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(content)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

// Lines cuts s after each line end, be it LF, CRLF or CR.
func Lines(s string) (lines []string) {
	for s != "" {
		end := strings.IndexAny(s, "\r\n") + 1
		if end == 0 {
			end = len(s)
		} else if strings.HasPrefix(s[end-1:], "\r\n") {
			end++
		}
		lines, s = append(lines, s[:end]), s[end:]
	}
	return lines
}

// LineEnd is the line ends with which s finishes, or "".
func LineEnd(s string) string { return s[len(strings.TrimRight(s, "\r\n")):] }

// Normalize drops a BOM and makes every line end LF.
func Normalize(s string) string {
	s = strings.TrimLeft(s, BOM)
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// LineAt is the number, from 1, of the line that holds a byte offset.
func LineAt(s string, offset int) int { return 1 + strings.Count(s[:offset], "\n") }

// OneLine turns each run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Clip shortens s to at most limit characters, the last of which is then an ellipsis.
func Clip(s string, limit int) string {
	count, cut := 0, 0
	for i := range s {
		if count == limit-1 {
			cut = i
		}
		if count++; count > limit {
			return s[:cut] + "…"
		}
	}
	return s
}
