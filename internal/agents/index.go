// Package agents keeps track of generated subagents: the rows of AGENTS.md, what
// ringi remembers of each agent, and whether Claude Code would load its file.
package agents

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
)

const header = "# AGENTS — 自動生成エージェント索引\n\n" +
	"このファイルは `agent-learning` が自動生成・追記する。起動時に毎回読み込まれ、\n" +
	"発火 / 採用 / 削除 / 却下を追跡する。各エージェント本文（`<slug>.md`）は委譲時のみ Read する。\n\n" +
	"<!-- 追記形式: - [<slug>](<slug>.md) — <description> [fired:YYYY-MM-DD / adopted:YYYY-MM-DD / deleted:- ] -->\n"

// Index is AGENTS.md. People and models edit it too, so a change to one row leaves every other byte as it is.
// It records history, and is never the source of an approval.
type Index struct {
	Rows    []Row // if an agent has several rows, only the last
	Problem error // names each row that could not be read, and is left out of Rows

	file    string
	lines   []string // with their line ends
	allRows []Row
}

// ReadIndex reads the index. A missing one has no rows.
func ReadIndex(file string) (*Index, error) {
	data, err := safefile.ReadIfExists(file)
	if err != nil {
		return &Index{}, err
	}
	return parseIndex(file, data)
}

// updateIndex reads, changes and writes the index as one step. The lock file is
// in ringi's home, so that no file is added to a folder taken over from belta.
func updateIndex(h home.Home, file string, change func(*Index)) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.Locked(h.Path("agents.lock"), func() error {
		old, err := safefile.ReadIfExists(file)
		if err != nil {
			return err
		}
		index, err := parseIndex(file, old)
		if err != nil {
			return err
		}
		change(index)
		if index.content() == text.FromUTF16(old) {
			return nil
		}
		return safefile.Write(file, text.EncodeLike(old, index.content()), safefile.Private)
	})
}

func (ix *Index) content() string { return strings.Join(ix.lines, "") }

func parseIndex(file string, data []byte) (*Index, error) {
	index := &Index{file: file}
	if _, err := text.Decode(file, data); err != nil {
		return index, err
	}
	index.lines = text.Lines(text.FromUTF16(data))
	index.scan()
	return index, nil
}

func withoutLineEnd(line string) string { return strings.TrimRight(line, "\r\n") }

// scan finds the rows, leaving out what a comment or a code block holds.
func (ix *Index) scan() {
	ix.Rows, ix.allRows, ix.Problem, ix.lines = nil, nil, nil, text.Lines(ix.content())
	for i := 0; i < len(ix.lines); i++ {
		i += hiddenLines(ix.lines[i:])
		more := wrappedLines(ix.lines[i:])
		line := unwrap(ix.lines[i : i+1+more])
		row, fields, ok := parseRow(line)
		if !ok {
			continue
		}
		if row.Line, row.wrapped = i+1, more; more > 0 {
			row.Description, i = text.OneLine(row.Description), i+more
		}
		ix.allRows = append(ix.allRows, row)
		if bad := slices.IndexFunc(fields, func(f field) bool { return f.unreadable }); bad >= 0 {
			ix.Problem = errors.Join(ix.Problem, &lang.FileError{
				File: ix.file, Line: row.Line,
				Problem: lang.Msg("cannot read the day in %q", line[fields[bad].start:fields[bad].end]),
				Hint:    lang.Msg("write it like 2026-06-09, or - for none"),
			})
			continue
		}
		ix.Rows = append(ix.Rows, row)
	}
	last := map[string]int{}
	for _, row := range ix.allRows {
		last[row.Slug] = row.Line
	}
	ix.Rows = slices.DeleteFunc(ix.Rows, func(row Row) bool { return last[row.Slug] != row.Line })
}

