// Package mcpserver serves a mailbox's search over the Model Context Protocol,
// on standard streams or on loopback HTTP. It cannot change mail.
package mcpserver

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/search/mail"
)

// maxRequestBytes bounds one request on either transport.
const maxRequestBytes = 1 << 20

// Mailbox is all that the server can do with mail. It must be safe for
// concurrent use.
type Mailbox interface {
	Search(context.Context, mail.Request) (mail.Page, error)
	// Thread gives a thread without bodies, and Read with them.
	Thread(context.Context, mail.ThreadID) (mail.Thread, error)
	Read(context.Context, mail.ThreadID) (mail.Thread, error)
	Labels(context.Context) ([]mail.Label, error)
}

// Options configure a server.
type Options struct {
	// Open is called, concurrently, for every tool call, so that a sign-in made
	// after the server started takes effect. Its errors become tool errors.
	Open func(context.Context) (Mailbox, error)
	// Version is reported to clients.
	Version string
	// Zone is the zone of dates in results. Nil is the local one.
	Zone *time.Location
}

// ServeStdio serves one client until it closes in or ctx ends, neither of which
// is an error. It writes nothing but protocol to out.
func ServeStdio(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	transport := &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}, MaxLineLength: maxRequestBytes}
	if err := newServer(ctx, options).Run(ctx, transport); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the MCP session broke off: %w. The client must send one JSON-RPC message a line, of 1 MiB at most", err)
	}
	return nil
}

// unclosed keeps the SDK from closing a stream that belongs to the caller.
type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// newServer makes a server whose tool calls are cancelled when life ends.
func newServer(life context.Context, options Options) *mcp.Server {
	if options.Zone == nil {
		options.Zone = time.Local
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "gskim", Title: "Gmail search", Version: options.Version}, &mcp.ServerOptions{
		Instructions: instructions,
		// The tools never change, and the default would also announce logging.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	server.AddTool(searchThreadsTool(), handler(life, options, searchThreads))
	server.AddTool(getThreadTool(), handler(life, options, getThread))
	server.AddTool(listLabelsTool(), handler(life, options, listLabels))
	return server
}
