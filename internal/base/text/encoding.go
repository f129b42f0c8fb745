package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"ringi/internal/base/lang"
)

// BOM is the byte order mark, as it stands at the start of a UTF-8 file.
const BOM = "\uFEFF"

// Decode turns the bytes of a file into text with LF line ends and no BOM.
// It reads UTF-8, and UTF-16 with a BOM, and refuses anything else. The name is for the error.
func Decode(name string, data []byte) (string, error) {
	s := Normalize(FromUTF16(data))
	if isText(s) {
		return s, nil
	}
	return "", &lang.FileError{
		File: name, Line: 1 + slices.IndexFunc(strings.Split(s, "\n"), func(line string) bool { return !isText(line) }),
		Problem: lang.Msg("this is not UTF-8 text"),
		Hint:    lang.Msg("save the file again as UTF-8; most editors have that choice under Save As or Encoding"),
	}
}

// isText counts a NUL against a text, since UTF-16 without a BOM can pass for UTF-8 otherwise.
func isText(s string) bool { return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0 }

// FromUTF16 converts data that starts with a UTF-16 BOM, and returns any other as it is.
// The BOM stays in the text, so that [EncodeLike] can write the same bytes again.
func FromUTF16(data []byte) string {
	if utf16, ok := utf16Of(data); ok {
		data, _ = utf16.NewDecoder().Bytes(data) // it never fails: a broken character becomes U+FFFD
	}
	return string(data)
}

// EncodeLike undoes [FromUTF16], so that a changed file stays in the encoding in which it was saved.
func EncodeLike(saved []byte, content string) []byte {
	data := []byte(content)
	if utf16, ok := utf16Of(saved); ok {
		data, _ = utf16.NewEncoder().Bytes(data) // it never fails: a broken character becomes U+FFFD
	}
	return data
}

// utf16Of is the form of UTF-16 that the BOM of data names.
func utf16Of(data []byte) (encoding.Encoding, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), true
	}
	return nil, false
}
