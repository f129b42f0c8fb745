package toolcall

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

type cell struct{ id, source string }

// Source is the text that rules are matched against. For a notebook, that is the source of its cells without the JSON around them.
func Source(name string, content Text) Text {
	if !strings.EqualFold(path.Ext(name), ".ipynb") {
		return content
	}
	return once(func() (string, error) {
		notebook, err := content()
		if cells, ok := cellsOf(notebook); ok {
			return join(cells), err
		}
		return notebook, err
	})
}

func cellsOf(notebook string) ([]cell, bool) {
	list := gjson.Get(notebook, "cells")
	if !list.IsArray() || !json.Valid([]byte(notebook)) {
		return nil, false
	}
	var cells []cell
	for _, one := range list.Array() {
		var source strings.Builder
		for _, line := range one.Get("source").Array() {
			source.WriteString(line.Str)
		}
		cells = append(cells, cell{one.Get("id").Str, source.String()})
	}
	return cells, true
}

func join(cells []cell) string {
	var all strings.Builder
	for _, c := range cells {
		all.WriteString(strings.TrimSuffix(text.Normalize(c.source), "\n") + "\n")
	}
	return all.String()
}

func (f File) cellEdited(edit host.CellEdit) File {
	notebook := OnDisk(f.Path)
	f.Before = Source(".ipynb", notebook)
	return f.written(once(func() (string, error) {
		content, err := notebook()
		cells, _ := cellsOf(content)
		return join(editCells(cells, edit)), err
	}))
}

func editCells(cells []cell, edit host.CellEdit) []cell {
	at, written := findCell(cells, edit.ID), cell{source: edit.Source}
	switch {
	case edit.Delete && at < 0:
		return cells
	case edit.Delete:
		return slices.Delete(cells, at, at+1)
	case edit.Insert || at < 0:
		return slices.Insert(cells, at+1, written)
	}
	cells[at] = written
	return cells
}

// findCell is the index of the cell with that id, or of "cell-N"; -1 if there is none.
func findCell(cells []cell, id string) int {
	if at := slices.IndexFunc(cells, func(c cell) bool { return c.id == id }); at >= 0 && id != "" {
		return at
	}
	if at, err := strconv.Atoi(strings.TrimPrefix(id, "cell-")); err == nil && 0 <= at && at < len(cells) {
		return at
	}
	return -1
}
