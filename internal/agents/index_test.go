package agents

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/test/testenv"
)

func day(s string) workday.Day {
	d, _ := workday.Parse(s)
	return d
}

func parse(t *testing.T, content string) *Index {
	t.Helper()
	index, err := parseIndex("AGENTS.md", []byte(content))
	require.NoError(t, err)
	return index
}

func TestFieldsAreReadByNameInAnySpelling(t *testing.T) {
	want := Row{Slug: "digest", Description: "Lists [open] PRs — a / b", Line: 1,
		Fired: day("2026-05-01"), Adopted: day("2026-05-02"), Deleted: day("2026-05-03")}
	for _, fields := range []string{
		"[fired:2026-05-01 / adopted:2026-05-02 / deleted:2026-05-03]",
		"[deleted_at:2026-05-03 / adopted:2026-05-02 / fired:2026-05-01 ]  ",
		"[fired:2026-05-01 / adopted:2026-05-02 / deleted:- / deleted_at:2026-05-03]",
		"[fired:2026-05-01 / adopted:2026-05-02 / deleted:-] deleted_at:2026-05-03",
		"[fired:2026-05-01 / adopted:2026-05-02 / deleted:-] [deleted_at:2026-05-03] by hand",
		"[model:haiku, Fired: 2026/05/01, ADOPTED：2026-5-2, Deleted-At : 2026-05-03T10:00]",
		"[fired:2026-05-01/adopted:2026-05-02/deleted:2026-05-03]",
		"fired:2026-05-01 adopted:2026-05-02 deleted:2026-05-03",
		"［fired：２０２６－０５－０１／adopted：2026年5月2日／deleted：2026.5.3に削除］",
		"(**fired**: `2026-05-01`、**adopted:** 2026-05-02, deleted:**2026-05-03**, cooldown_until:N/A)",
		"`[fired:2026-05-01 / adopted:2026-05-02 / deleted:2026-05-03 / rejected:未]`",
	} {
		index := parse(t, "\uFEFF* [PR 係](./digest.md) — Lists [open] PRs — a / b "+fields+"\r\n")
		assert.Equal(t, []Row{want}, index.Rows, fields)
	}
}

func TestALinkIsReadInAnyForm(t *testing.T) {
	for _, link := range []string{"1. [a](a.md)", "・[a](a.md)", "- **[a](a.md)**", `- [a](a.md "title")`, "- [a](<a.md>)", "- [x] [a](a.md)"} {
		index := parse(t, link+" — runs `gh` [adopted:2026-05-01]\n")
		assert.Equal(t, []Row{{Slug: "a", Description: "runs `gh`", Adopted: day("2026-05-01"), Line: 1}}, index.Rows, link)
	}
}

func TestAThirdRejectionStartsACooldownInAnySpelling(t *testing.T) {
	for _, value := range []string{
		"2026-06-03 (3)", "2026-06-03（３）", "2026-06-03 (3回目)", "2026-06-03 (n=3)", "`2026-06-03` (3)",
		"2026-06-01 (1), 2026-06-02 (2), 2026-06-03 (3)", "2026-06-03 / cooldown:2026-06-23まで",
	} {
		row, _ := parse(t, "- [a](a.md) — x [rejected:"+value+"]\n").Find("a")
		assert.Equal(t, day("2026-06-23"), row.CooldownEnd(), value)
	}
}

func TestOtherLinesAreNotRows(t *testing.T) {
	const row = "- [a](a.md) — x [fired:2026-05-01 / adopted:2026-05-01 / deleted:-]\n"
	index := parse(t, header+"<!--\n"+row+"-->\n```\n"+row+"```\n- [ ] to do\n- [docs](https://example.com)\nSee "+row)
	assert.Empty(t, index.Rows)
	require.NoError(t, index.Problem)
	assert.Len(t, parse(t, "<!-- never closed\n"+row).Rows, 1)
}

func TestAnUnreadableDayIsReportedAndItsRowLeftAlone(t *testing.T) {
	index := parse(t, "# A\n- [a](a.md) — x [adopted:2026-05-01 / deleted:yesterday]\n- [b](b.md) — y [adopted:2026-05-01]\n")
	require.ErrorContains(t, index.Problem, `AGENTS.md:2: cannot read the day in "deleted:yesterday"`)
	assert.False(t, index.MarkDeleted("a", day("2026-06-09")))
	assert.Len(t, index.Rows, 1)
}

