package mcpserver_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/internal/mcpserver"
	"gskim/search/mail"
)

const (
	bareCall  = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search_threads","arguments":{}}}`
	handshake = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
)

func TestABareCallNeedsTheTokenAndALocalCaller(t *testing.T) {
	gmail, options := newMailbox(t)
	gmail.Deliver(fakegmail.Mail{Subject: "Private"})
	url := serveHTTP(t, options)
	for name, c := range map[string]struct {
		header, value string
		padding       int
		status        int
	}{
		"accepted":       {"Authorization", "bearer " + secret, 0, http.StatusOK},
		"no token":       {"Authorization", "", 0, http.StatusUnauthorized},
		"wrong token":    {"Authorization", "Bearer " + secret + "s", 0, http.StatusUnauthorized},
		"wrong scheme":   {"Authorization", "Basic " + secret, 0, http.StatusUnauthorized},
		"foreign origin": {"Origin", "http://other.example", 0, http.StatusForbidden},
		"foreign host":   {"Host", "other.example", 0, http.StatusForbidden},
		"too large":      {"Origin", "", 1 << 20, http.StatusRequestEntityTooLarge},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(strings.Repeat(" ", c.padding)+bareCall))
		must(t, err)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		request.Header.Set("Authorization", "Bearer "+secret)
		request.Header.Set(c.header, c.value)
		request.Host = request.Header.Get("Host")
		response, err := fakegmail.Browser().Do(request)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, errors.Join(err, response.Body.Close()))

		equal(t, name, response.StatusCode, c.status)
		equal(t, name+": shows mail", strings.Contains(string(body), "Private"), c.status == http.StatusOK)
		equal(t, name+": is JSON", response.Header.Get("Content-Type") == "application/json", c.status == http.StatusOK)
	}
}

func TestItListensOnlyOnLoopback(t *testing.T) {
	for _, address := range []string{"", "8765", "0.0.0.0:0", "[::]:0", "192.0.2.1:0", "host.example:0", "127.0.0.1", "127.0.0.1:99999"} {
		if _, err := mcpserver.Listen(address); !errors.Is(err, mail.ErrInvalid) {
			t.Errorf("%q: got %v", address, err)
		}
	}
	for _, address := range []string{":0", "localhost:0"} {
		listener, err := mcpserver.Listen(address)
		must(t, err)
		if url := mcpserver.URL(listener); !strings.HasPrefix(url, "http://127.0.0.1:") {
			t.Errorf("%q gave %s", address, url)
		}
		if err := mcpserver.ServeHTTP(t.Context(), mcpserver.Options{}, listener, " "); !errors.Is(err, mail.ErrInvalid) {
			t.Errorf("serving with a blank token: %v", err)
		}
	}
}

func TestStdioAnswersTheCallsBeforeTheEndOfInput(t *testing.T) {
	const cancelled = `{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"list_labels"}}
{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":3}}`
	for ending, fails := range map[string]bool{"": false, "\n" + cancelled: false, "\nnot JSON\n": true} {
		gmail, options := newMailbox(t)
		gmail.Deliver(fakegmail.Mail{Subject: "Budget"})
		var out strings.Builder
		err := mcpserver.ServeStdio(t.Context(), options, strings.NewReader(handshake+bareCall+ending), &out)
		if (err != nil) != fails || !strings.Contains(out.String(), "Budget") {
			t.Errorf("ending in %q: %v\n%s", ending, err, &out)
		}
	}
}

func TestASignalEndsStdioWhileACallIsStuck(t *testing.T) {
	for _, inputEnded := range []bool{false, true} {
		gmail, options := newMailbox(t)
		stuck, release := gmail.Hold(fakegmail.MessagesList)
		t.Cleanup(release)
		ctx, signal := context.WithCancel(t.Context())
		in, client := io.Pipe()
		t.Cleanup(func() { must(t, client.Close()) })
		ended := make(chan error)
		go func() { ended <- mcpserver.ServeStdio(ctx, options, in, io.Discard) }()
		fmt.Fprintln(client, handshake+bareCall)
		<-stuck
		if inputEnded {
			must(t, client.Close())
		}
		signal()
		must(t, <-ended)
	}
}
