package hookio

import (
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
)

// MaxEvent is the most bytes of an event that a hook reads.
const MaxEvent = 64 << 20

// readEvent returns what it could read even with an error, since the start of an event names it and its session.
//
// It reads into a small buffer, then a large one. Memory costs only where it is
// touched, so one long step is cheaper than the many copies of a buffer that doubles.
func readEvent(stdin io.Reader) (gjson.Result, error) {
	const small, large = 8 << 10, 2 << 20
	var data []byte
	for _, size := range [...]int{small, large, MaxEvent} {
		if size == large {
			debug.SetGCPercent(300) // collecting would free nothing: the event and its decoded copy are both in use
		}
		buffer := make([]byte, size)
		start := copy(buffer, data)
		n, err := io.ReadFull(stdin, buffer[start:])
		data = buffer[:start+n]
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return parse(unsafe.String(unsafe.SliceData(data), len(data))) // nothing else holds data
		}
		if err != nil {
			return gjson.Result{}, err
		}
	}
	_, _ = io.Copy(io.Discard, stdin) // so that the client's write does not fail
	return gjson.Parse(string(data[:small])), lang.Errorf("the call is larger than the limit of %d MB", MaxEvent>>20).
		WithHint("send it in smaller parts")
}

// parse checks the whole text, because gjson accepts a truncated event, and the guard would then pass the call.
func parse(data string) (gjson.Result, error) {
	event := gjson.Parse(data)
	if !event.IsObject() || !valid(data) {
		return event, lang.Errorf("the hook's input is not a whole JSON object, or nests deeper than the limit of 10,000 levels")
	}
	return event, nil
}

// valid uses gjson, which is faster, unless its recursion could overflow the stack: no hook recovers from that.
func valid(data string) bool {
	const safeDepth = 100_000
	if len(data) > safeDepth && strings.Count(data, "[")+strings.Count(data, "{") > safeDepth {
		return json.Valid([]byte(data))
	}
	return gjson.Valid(data)
}