func TestMarkDeletedChangesNoOtherByte(t *testing.T) {
	const around = "\uFEFF# Mine\r\n\r\n- [a](a.md) — finds deleted:- marks [%s]  \r\nnote\n- [b](b.md) — y [adopted:2026-05-01 / deleted:-]"
	for before, after := range map[string]string{
		"fired:2026-05-01 / adopted:2026-05-01 / deleted:- ": "fired:2026-05-01 / adopted:2026-05-01 / deleted_at:2026-06-09 ",
		"deleted: / adopted:2026-05-01":                      "deleted_at:2026-06-09 / adopted:2026-05-01",
		"adopted:2026-05-01 / **deleted**: `-`":              "adopted:2026-05-01 / **deleted_at**: `2026-06-09`",
		"adopted:2026-05-01":                                 "adopted:2026-05-01 / deleted_at:2026-06-09",
	} {
		index := parse(t, fmt.Sprintf(around, before))
		assert.True(t, index.MarkDeleted("a", day("2026-06-09")))
		assert.False(t, index.MarkDeleted("a", day("2026-06-10")))
		assert.Equal(t, fmt.Sprintf(around, after), index.content())
	}
}

func TestPutAndDrop(t *testing.T) {
	adoption := Row{Slug: "a", Description: "x", Fired: day("2026-06-01"), Adopted: day("2026-06-02")}
	const adoptedRow = "- [a](a.md) — x [fired:2026-06-01 / adopted:2026-06-02 / deleted:-]"
	index := parse(t, "")
	index.Put(adoption)
	assert.Equal(t, header+adoptedRow+"\n", index.content())

	const before, after = "# A\r\n- [b](b.md) — y [rejected:2026-05-01]\r\n  why not\r\n", "\r\nA note"
	index = parse(t, before+after)
	index.Put(Row{Slug: "a", Description: "x", Fired: day("2026-06-01"), Rejected: day("2026-06-03"), Rejections: 3})
	assert.Equal(t, before+"- [a](a.md) — x [fired:2026-06-01 / rejected:2026-06-03 (3) / cooldown_until:2026-06-23]\r\n"+after, index.content())
	index.Put(adoption)
	assert.Equal(t, before+adoptedRow+"\r\n"+after, index.content())
	index.Drop("a")
	assert.Equal(t, before+after, index.content())
}

func TestTheCooldownIncludesItsLastDay(t *testing.T) {
	for _, fields := range []string{"rejected:2026-12-18 (3)", "rejected:2026-12-18 (3) / cooldown_until:2027-01-07"} {
		row := parse(t, "- [a](a.md) — x ["+fields+"]").Rows[0]
		assert.True(t, row.InCooldown(day("2027-01-07")))
		assert.False(t, row.InCooldown(day("2027-01-08")))
	}
	assert.False(t, parse(t, "- [a](a.md) — x [rejected:2026-12-18 (2)]").Rows[0].InCooldown(day("2026-12-18")))
}

func TestWritersDoNotLoseEachOthersRows(t *testing.T) {
	h := testenv.New(t).Home
	file := h.Path("agents", "AGENTS.md")
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			assert.NoError(t, updateIndex(h, file, func(index *Index) {
				index.Put(Row{Slug: fmt.Sprint("agent-", i), Adopted: day("2026-06-09")})
			}))
		})
	}
	writers.Wait()
	index, err := ReadIndex(file)
	require.NoError(t, err)
	assert.Len(t, index.Rows, 8)
}

func FuzzDescriptionStaysText(f *testing.F) {
	f.Add("x [deleted:2026-01-01]\n- [b](b.md) <!-- `c` \\")
	f.Add("[adopted：2026-01-01 / rejected:2030-01-01 (3)]")
	f.Fuzz(func(t *testing.T, description string) {
		row := Row{Slug: "a", Description: description, Fired: day("2026-06-01"), Adopted: day("2026-06-02"), Line: 1}
		index := parse(t, row.String())
		row.Description = text.VisibleLine(description)
		assert.Equal(t, []Row{row}, index.Rows)
	})
}

func FuzzIndex(f *testing.F) {
	f.Add(header + "- [a](a.md) — x [adopted:2026-05-01] [deleted:-]\r")
	f.Fuzz(func(t *testing.T, content string) {
		index, err := parseIndex("AGENTS.md", []byte(content))
		if err != nil {
			return
		}
		assert.Equal(t, text.FromUTF16([]byte(content)), index.content())
		for _, row := range index.Rows {
			index.MarkDeleted(row.Slug, day("2026-06-09"))
			marked, _ := index.Find(row.Slug)
			assert.False(t, marked.Active())
		}
		added := Row{Slug: "added-by-ringi", Description: "x", Fired: day("2026-06-01"), Adopted: day("2026-06-02")}
		index.Put(added)
		reread, _ := parse(t, index.content()).Find(added.Slug)
		assert.Equal(t, added.String(), reread.String())
	})
}
