package notes

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host"
)

// Whatever was asked, in whatever session, its line reads back as it was written.
func FuzzLine(f *testing.F) {
	f.Add("/ a / [session:x] 依頼: b\n/", "../a ]b")
	f.Add(" / / a/b  /  / ", "")
	f.Add("\xffcut short", "")
	f.Fuzz(func(t *testing.T, asked, id string) {
		parseLine(asked)
		if asked != "" {
			require.Equal(t, strings.Split(asked, separator), line{requests: asked}.split())
		}
		words, ok := RequestText(host.Message{Text: asked})
		if !ok {
			return
		}
		require.LessOrEqual(t, utf8.RuneCountInString(words), maxRequest)
		written := line{clock: "09:12", tag: TagOf(session.ID(id)), requests: words + separator + words, plain: true}
		decoded, err := text.Decode("notes", []byte(written.String()))
		require.NoError(t, err)
		require.NotContains(t, decoded, "\n")
		read, ok := parseLine(decoded)
		require.True(t, ok)
		require.Equal(t, written, read)
		require.Equal(t, []string{words, words}, read.split())
	})
}

// Whatever a day's file holds, a line is added and expired with no other byte lost, or else the file is refused.
func FuzzDayFile(f *testing.F) {
	for _, saved := range []string{"# mine\r\n- [session:s2] 依頼: a\r", "\uFEFFmemo", "\xFF\xFEa\x00\n\x00", "\xFE\xFF\xD8\x00", "\x83\x81"} {
		f.Add([]byte(saved))
	}
	dir, day := f.TempDir(), workday.Day{}
	path := filepath.Join(dir, fileName(day))
	f.Fuzz(func(t *testing.T, saved []byte) {
		require.NoError(t, os.WriteFile(path, saved, 0o600))
		p, err := openDayFile(dir, day)
		if err != nil {
			require.ErrorContains(t, err, "UTF-8")
			return
		}
		if _, i := p.find("s1"); i >= 0 || len(p.lines) == 0 || strings.TrimSpace(strings.Join(p.lines, "")) == p.header {
			t.Skip("the file has no text of anyone else's to keep")
		}
		reopen := func() {
			require.NoError(t, p.save())
			p, err = openDayFile(dir, day)
			require.NoError(t, err)
		}
		for _, requests := range []string{"one", "one / 二つ"} {
			p.put(line{clock: "09:12", tag: "s1", requests: requests})
			reopen()
			l, _ := p.find("s1")
			require.Equal(t, requests, l.requests)
		}
		p.drop("s1", nil, func(string, bool) bool { return true })
		reopen()
		added, kept := bytes.CutPrefix(p.saved, saved)
		require.True(t, kept, "%q", p.saved)
		require.Empty(t, bytes.Trim(added, "\r\n\x00"), "at most a line end")
	})
}
