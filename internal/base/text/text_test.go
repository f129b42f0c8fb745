package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
)

func TestDecodeReadsFilesAsPeopleSaveThem(t *testing.T) {
	for name, data := range map[string]string{
		"clean":     "あ\nb\n",
		"bom, crlf": "\uFEFFあ\r\nb\r\n",
		"cr":        "あ\rb\r",
		"utf-16le":  "\xff\xfe\x42\x30\r\x00\n\x00b\x00\n\x00",
		"utf-16be":  "\xfe\xff\x30\x42\x00\n\x00b\x00\n",
	} {
		got, err := text.Decode("f.md", []byte(data))
		require.NoError(t, err, name)
		assert.Equal(t, "あ\nb\n", got, name)
	}
}

func TestDecodeNamesTheLineThatIsNotUTF8(t *testing.T) {
	for encoding, line := range map[string]string{"Shift_JIS": "\x82\xa0", "Latin-1": "caf\xe9", "UTF-16 without a BOM": "a\x00"} {
		_, err := text.Decode("f.md", []byte("ok \uFFFD\r\n"+line+"\n"))
		assert.ErrorContains(t, err, "f.md:2: this is not UTF-8 text\nhint: save the file again as UTF-8", encoding)
	}
}

func TestAFileIsWrittenBackInItsOwnEncoding(t *testing.T) {
	for _, saved := range []string{"\xff\xfea\x00\x3d\xd8\x00\xde", "\xfe\xff\x00a\xd8\x3d\xde\x00", "\uFEFFa😀"} {
		content := text.FromUTF16([]byte(saved))
		assert.Equal(t, "\uFEFFa😀", content)
		assert.Equal(t, saved, string(text.EncodeLike([]byte(saved), content)))
	}
}

func TestBrokenUTF16KeepsTheRestOfItsText(t *testing.T) {
	assert.Equal(t, "\uFEFF\uFFFDa\uFFFD", text.FromUTF16([]byte("\xff\xfe\x3d\xd8a\x00b")))
}

func TestClipCountsCharacters(t *testing.T) {
	assert.Equal(t, "あいう", text.Clip("あいう", 3))
	assert.Equal(t, "あい…", text.Clip("あいうえ", 3))
}

func TestVisible(t *testing.T) {
	assert.Equal(t, "a<U+202E>b<U+001B>[2J<U+200B><U+E0041><U+007F>\n\t日本語　⚠️",
		text.Visible("a\u202Eb\x1b[2J\u200B\U000E0041\x7f\n\t日本語　⚠️"))
	assert.Equal(t, "a<U+FE0F>", text.Visible("a\uFE0F"))
}
