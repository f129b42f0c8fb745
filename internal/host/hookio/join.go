package hookio

import (
	"errors"
	"sync"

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

// AtOnce is [Join] for two handlers that share nothing and each wait for another process. It runs them side by side.
func AtOnce(first, second Handler) Handler {
	return func(call Invocation) (host.Reply, error) {
		later := sync.OnceValues(func() (host.Reply, error) {
			return recovering(func() (host.Reply, error) { return second(call) })
		})
		go later() //nolint:errcheck // the call below returns the same error
		return Join(first, func(Invocation) (host.Reply, error) { return later() })(call)
	}
}

// followedBy returns a handler that adds the notice and the context of second to the reply of first, which may be nil.
func followedBy(first, second Handler) Handler {
	if first == nil {
		return second
	}
	return func(call Invocation) (host.Reply, error) {
		reply, err := first(call)
		more, moreErr := second(call)
		reply.Notice, reply.Context = joinLines(reply.Notice, more.Notice), joinLines(reply.Context, more.Context)
		return reply, errors.Join(err, moreErr)
	}
}
