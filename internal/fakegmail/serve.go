package fakegmail

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

// ServeHTTP answers a request. Offline, or to lose a reply, it cuts the connection.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	response, err := s.respond(r.Context(), route(r, string(body)))
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), response.header)
	w.WriteHeader(response.status)
	_, _ = w.Write(response.body) // The client has gone, and nobody is left to tell.
}

// Client reaches the server without a socket, whatever host a URL names. It
// sends Token with requests that have no Authorization header of their own.
func (s *Server) Client() *http.Client { return &http.Client{Transport: transport{s}} }

type transport struct{ server *Server }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	var body []byte
	if r.Body != nil {
		var err error
		body, err = io.ReadAll(r.Body)
		if err := errors.Join(err, r.Body.Close()); err != nil {
			return nil, err
		}
	}
	call := route(r, string(body))
	if call.header.Get("Authorization") == "" {
		call.header = http.Header{"Authorization": {"Bearer " + Token}}
	}
	// A hook may block, and cancellation must not wait for it.
	var response response
	done := make(chan error, 1)
	go func() {
		var err error
		response, err = t.server.respond(r.Context(), call)
		done <- err
	}()
	select {
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}
	return &http.Response{
		Status:     strconv.Itoa(response.status) + " " + http.StatusText(response.status),
		StatusCode: response.status,
		Proto:      "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header:        response.header,
		Body:          io.NopCloser(bytes.NewReader(response.body)),
		ContentLength: int64(len(response.body)),
		Request:       r,
	}, nil
}

// respond takes a call through the network, the limits, faults and hooks. An
// error means that the client hears nothing.
func (s *Server) respond(ctx context.Context, call Call) (response, error) {
	if err := ctx.Err(); err != nil {
		return response{}, err
	}
	ticket := s.admit(call)
	if ticket.offline {
		return response{}, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	}
	if ticket.inFlight {
		defer s.land()
	}
	if ticket.fault.Stall {
		<-ctx.Done()
	}
	if err := sleep(ctx, ticket.latency/2); err != nil {
		return response{}, err
	}
	answer := ticket.refusal
	if answer.status == 0 {
		s.runHooks(before, call)
		answer = s.handle(call)
		s.runHooks(after, call)
	}
	rendered := answer.render(call.Query.Get("fields"), ticket.time)
	if err := sleep(ctx, ticket.latency/2); err != nil {
		return response{}, err
	}
	if ticket.fault.LoseReply {
		return response{}, io.ErrUnexpectedEOF
	}
	return rendered, nil
}

func (s *Server) handle(call Call) reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	return call.handle(s, call)
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
