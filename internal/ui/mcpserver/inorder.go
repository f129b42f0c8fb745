package mcpserver

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// inOrder answers each request before it reads the next. By default the SDK runs calls concurrently, so a read
// could miss an earlier write, and it drops unfinished calls when the input ends.
type inOrder struct{ mcp.Transport }

func (t inOrder) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &orderedConn{Connection: conn, closed: make(chan struct{})}, err
}

type orderedConn struct {
	mcp.Connection
	closed    chan struct{}
	closeOnce sync.Once

	mu       sync.Mutex
	awaited  jsonrpc.ID
	answered chan struct{} // closed once the awaited request is answered; only Read sets it
}

func (c *orderedConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	if c.answered != nil {
		select {
		case <-c.answered:
		case <-c.closed:
			return nil, io.EOF
		}
	}
	message, err := c.Connection.Read(ctx)
	// A subscription is answered only when it ends.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.awaited, c.answered = request.ID, make(chan struct{})
	}
	return message, err
}

func (c *orderedConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	c.mu.Lock()
	defer c.mu.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok && c.awaited.IsValid() && response.ID == c.awaited {
		c.awaited = jsonrpc.ID{}
		close(c.answered)
	}
	return err
}

func (c *orderedConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return c.Connection.Close()
}
