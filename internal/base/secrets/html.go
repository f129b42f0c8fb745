package secrets

import "strings"

// withTablesAsRows turns each row of an HTML table into a line, with tabs between its cells. Every other byte keeps its offset.
func withTablesAsRows(lower string) string {
	if !strings.Contains(lower, "</tr>") {
		return lower
	}
	out := []byte(lower)
	inTable, inTag := false, false
	for i, c := range out {
		rest := lower[i:]
		if c == '<' {
			inTable = inTable || strings.HasPrefix(rest, "<table")
			inTag = inTable
		}
		switch {
		case !inTag && (!inTable || c > ' '):
		case c != '<':
			out[i], inTag = ' ', inTag && c != '>'
		case wordList("<table|</tr>|</table").starts(rest):
			out[i], inTable = '\n', !strings.HasPrefix(rest, "</table")
		case wordList("</td>|</th>").starts(rest):
			out[i] = '\t'
		default:
			out[i] = ' '
		}
	}
	return string(out)
}
