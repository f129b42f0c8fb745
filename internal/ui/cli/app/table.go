package app

import (
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"ringi/internal/base/text"
)

// Table prints rows in columns. Put the widest last.
func (a *App) Table(rows [][]string) error {
	_, err := io.WriteString(a.Out, aligned(rows))
	return err
}

// aligned pads cells by their width on screen. text/tabwriter counts runes, which misaligns Japanese.
func aligned(rows [][]string) string {
	const gap = 2
	widest := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widest[i] = max(widest[i], columns(text.VisibleLine(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			cell = text.VisibleLine(cell)
			out.WriteString(cell)
			if i < len(row)-1 {
				out.WriteString(strings.Repeat(" ", widest[i]-columns(cell)+gap))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func columns(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
