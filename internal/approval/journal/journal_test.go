package journal

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func count(history []Entry[int]) ([]Entry[int], error) { return []Entry[int]{{Act: len(history)}}, nil }

func TestWritersSeeEachOthersEntries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() { assert.NoError(t, Append(path, count)) })
	}
	writers.Wait()

	history, err := Read[int](path)
	require.NoError(t, err)
	require.Len(t, history, 8)
	for i, entry := range history {
		assert.Equal(t, i, entry.Act)
	}
}

func TestARefusalWritesNothing(t *testing.T) {
	path, refusal := filepath.Join(t.TempDir(), "journal.jsonl"), errors.New("no")
	require.ErrorIs(t, Append(path, func([]Entry[int]) ([]Entry[int], error) { return []Entry[int]{{}}, refusal }), refusal)
	assert.NoFileExists(t, path)
}

func TestAJournalThatAnEditorSavedStillGrows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	require.NoError(t, os.WriteFile(path, []byte("\uFEFF{\"v\":1,\"act\":0}\r\n\r\n{\"v\":1,\"act\":1}"), 0o600))
	require.NoError(t, Append(path, count))

	history, err := Read[int](path)
	require.NoError(t, err)
	require.Len(t, history, 3)
	assert.Equal(t, 2, history[2].Act)
}

func TestABadLineIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		`{"v":1,"act":`:       "j:2: this line is damaged",
		`{"act":1}`:           "j:2: this line is damaged",
		`{"v":2,"act":"new"}`: "j:2: a newer ringi",
	} {
		_, err := parse[int]("j", []byte("{\"v\":1,\"act\":0}\n"+line))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("{\"v\":1,\"act\":0}\n\n{"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := parse[int]("j", data)
		for _, entry := range entries {
			assert.Equal(t, version, entry.Version)
		}
	})
}

func TestNoFlippedBitIsReadAsAnotherEntry(t *testing.T) {
	const withoutSum = `{"v":1,"at":"2026-06-09T10:00:00Z","act":"after 30 minutes"}` + "\n"
	data, err := encode([]byte(withoutSum), []Entry[string]{{Act: "withdrawn"}})
	require.NoError(t, err)
	want, err := parse[string]("j", data)
	require.NoError(t, err)
	require.Equal(t, "after 30 minutes", want[0].Act)
	for bit := range 8 * len(data) {
		damaged := bytes.Clone(data)
		damaged[bit/8] ^= 1 << (bit % 8)
		if got, err := parse[string]("j", damaged); err == nil {
			assert.Equal(t, want, got, "%s", damaged)
		}
	}
}
