package mcpserver

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/search/mail"
)

const (
	endpointPath = "/mcp"
	readTimeout  = 30 * time.Second
)

// Listen opens a loopback address such as 127.0.0.1:8765, localhost:8765 or
// :8765. Port 0 picks a free one. Any other address is mail.ErrInvalid.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	local, parseErr := netip.ParseAddrPort(net.JoinHostPort(host, port))
	if err != nil || parseErr != nil || !local.Addr().IsLoopback() {
		return nil, mail.ErrInvalid.Errorf("%q is not a loopback address and port; use one such as 127.0.0.1:8765", address)
	}
	listener, err := net.Listen("tcp", local.String())
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or 0 for a free one", err)
	}
	return listener, nil
}

// URL is where clients reach a server on the listener.
func URL(listener net.Listener) string { return "http://" + listener.Addr().String() + endpointPath }

// ServeHTTP serves stateless JSON to clients that bear the token, until ctx
// ends, which is no error. It closes the listener.
func ServeHTTP(ctx context.Context, options Options, listener net.Listener, token string) error {
	if token = strings.TrimSpace(token); token == "" {
		return errors.Join(mail.ErrInvalid.Errorf("the bearer token is blank; set GSKIM_MCP_TOKEN to a secret, or unset it"), listener.Close())
	}
	tools := newServer(ctx, options)
	protocol := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		JSONResponse:                 true,
		MaxRequestBodyBytes:          maxRequestBytes,
		PropagateRequestCancellation: true,
	})
	routes := http.NewServeMux()
	routes.Handle(endpointPath, protocol)
	server := &http.Server{
		Handler:     http.NewCrossOriginProtection().Handler(requireToken(token, routes)),
		ReadTimeout: readTimeout,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve reports how it ended.
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			w.Header().Set("WWW-Authenticate", `Bearer realm="gskim"`)
			http.Error(w, "Send the header 'Authorization: Bearer TOKEN', with GSKIM_MCP_TOKEN or the token shown at start.", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
