package hookio

import (
	"errors"
	"io"
	"runtime/debug"
	"unsafe"

	"ringi/internal/base/lang"
)

// MaxEvent is the most bytes of an event that a hook reads.
const MaxEvent = 64 << 20

// readEvent reads into a small buffer, then a large one. Memory costs only where it is
// touched, so one long step is cheaper than the many copies of a buffer that doubles.
func readEvent(stdin io.Reader) (Event, error) {
	const small, large = 8 << 10, 2 << 20
	var data []byte
	for _, size := range [...]int{small, large, MaxEvent} {
		if size == large {
			debug.SetGCPercent(300) // a collection would find the event, and its decoded copy, still in use
		}
		buffer := make([]byte, size)
		start := copy(buffer, data)
		n, err := io.ReadFull(stdin, buffer[start:])
		data = buffer[:start+n]
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return ParseEvent(unsafe.String(unsafe.SliceData(data), len(data))) // nothing else holds data
		}
		if err != nil {
			return Event{}, err
		}
	}
	_, _ = io.Copy(io.Discard, stdin)            // so that the host's write does not fail
	event, _ := ParseEvent(string(data[:small])) // its start names the event and the session
	return event, lang.Errorf("the call is larger than the limit of %d MB", MaxEvent>>20).
		WithHint("send it in smaller parts")
}
