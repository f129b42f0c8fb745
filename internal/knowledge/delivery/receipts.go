package delivery

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

// An Outcome is what became of something that applied to a context.
type Outcome string

// The outcomes.
const (
	Sent     Outcome = "sent"     // the whole text
	Cut      Outcome = "cut"      // the start of a text that no reply could hold
	Titled   Outcome = "title"    // the title alone
	Named    Outcome = "named"    // the id alone, for want of room
	Recalled Outcome = "recalled" // word that it no longer holds
	Withheld Outcome = "withheld"

	// These are about the context itself.
	began   Outcome = "began"
	visited Outcome = "visited"
	checked Outcome = "checked"
)

// A cause is why something was due.
type cause string

const (
	everywhere cause = "everywhere"
	mentioned  cause = "mentioned"
	touched    cause = "touched"
	matched    cause = "matched"
	resembled  cause = "resembled"
	revised    cause = "revised"
	lapsed     cause = "lapsed"
	overLimit  cause = "over-limit"
)

// A receipt is one line of a context's file. It holds no text of an item or of a prompt.
type receipt struct {
	outcome Outcome
	card
	cause  cause
	detail string // a path, a score or a stamp
	at     int64
}

// receiptsFormat starts each line, and a line that starts otherwise is passed over.
const receiptsFormat = "1"

func (r receipt) appendTo(line []byte) []byte {
	owner := "project"
	if r.Personal {
		owner = "personal"
	}
	detail := strings.ReplaceAll(r.detail, "\n", " ")
	for _, field := range [...]string{receiptsFormat, string(r.outcome), owner, r.ID, string(r.kind), r.version, string(r.cause), strconv.FormatInt(r.at, 10)} {
		line = append(append(line, field...), '\t')
	}
	return append(append(line, detail...), '\n')
}

func parseReceipt(line string) (receipt, bool) {
	line, whole := strings.CutSuffix(line, "\n")
	var fields [8]string
	for i := range fields {
		if !whole {
			return receipt{}, false
		}
		fields[i], line, whole = strings.Cut(line, "\t")
	}
	at, err := strconv.ParseInt(fields[7], 10, 64)
	return receipt{
		outcome: Outcome(fields[1]), cause: cause(fields[6]), detail: line, at: at,
		card: card{Name: Name{fields[3], fields[2] == "personal"}, kind: item.Kind(fields[4]), version: fields[5]},
	}, whole && err == nil && fields[0] == receiptsFormat
}

// receipts is what one context has been told: the main conversation since its last compaction, or one subagent.
type receipts struct {
	start  receipt // zero for a context that has been told nothing
	stamp  string  // of the library, when it was last compared with the context
	places []string
	last   []receipt // the latest on each item, in the order of their first mention
	index  map[Name]int
	torn   bool
}

func parseReceipts(data string) receipts {
	lines := strings.Count(data, "\n")
	all := receipts{last: make([]receipt, 0, lines), index: make(map[Name]int, lines), torn: data != "" && data[len(data)-1] != '\n'}
	for line := range strings.Lines(data) {
		switch r, ok := parseReceipt(line); {
		case !ok:
		case r.outcome == began:
			all.start = r
		case r.outcome == checked:
			all.stamp = r.detail
		case r.outcome == visited:
			all.places = append(all.places, r.detail)
		default:
			if at, known := all.index[r.Name]; known {
				all.last[at] = r
			} else {
				all.index[r.Name], all.last = len(all.last), append(all.last, r)
			}
		}
	}
	return all
}

func (r receipts) of(name Name) receipt {
	if at, known := r.index[name]; known {
		return r.last[at]
	}
	return receipt{}
}

// has reports whether the context holds this very version.
func (r receipts) has(c card) bool {
	last := r.of(c.Name)
	return last.outcome.delivers() && last.version == c.version
}

func (r receipts) hasVisited(path string) bool { return slices.Contains(r.places, path) }

func (o Outcome) delivers() bool { return o == Sent || o == Cut }

// record adds receipts to a context's file, or starts the file afresh if the context has had none.
func (r receipts) record(path string, added []receipt, now time.Time) error {
	if len(added) == 0 {
		return nil
	}
	var lines []byte
	if r.torn {
		lines = append(lines, '\n')
	}
	for _, one := range added {
		one.at = now.Unix()
		lines = one.appendTo(lines)
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if r.start.outcome == "" {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, safefile.Private)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}
