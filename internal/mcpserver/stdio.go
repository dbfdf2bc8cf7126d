package mcpserver

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio serves one client until ctx ends, or until in ends and every call
// is answered. Neither is an error. It writes nothing but protocol to out.
func ServeStdio(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	streams := &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}, MaxLineLength: maxRequestBytes}
	if err := newServer(ctx, options).Run(ctx, answering{streams}); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the MCP session broke off: %w. The client must send one JSON-RPC message a line, of 1 MiB at most", err)
	}
	return nil
}

// unclosed keeps the SDK from closing a stream that belongs to the caller.
type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// answering holds the end of input back until the calls before it are answered.
// The SDK would cancel them, and a script that pipes requests in would get nothing.
type answering struct{ mcp.Transport }

func (t answering) Connect(ctx context.Context) (mcp.Connection, error) {
	inner, err := t.Transport.Connect(ctx)
	c := &answeringConn{Connection: inner, open: make(map[jsonrpc.ID]bool)}
	c.changed.L = &c.mu
	return c, err
}

type answeringConn struct {
	mcp.Connection

	mu      sync.Mutex
	changed sync.Cond
	open    map[jsonrpc.ID]bool
	closed  bool
}

func (c *answeringConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	// A subscription is a call that lasts as long as the session.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.open[request.ID] = true
	}
	for err != nil && len(c.open) > 0 && !c.closed {
		c.changed.Wait()
	}
	return message, err
}

func (c *answeringConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.update(func() { delete(c.open, response.ID) })
	}
	return err
}

func (c *answeringConn) Close() error {
	c.update(func() { c.closed = true })
	return c.Connection.Close()
}

func (c *answeringConn) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.changed.Broadcast()
}
