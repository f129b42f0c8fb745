package lang_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
)

func TestOfLocale(t *testing.T) {
	for name, want := range map[string]lang.Language{
		"ja_JP.UTF-8": lang.Japanese, "ja-JP": lang.Japanese, "JA": lang.Japanese, "Japanese_Japan.932": lang.Japanese,
		"en_US": lang.English, "C": lang.English, "": lang.English, "jam_JM": lang.English,
	} {
		assert.Equal(t, want, lang.OfLocale(name), name)
	}
}

func TestALanguageIsKnownByItsNames(t *testing.T) {
	for name, want := range map[string]lang.Language{"日本語": lang.Japanese, "English": lang.English, "en-GB": lang.English} {
		got, ok := lang.Parse(name)
		assert.True(t, ok, name)
		assert.Equal(t, want, got, name)
	}
	_, ok := lang.Parse("klingon")
	assert.False(t, ok)
}

func TestAContextIsNotShown(t *testing.T) {
	assert.Equal(t, "Adopted", lang.English.Translate("{date}Adopted"))
	assert.Equal(t, "採用日", lang.Japanese.Translate("{date}Adopted"))
	assert.Equal(t, "採用", lang.Japanese.Translate("Adopted"))
}

func TestErrorsAreTranslatedThroughWrapping(t *testing.T) {
	inner := lang.Errorf("internal error: %v", fs.ErrNotExist)
	err := errors.Join(fmt.Errorf("rule: %w", inner), errors.New("plain"))

	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, "rule: internal error: file does not exist\nplain", lang.English.Explain(err))
	assert.Equal(t, "rule: 内部エラー: file does not exist\nplain", lang.Japanese.Explain(err))
}

func TestAHintIsFoundThroughWrapping(t *testing.T) {
	hinted := fmt.Errorf("rule: %w", lang.Errorf("failed").WithHint("try %d", 2))
	require.EqualError(t, hinted, "rule: failed\nhint: try 2")
	assert.True(t, lang.HasHint(hinted))
	assert.False(t, lang.HasHint(lang.Errorf("%s", "a user's text\nhint: not ours")))
}

func TestFileErrorNamesPlaceAndHint(t *testing.T) {
	err := &lang.FileError{File: "a.md", Line: 3, Problem: lang.Msg("%d files", 2), Hint: lang.Msg("Approve")}
	require.EqualError(t, err, "a.md:3: 2 files\nhint: Approve")
	assert.Equal(t, "a.md:3: 2 ファイル\nヒント: 承認", lang.Japanese.Explain(err))
}
