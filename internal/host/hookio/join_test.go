package hookio_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

func TestJoinKeepsEveryReplyThoughOneHandlerPanics(t *testing.T) {
	says := func(reply host.Reply) hookio.Handler {
		return func(hookio.Invocation) (host.Reply, error) { return reply, nil }
	}
	reply, err := hookio.Join(
		says(host.Reply{Block: "one", Notice: "seen"}),
		func(hookio.Invocation) (host.Reply, error) { panic("broken") },
		says(host.Reply{Block: "two", Context: "told"}),
	)(hookio.Invocation{})
	assert.Equal(t, host.Reply{Block: "one\ntwo", Notice: "seen", Context: "told"}, reply)
	assert.ErrorContains(t, err, "broken")
}

func TestAtOnceRunsBothHandlersTogetherAndKeepsTheirOrder(t *testing.T) {
	started := make(chan struct{})
	reply, err := hookio.AtOnce(
		func(hookio.Invocation) (host.Reply, error) {
			<-started
			return host.Reply{Block: "one"}, nil
		},
		func(hookio.Invocation) (host.Reply, error) {
			close(started)
			return host.Reply{Block: "two"}, assert.AnError
		},
	)(hookio.Invocation{})
	assert.Equal(t, host.Reply{Block: "one\ntwo"}, reply)
	assert.ErrorIs(t, err, assert.AnError)
}
