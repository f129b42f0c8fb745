package approval_test

import (
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

var upkeep = approval.Ringi(approval.Upkeep)

// withHistory has five lines from three writes: a is in force, and b is retired.
func withHistory(t testing.TB) (f fixture, lines []string) {
	t.Helper()
	f = newFixture(t)
	require.NoError(t, f.enter("a", approval.Propose, approval.Approve))
	require.NoError(t, f.enter("b", approval.Propose, approval.Approve))
	require.NoError(t, f.enter("b", approval.Retire))
	return f, slices.Collect(strings.Lines(f.Read(f.ledger)))
}

func (f fixture) loseTheCopy(t *testing.T) {
	t.Helper()
	require.NoError(t, os.Remove(safefile.CopyOf(f.ledger)))
}

func idsInForce(l *approval.Ledger) (ids []item.ID) {
	for _, r := range l.Records() {
		if r.InForce() != nil {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// withValidSum edits a line, and gives it a checksum that matches again.
func withValidSum(line, from, to string) string {
	body := strings.Replace(line[:strings.LastIndex(line, `,"sum"`)], from, to, 1)
	return fmt.Sprintf(`%s,"sum":"%08x"}`+"\n", body, crc32.ChecksumIEEE([]byte(body)))
}

func TestEveryFlippedBitIsNoticedAndRepaired(t *testing.T) {
	f, lines := withHistory(t)
	original := strings.Join(lines, "")
	for at := range len(original) {
		flipped := []byte(original)
		flipped[at] ^= 1 << (at % 8)
		f.Write(f.ledger, string(flipped))
		if ledger, err := f.Load(); err == nil {
			require.Len(t, ledger.Record("b").History, 3, "byte %d", at)
			require.EqualValues(t, '\n', original[at], "only the last line end can change and do no harm")
			continue
		}
		salvage, err := f.Inspect()
		require.NoError(t, err)
		require.True(t, salvage.Complete(), "byte %d", at)
		require.Equal(t, []item.ID{"a"}, idsInForce(salvage.Ledger), "byte %d", at)
	}
}

func TestDamageIsNamedAndRepairedFromTheCopy(t *testing.T) {
	_, l := withHistory(t)
	for want, damaged := range map[string][]string{
		":2: this line of the ledger is damaged": {l[0], strings.Replace(l[1], "approve", "approvd", 1), l[2], l[3], l[4]},
		":3: this line of the ledger is damaged": {l[0], l[1], "junk\n", l[2], l[3], l[4]},
		":5: this line of the ledger is damaged": {l[0], l[1], l[2], l[3], withValidSum(l[4], `"item":"b"`, `"item":"../"`)},
		":2: a line of the ledger is missing":    {l[0], l[2], l[3], l[4]},
		":3: a line of the ledger is missing":    {l[0], l[1], l[1], l[2], l[3], l[4]},
		"lost the last 1 of its 5":               {l[0], l[1], l[2], l[3], l[4][:90]},
		"lost the last 3 of its 5":               {l[0], l[1], l[2]},
		"lost the last 5 of its 5":               nil,
	} {
		t.Run(want, func(t *testing.T) {
			f, _ := withHistory(t)
			if f.Write(f.ledger, strings.Join(damaged, "")); damaged == nil {
				require.NoError(t, os.Remove(f.ledger))
			}
			_, err := f.Load()
			require.ErrorContains(t, err, want)
			require.ErrorContains(t, f.enter("c", approval.Propose), want)

			salvage, err := f.Inspect()
			require.NoError(t, err)
			keptAs, err := f.Restore(salvage, upkeep)
			require.NoError(t, err)
			assert.Equal(t, strings.Join(l, ""), f.Read(f.ledger))
			if damaged != nil {
				assert.Equal(t, strings.Join(damaged, ""), f.Read(keptAs))
			}
		})
	}
}

func TestOnlyAPersonAcceptsALoss(t *testing.T) {
	for lost, want := range [][]item.ID{{"a"}, nil, {"a"}, {"a"}, {"a", "b"}} {
		f, lines := withHistory(t)
		f.loseTheCopy(t)
		lines[lost] = "junk\n"
		f.Write(f.ledger, strings.Join(lines, ""))
		salvage, err := f.Inspect()
		require.NoError(t, err)
		assert.Equal(t, []approval.DamagedLine{{Number: lost + 1, Text: "junk"}}, salvage.Dropped)
		assert.Equal(t, want, idsInForce(salvage.Ledger), "line %d", lost+1)

		_, err = f.Restore(salvage, upkeep)
		require.ErrorContains(t, err, "only a person")
		_, err = f.Restore(salvage, person)
		require.NoError(t, err)
		ledger, err := f.Load()
		require.NoError(t, err)
		assert.Equal(t, want, idsInForce(ledger), "line %d", lost+1)
		_, err = f.Restore(salvage, person)
		assert.ErrorContains(t, err, "changed meanwhile")
	}
}

func TestAnInterruptedWriteIsIgnoredEntirely(t *testing.T) {
	f, l := withHistory(t)
	before, write := l[0]+l[1], l[2]+l[3]
	f.Write(safefile.CopyOf(f.ledger), before)
	for cut := range len(write) - 1 {
		f.Write(f.ledger, before+write[:cut])
		ledger, err := f.Load()
		require.NoError(t, err)
		require.Nil(t, ledger.Record("b"), "after %d bytes", cut)
	}
	require.NoError(t, f.enter("b", approval.Propose, approval.Approve))
	assert.Equal(t, before+write, f.Read(f.ledger))
}

func TestADamagedCopyIsMadeAgain(t *testing.T) {
	f, l := withHistory(t)
	original := strings.Join(l, "")
	for _, damaged := range []string{"", l[0], original[:400], original + "junk\n", withValidSum(l[0], "tester", "nobody") + original[len(l[0]):] + withValidSum(l[4], `"n":5`, `"n":6`)} {
		f.Write(safefile.CopyOf(f.ledger), damaged)
		salvage, err := f.Inspect()
		require.NoError(t, err)
		assert.Nil(t, salvage)
		assert.Equal(t, original, f.Read(safefile.CopyOf(f.ledger)))
	}
}

func TestALedgerThatAnEditorSavedStillOpens(t *testing.T) {
	f, l := withHistory(t)
	f.Write(f.ledger, "\uFEFF"+strings.TrimSpace(strings.Join(l, "\r\n")))
	require.NoError(t, f.enter("c", approval.Propose, approval.Approve))
	ledger, err := f.Load()
	require.NoError(t, err)
	assert.Equal(t, []item.ID{"a", "c"}, idsInForce(ledger))
}

func TestALineOfANewerFormatIsNeverDropped(t *testing.T) {
	f, l := withHistory(t)
	f.Write(f.ledger, "junk\n"+withValidSum(l[1], `"v":1`, `"v":2`))
	_, err := f.Inspect()
	require.ErrorContains(t, err, ":2: a newer ringi")
	f.Write(f.ledger, l[0]+withValidSum(l[1], `"v":1`, `"v":2`))
	_, err = f.Load()
	assert.ErrorContains(t, err, ":2: a newer ringi")
}

// Whatever replaces a part of the ledger, it either reads as before or is refused, and a repair then loses nothing.
func FuzzLedger(f *testing.F) {
	store, lines := withHistory(f)
	original := strings.Join(lines, "")
	want, err := store.Load()
	require.NoError(f, err)
	f.Add(uint16(300), uint16(1), "x")
	f.Add(uint16(len(original)), uint16(0), "{}\n")
	f.Add(uint16(0), uint16(len(lines[0])), lines[1])
	f.Fuzz(func(t *testing.T, at, length uint16, with string) {
		from := min(int(at), len(original))
		require.NoError(t, os.WriteFile(store.ledger, []byte(original[:from]+with+original[min(from+int(length), len(original)):]), 0o600))
		got, err := store.Load()
		if err != nil {
			require.ErrorContains(t, err, "ledger.jsonl")
			salvage, err := store.Inspect()
			require.NoError(t, err)
			require.Zero(t, salvage.Missing)
			got = salvage.Ledger
		}
		require.Equal(t, want, got)
	})
}
