//go:build unix

package cli_test

import (
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/internal/fakegmail"
)

func TestMCPFollowsSignInsWithoutARestart(t *testing.T) {
	w := signedOut(t)
	w.deliver("Budget")
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: w.Command("mcp")}, nil)
	w.must(err)
	search := func(fails bool, says string) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "search_threads"})
		w.must(err)
		if text := result.Content[0].(*mcp.TextContent).Text; result.IsError != fails || !strings.Contains(text, says) {
			t.Fatalf("got %q, want %q", text, says)
		}
	}
	search(true, "gskim login")
	w.login()
	search(false, "Budget")
	w.Gmail.RevokeGrants()
	search(true, "expired")
	w.login()
	search(false, "Budget")
	w.expect(0, "logout")
	search(true, "gskim login")
	w.must(session.Close())
}

func TestMCPOverHTTPShowsItsURLAndAMadeUpToken(t *testing.T) {
	w := newWorld(t)
	w.deliver("Budget")
	server := w.spawn("mcp", "--http", "127.0.0.1:0")
	url, bearer := server.await(`http://\S+`), server.await(`Bearer \S+`)

	const call = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "search_threads", "arguments": {}}}`
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(call))
	w.must(err)
	request.Header = http.Header{"Authorization": {bearer}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	response, err := fakegmail.Browser().Do(request)
	w.must(err)
	body, _ := io.ReadAll(response.Body)
	w.must(response.Body.Close())
	if !strings.Contains(string(body), "Budget") {
		t.Errorf("got %s: %s", response.Status, body)
	}
	w.must(server.cmd.Process.Signal(syscall.SIGTERM))
	server.expect(0)
}
