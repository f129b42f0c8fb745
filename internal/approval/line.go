package approval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"iter"

	"ringi/internal/base/text"
	"ringi/internal/item"
)

// A line is an entry as the ledger's file holds it. Its last key, sum, is the CRC-32 of all the
// bytes before that key: one wrong letter could otherwise turn an approval into an act that counts for nothing.
type line struct {
	Entry
	Serial int  `json:"n"`              // from 1, so that a line which has gone is missed
	More   bool `json:"more,omitempty"` // the same write has further lines, and holds only with them
}

const sumLength = len(`,"sum":"00000000"}`)

func sumOf(body []byte) []byte { return fmt.Appendf(nil, `,"sum":"%08x"}`, crc32.ChecksumIEEE(body)) }

func (l line) appendTo(out []byte) ([]byte, error) {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(l); err != nil {
		return nil, err
	}
	body := bytes.TrimSuffix(object.Bytes(), []byte("}\n"))
	return fmt.Appendf(out, "%s%s\n", body, sumOf(body)), nil
}

// A reading is what stands on one line of a file, be it sound or not.
type reading struct {
	line
	number  int
	content []byte // without the line's end
	end     int    // where the next line starts
	ended   bool   // by a line break
	intact  bool   // it is as some version of ringi wrote it
}

func (r reading) sound() bool {
	_, badID := item.ParseID(string(r.Item))
	return r.intact && r.Format == Format && r.Serial > 0 && r.Digest.Valid() && badID == nil
}

// readings goes through the lines that are not blank. What an editor does to line ends changes nothing.
func readings(data []byte) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		number, end := 0, 0
		for raw := range bytes.Lines(data) {
			number, end = number+1, end+len(raw)
			content := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(text.BOM)))
			if len(content) == 0 {
				continue
			}
			r := reading{number: number, content: content, end: end, ended: raw[len(raw)-1] == '\n'}
			body := content[:max(0, len(content)-sumLength)]
			r.intact = json.Unmarshal(content, &r.line) == nil && bytes.Equal(content[len(body):], sumOf(body))
			if !yield(r) {
				return
			}
		}
	}
}

// tidy is lines as ringi writes them, whatever an editor has done to their ends.
func tidy(data []byte) []byte {
	out := make([]byte, 0, len(data)+1)
	for raw := range bytes.Lines(data) {
		if content := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte(text.BOM))); len(content) > 0 {
			out = append(append(out, content...), '\n')
		}
	}
	return out
}
