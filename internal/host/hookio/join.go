package hookio

import (
	"errors"

	"ringi/internal/host"
)

// Join returns a handler that runs each of the handlers in turn, and joins their contexts, notices and blocks.
// One that fails does not silence the others. It is for events that take no decision on a tool call.
func Join(handlers ...Handler) Handler {
	return func(call Invocation) (joined host.Reply, failures error) {
		for _, handler := range handlers {
			reply, err := recovering(func() (host.Reply, error) { return handler(call) })
			joined.Context = joinLines(joined.Context, reply.Context)
			joined.Notice = joinLines(joined.Notice, reply.Notice)
			joined.Block = joinLines(joined.Block, reply.Block)
			failures = errors.Join(failures, err)
		}
		return joined, failures
	}
}
