package cli

import (
	"context"
	"crypto/rand"

	"github.com/spf13/cobra"

	"gskim/internal/mcpserver"
)

func (a *app) mcpCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve search to an assistant over the Model Context Protocol",
		Long: "Serve the read-only tools search_threads, get_thread and list_labels, on stdin and stdout or over HTTP.\n" +
			"Over HTTP a client must bear the token in GSKIM_MCP_TOKEN; if that is unset, one is made and shown.",
		Example: "  gskim mcp\n  gskim mcp --http 127.0.0.1:8765",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.settings()
			if err != nil {
				return err
			}
			options := mcpserver.Options{Open: a.openForTool, Version: release()}
			if cmd.Flags().Changed("http") {
				return a.serveHTTP(cmd.Context(), options, address, s.MCPToken)
			}
			return mcpserver.ServeStdio(cmd.Context(), options, a.In, resultWriter{a.Out})
		},
	}
	cmd.Flags().StringVar(&address, "http", "", "listen on this loopback `address` in place of stdio")
	return cmd
}

// openForTool looks at the sign-ins anew for each call, so that the server can
// start before anybody has signed in.
func (a *app) openForTool(context.Context) (mcpserver.Mailbox, error) {
	service, _, err := a.mailbox(online)
	if err != nil {
		return nil, err
	}
	return service, nil
}

func (a *app) serveHTTP(ctx context.Context, options mcpserver.Options, address, token string) error {
	listener, err := mcpserver.Listen(address)
	if err != nil {
		return err
	}
	a.status.say("Serving MCP at " + mcpserver.URL(listener))
	if token == "" {
		token = rand.Text()
		a.status.say("Authorization: Bearer " + token + "\nSet GSKIM_MCP_TOKEN to keep one token from run to run")
	}
	return mcpserver.ServeHTTP(ctx, options, listener, token)
}
