package unsubscribe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"gskim/search/mail"
)

// publicIP is only ever a name here: every connection goes to the test's server.
const publicIP = "93.184.215.14"

// world is a made-up internet of one loopback server.
type world struct {
	Client

	mu       sync.Mutex
	dialed   []string
	requests []*http.Request
}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{}
	server := httptest.NewUnstartedServer(w)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	w.TLS = server.Client().Transport.(*http.Transport).TLSClientConfig
	w.Resolve = func(_ context.Context, host string) ([]netip.Addr, error) {
		public, private := netip.MustParseAddr(publicIP), netip.MustParseAddr("10.0.0.1")
		switch host {
		case "private.example.com":
			return []netip.Addr{private}, nil
		case "mixed.example.com":
			return []netip.Addr{public, private}, nil
		case "missing.example.com":
			return nil, errors.New("no such host \x1b[2J")
		}
		return []netip.Addr{public}, nil
	}
	w.Dial = func(ctx context.Context, address netip.AddrPort) (net.Conn, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.dialed = append(w.dialed, address.String())
		return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
	}
	return w
}

// ServeHTTP answers with the status and Location that the URL asks for.
func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	status := http.StatusOK
	_, _ = fmt.Sscan(r.FormValue("status"), &status)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests = append(w.requests, r)
	out.Header().Set("Set-Cookie", "seen=1")
	out.Header().Set("Location", strings.Replace(r.FormValue("to"), "self", r.URL.String(), 1))
	out.WriteHeader(status)
}

func (w *world) seen() (dialed []string, requests []*http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.dialed, w.requests
}

func TestPostCarriesNothingButTheRequest(t *testing.T) {
	w := newWorld(t)
	if err := w.Post(t.Context(), "https://example.com/u?status=307&to=https://example.com:8443/v"); err != nil {
		t.Fatal(err)
	}
	dialed, requests := w.seen()
	if want := []string{publicIP + ":443", publicIP + ":8443"}; !slices.Equal(dialed, want) || len(requests) != 2 {
		t.Fatalf("dialed %v for %d requests, want %v", dialed, len(requests), want)
	}
	for _, r := range requests {
		if r.Method != http.MethodPost || r.PostForm.Encode() != "List-Unsubscribe=One-Click" {
			t.Errorf("%s got %s %v", r.URL, r.Method, r.PostForm)
		}
		if extra := r.Header.Get("Cookie") + r.Header.Get("Authorization") + r.Referer(); extra != "" {
			t.Errorf("%s also got %q", r.URL, extra)
		}
	}
}

func TestUnsafeAddressesAreNeverDialed(t *testing.T) {
	for _, address := range []string{
		"http://example.com/", "ftp://example.com/", "https://user:secret@example.com/", "https:///x",
		"https://10.0.0.1/", "https://[fd00::1]/", "https://private.example.com/", "https://mixed.example.com/",
	} {
		w := newWorld(t)
		direct := w.Post(t.Context(), address)
		redirected := w.Post(t.Context(), "https://example.com/?status=308&to="+address)
		if dialed, _ := w.seen(); !errors.Is(direct, mail.ErrInvalid) || !errors.Is(redirected, mail.ErrInvalid) || len(dialed) != 1 {
			t.Errorf("%s: got %v, and by redirect %v; dialed %v, want only the redirecting host", address, direct, redirected, dialed)
		}
	}
}

func TestOnlyAConfirmationIsSuccess(t *testing.T) {
	for _, test := range []struct {
		query, failure string
		requests       int
	}{
		{"status=202", "", 1},
		{"status=303&to=/done", "", 1},
		{"status=302&to=/sign-in", "HTTP 302", 1},
		{"status=404", "HTTP 404", 1},
		{"status=503", "HTTP 503", 1},
		{"status=307&to=self", "HTTP 307", 1 + maxRedirects},
	} {
		w := newWorld(t)
		err := w.Post(t.Context(), "https://example.com/?"+test.query)
		_, requests := w.seen()
		if (err == nil) != (test.failure == "") || !strings.Contains(fmt.Sprint(err), test.failure) || len(requests) != test.requests {
			t.Errorf("%s: got %v after %d requests", test.query, err, len(requests))
		}
	}
}

func TestFailuresNameTheHostAndHideTheToken(t *testing.T) {
	w := newWorld(t)
	// The server's certificate does not cover the second host.
	for _, host := range []string{"missing.example.com", "example.net"} {
		message := fmt.Sprint(w.Post(t.Context(), "https://"+host+"/?token=secret"))
		if !strings.HasPrefix(message, host) || strings.Contains(message, "secret") || strings.Contains(message, "\x1b") {
			t.Errorf("got %q", message)
		}
	}
	if _, requests := w.seen(); len(requests) > 0 {
		t.Errorf("%d requests got through", len(requests))
	}
}

func TestCancelledPost(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := newWorld(t).Post(ctx, "https://example.com/"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: publicIP + " 100.63.255.255 172.32.0.1 2600::1 ::ffff:" + publicIP + " 64:ff9b::" + publicIP,
		false: `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.8 192.0.2.1 192.168.1.1
			198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1
			64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1::1 2600::1%eth0 fd00::1 fe80::1 fec0::1 ff02::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := isPublic(netip.MustParseAddr(address)); got != want {
				t.Errorf("isPublic(%s) = %v", address, got)
			}
		}
	}
}
