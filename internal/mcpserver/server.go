// Package mcpserver serves a mailbox's search over the Model Context Protocol,
// on standard streams or on loopback HTTP. It cannot change mail.
package mcpserver

import (
	"context"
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
