package delivery

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
)

func TestAFewDecisionsLeaveALargeIndexAsItIs(t *testing.T) {
	const changes = 7
	w := newFixture(t)
	versions := func(word string) []item.Item {
		return []item.Item{
			w.item(item.Rule, "wide", "title: Everywhere", word+" wide"),
			w.item(item.Rule, "scoped", "scope: src/**", word+" scoped"),
			w.item(item.Memory, "ferry", "title: The ferry timetable", word+" ferry"),
		}
	}
	doomed := w.item(item.Rule, "doomed", "title: The doomed ferry", "former doomed")
	stock := append(versions("former"), doomed)
	for n := len(stock); n < changes*documentsPerChange; n++ {
		stock = append(stock, w.item(item.Memory, fmt.Sprint("filler-", n), "title: Filler", fmt.Sprint("number", n)))
	}
	w.approve(stock...)
	sessions := 0
	hear := func() string {
		sessions++
		c := w.conversation(fmt.Sprint("s", sessions))
		results, err := Search(w.Home, w.Project(), "ferry wide scoped", 10)
		require.NoError(t, err)
		return c.start("startup") + c.ask("the ferry timetable") + c.read("src/a.go") + fmt.Sprint(results)
	}
	assertCurrent := func(why string) {
		heard := hear()
		for _, it := range versions("latter") {
			assert.Contains(t, heard, "  "+it.Body, why)
		}
		assert.NotContains(t, heard, "former", why)
		assert.NotContains(t, heard, "proposed", why)
	}
	earlier := w.conversation("earlier")
	require.Contains(t, earlier.start("startup"), "former doomed")
	path := indexPath(w.Home, w.Project().Key)
	built, err := os.ReadFile(path)
	require.NoError(t, err)

	w.approve(versions("latter")...)
	w.retire(doomed)
	require.NoError(t, w.act(w.Project().Key, versions("proposed"), approval.Propose))
	assertCurrent("by the delta")
	news := earlier.ask("ok")
	assert.Contains(t, news, retractedHeading+"doomed")
	assert.Contains(t, news, "latter wide")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, built, kept)

	delta, err := os.ReadFile(path + deltaSuffix)
	require.NoError(t, err)
	for at := 0; at < len(delta); at += len(delta) / 12 {
		damaged := append([]byte{}, delta...)
		damaged[at] ^= 0x55
		require.NoError(t, os.WriteFile(path, built, 0o600))
		require.NoError(t, os.WriteFile(path+deltaSuffix, damaged, 0o600))
		assertCurrent(fmt.Sprint("with damage at byte ", at))
	}

	require.NoError(t, os.WriteFile(path, built, 0o600))
	require.NoError(t, os.WriteFile(path+deltaSuffix, delta, 0o600))
	require.NoError(t, DropIndex(w.Home, w.Project().Key))
	assert.NoFileExists(t, path+deltaSuffix)

	require.NoError(t, os.WriteFile(path, built, 0o600))
	require.NoError(t, os.WriteFile(path+deltaSuffix, delta, 0o600))
	w.retire(stock[len(stock)-1])
	assertCurrent("after one change too many")
	assert.NoFileExists(t, path+deltaSuffix)
}
