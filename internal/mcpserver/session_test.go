package mcpserver_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"gskim/internal/fakegmail"
	"gskim/internal/mcpserver"
	"gskim/search"
)

const secret = "secret"

type arguments = map[string]any

// newMailbox gives a fake Gmail, and options that serve it through a real service.
func newMailbox(t testing.TB) (*fakegmail.Server, mcpserver.Options) {
	t.Helper()
	gmail, dirs := fakegmail.New(fakegmail.Settings{}), search.Dirs{Cache: t.TempDir(), State: t.TempDir()}
	service, err := search.New(search.Options{HTTP: gmail.Client(), Locate: func(string) (search.Dirs, error) { return dirs, nil }})
	must(t, err)
	t.Cleanup(func() { must(t, service.Close()) })
	open := func(context.Context) (mcpserver.Mailbox, error) { return service, nil }
	return gmail, mcpserver.Options{Open: open, Version: "v1.2.3", Zone: time.UTC}
}

// serve runs a server until the test ends, which must stop it without an error.
func serve(t testing.TB, run func(context.Context) error) {
	ended := make(chan error)
	go func() { ended <- run(t.Context()) }()
	t.Cleanup(func() { must(t, <-ended) })
}

func serveHTTP(t testing.TB, options mcpserver.Options) (url string) {
	t.Helper()
	listener, err := mcpserver.Listen("127.0.0.1:0")
	must(t, err)
	serve(t, func(ctx context.Context) error { return mcpserver.ServeHTTP(ctx, options, listener, secret) })
	return mcpserver.URL(listener)
}

func overHTTP(t testing.TB, options mcpserver.Options) session {
	bearer := &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: secret})}
	return connect(t, &mcp.StreamableClientTransport{Endpoint: serveHTTP(t, options), HTTPClient: &http.Client{Transport: bearer}})
}

func overStdio(t testing.TB, options mcpserver.Options) session {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	serve(t, func(ctx context.Context) error { return mcpserver.ServeStdio(ctx, options, serverIn, serverOut) })
	return connect(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut})
}

// onBothTransports runs a test twice, each time on an empty mailbox.
func onBothTransports(t *testing.T, test func(*testing.T, *fakegmail.Server, session)) {
	for name, dial := range map[string]func(testing.TB, mcpserver.Options) session{"stdio": overStdio, "http": overHTTP} {
		t.Run(name, func(t *testing.T) {
			gmail, options := newMailbox(t)
			test(t, gmail, dial(t, options))
		})
	}
}

// session is the SDK's client, with the tools that it was offered.
type session struct {
	*mcp.ClientSession
	t     testing.TB
	tools map[string]*mcp.Tool
}

func connect(t testing.TB, transport mcp.Transport) session {
	t.Helper()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() }) // The server may have gone first.
	s := session{ClientSession: client, t: t, tools: make(map[string]*mcp.Tool)}
	for tool, err := range client.Tools(t.Context(), nil) {
		must(t, err)
		s.tools[tool.Name] = tool
	}
	return s
}

func (s session) call(tool string, args any) (result *mcp.CallToolResult, text string) {
	s.t.Helper()
	result, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	must(s.t, err)
	return result, result.Content[0].(*mcp.TextContent).Text
}

// result calls a tool, and checks that both forms of its result agree with each
// other and with its output schema.
func result[Out any](s session, tool string, args any) Out {
	s.t.Helper()
	got, text := s.call(tool, args)
	if got.IsError {
		s.t.Fatalf("%s %v: %s", tool, args, text)
	}
	declared, err := recode[*jsonschema.Schema](s.t, s.tools[tool].OutputSchema).Resolve(nil)
	must(s.t, err)
	must(s.t, declared.Validate(got.StructuredContent))
	equal(s.t, "text content", recode[any](s.t, json.RawMessage(text)), got.StructuredContent)
	return recode[Out](s.t, got.StructuredContent)
}

func (s session) fails(tool string, args any, phrases ...string) {
	s.t.Helper()
	got, text := s.call(tool, args)
	for _, phrase := range phrases {
		if !got.IsError || !strings.Contains(text, phrase) {
			s.t.Errorf("%s %v: want a tool error with %q, got %s", tool, args, phrase, text)
		}
	}
}

func recode[T any](t testing.TB, value any) (converted T) {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	must(t, json.Unmarshal(data, &converted))
	return converted
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