// hiddenLines counts the lines up to the end of a comment or code block that lines[0] opens.
// Unlike in CommonMark, one that is never closed hides nothing, or it would hide each row that ringi adds.
func hiddenLines(lines []string) int {
	opening := strings.TrimLeft(joined(lines[0]), blank+text.BOM)
	for _, pair := range [][2]string{{"<!--", "-->"}, {"```", "```"}, {"~~~", "~~~"}} {
		if rest, ok := strings.CutPrefix(opening, pair[0]); ok && !strings.Contains(rest, pair[1]) {
			return 1 + slices.IndexFunc(lines[1:], func(line string) bool { return strings.Contains(line, pair[1]) })
		}
	}
	return 0
}

// Find is the row of an agent.
func (ix *Index) Find(slug string) (Row, bool) {
	if i := slices.IndexFunc(ix.Rows, func(r Row) bool { return r.Slug == slug }); i >= 0 {
		return ix.Rows[i], true
	}
	return Row{}, false
}

// Lines returns an agent's rows as they are written, including those that cannot be read.
func (ix *Index) Lines(slug string) (lines []string) {
	for _, row := range ix.allRows {
		if row.Slug == slug {
			lines = append(lines, unwrap(ix.linesOf(row)))
		}
	}
	return lines
}

// Put writes a row in place of the agent's present one, or else after the last row.
func (ix *Index) Put(row Row) {
	defer ix.scan()
	for _, old := range slices.Backward(ix.allRows) {
		if old.Slug == row.Slug {
			ix.replace(old, row.String())
			return
		}
	}
	lineEnd := "\n"
	if len(ix.lines) == 0 {
		ix.lines = slices.Collect(strings.Lines(header))
	} else if strings.HasSuffix(ix.lines[0], "\r\n") {
		lineEnd = "\r\n"
	}
	at := len(ix.lines)
	if len(ix.allRows) > 0 {
		last := ix.allRows[len(ix.allRows)-1]
		at = last.Line + last.wrapped
	}
	// What is indented under a row belongs to it.
	for at < len(ix.lines) && strings.TrimSpace(ix.lines[at]) != "" && strings.TrimLeft(ix.lines[at], blank) != ix.lines[at] {
		at++
	}
	if before := ix.lines[at-1]; before == withoutLineEnd(before) {
		ix.lines[at-1] += lineEnd
	}
	ix.lines = slices.Insert(ix.lines, at, row.String()+lineEnd)
}

// MarkDeleted records that an active agent's file is gone. It returns false if the agent was not active.
func (ix *Index) MarkDeleted(slug string, today workday.Day) bool {
	row, _ := ix.Find(slug)
	if !row.Active() {
		return false
	}
	if today.Before(row.Adopted) {
		today = row.Adopted // a clock that is behind must not make the deletion look undone
	}
	line := joined(ix.linesOf(row)...)
	_, fields, _ := parseRow(unwrap(ix.linesOf(row)))
	mark := "deleted_at:" + today.String()
	if i := slices.IndexFunc(fields, func(f field) bool { return f.name == deleted }); i >= 0 {
		if between := fields[i].between; strings.ContainsAny(between, emphasis) { // keep the emphasis mark, whose partner is outside the field
			mark = "deleted_at" + between + today.String()
		}
		line = line[:fields[i].start] + mark + line[fields[i].end:]
	} else {
		end := fields[slices.IndexFunc(fields, func(f field) bool { return f.name == adopted })].end
		line = line[:end] + " / " + mark + line[end:]
	}
	ix.replace(row, strings.TrimPrefix(line, text.BOM))
	ix.scan()
	return true
}

// Drop removes an agent's rows.
func (ix *Index) Drop(slug string) {
	for _, row := range ix.allRows {
		if row.Slug == slug {
			mark := byteOrderMark(ix.lines[row.Line-1])
			clear(ix.linesOf(row))
			ix.lines[row.Line-1] = mark
		}
	}
	ix.scan()
}

func (ix *Index) linesOf(row Row) []string { return ix.lines[row.Line-1 : row.Line+row.wrapped] }

func (ix *Index) replace(row Row, content string) {
	old := strings.Join(ix.linesOf(row), "")
	clear(ix.linesOf(row))
	ix.lines[row.Line-1] = byteOrderMark(old) + content + old[len(withoutLineEnd(old)):]
}

func byteOrderMark(line string) string {
	return line[:len(line)-len(strings.TrimPrefix(line, text.BOM))]
}
