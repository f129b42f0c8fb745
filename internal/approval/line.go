package approval

import (
	"bytes"
	"encoding/json"
	"iter"

	"ringi/internal/base/text"
	"ringi/internal/item"
)

// A line is an entry as it is stored in the ledger's file. It ends with a checksum, without which one wrong letter
// could silently turn an approval into an unknown act.
type line struct {
	Entry
	Serial int  `json:"n"`              // counts from 1, so that a missing line is noticed
	More   bool `json:"more,omitempty"` // more lines of the same write follow; this one counts only if they are all there
}

func (l line) appendTo(out []byte) ([]byte, error) {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(l); err != nil {
		return nil, err
	}
	return AppendWithSum(out, object.Bytes()), nil
}

// A parsedLine is one line of a ledger's file, which may be damaged.
type parsedLine struct {
	line
	number  int
	content []byte // without the line's end
	end     int    // where the next line starts
	ended   bool   // the line ends with a line break
	intact  bool   // the checksum matches, so some version of ringi wrote these bytes
}

func (r parsedLine) valid() bool {
	_, badID := item.ParseID(string(r.Item))
	return r.intact && r.Format == Format && r.Serial > 0 && r.Digest.Valid() && badID == nil
}

// parseLines yields the lines that are not blank. It ignores a byte order mark and the style of line ends.
func parseLines(data []byte) iter.Seq[parsedLine] {
	return func(yield func(parsedLine) bool) {
		number, end := 0, 0
		for raw := range bytes.Lines(data) {
			number, end = number+1, end+len(raw)
			content := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(text.BOM)))
			if len(content) == 0 {
				continue
			}
			r := parsedLine{number: number, content: content, end: end, ended: raw[len(raw)-1] == '\n'}
			r.intact = json.Unmarshal(content, &r.line) == nil && SumMatches(content)
			if !yield(r) {
				return
			}
		}
	}
}

// normalize undoes what an editor may have added: a byte order mark, CRLF line ends and blank lines.
func normalize(data []byte) []byte {
	out := make([]byte, 0, len(data)+1)
	for raw := range bytes.Lines(data) {
		if content := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(text.BOM))); len(content) > 0 {
			out = append(append(out, content...), '\n')
		}
	}
	return out
}
