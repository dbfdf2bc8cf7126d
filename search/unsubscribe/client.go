package unsubscribe

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const (
	requestTimeout = 20 * time.Second
	// dialTimeout leaves time for a host's other addresses.
	dialTimeout  = 5 * time.Second
	maxRedirects = 3
)

// Client sends one-click requests. The zero value uses the real network.
type Client struct {
	// Resolve gives the addresses of a host.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	// Dial connects to an address that has been found to be public.
	Dial func(ctx context.Context, address netip.AddrPort) (net.Conn, error)
	// TLS replaces the default configuration.
	TLS *tls.Config
}

// Post asks to leave the list. It goes only to a public https address, without
// cookies, credentials or a proxy; any other fails with mail.ErrInvalid.
func (c Client) Post(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(oneClick))
	if err != nil {
		return mail.ErrInvalid.Errorf("the unsubscribe address is malformed, so nothing was sent to it")
	}
	if err := checkURL(request.URL); err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("User-Agent", "gskim")
	client := http.Client{
		Transport:     &http.Transport{DialContext: c.dialPublic, TLSClientConfig: c.TLS, DisableKeepAlives: true},
		CheckRedirect: checkRedirect,
		Timeout:       requestTimeout,
	}
	host := mailtext.Line(request.URL.Host)
	response, err := client.Do(request)
	if err != nil {
		return explain(ctx, host, err)
	}
	// Only the status counts, so a body that fails to close does no harm.
	_ = response.Body.Close()
	// See Other is how a server says "done" and points to a page that says so.
	if status := response.StatusCode; status/100 != 2 && status != http.StatusSeeOther {
		return fmt.Errorf("%s did not confirm the request (HTTP %d); use the list's page instead", host, status)
	}
	return nil
}

// explain leaves out the URL, which holds a personal token, and cleans the
// cause, which can quote the server.
func explain(ctx context.Context, host string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if errors.Is(err, mail.ErrInvalid) {
		return err
	}
	return fmt.Errorf("%s could not be reached (%s); try again, or use the list's page", host, mailtext.Line(err.Error()))
}

// checkRedirect follows only redirects that keep the POST. After the others a
// GET would show a page, and prove nothing.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if next.Method != http.MethodPost || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	next.Header.Del("Referer")
	return checkURL(next.URL)
}

// dialPublic connects to the very addresses that it checked, so that a second
// DNS answer cannot swap them.
func (c Client) dialPublic(ctx context.Context, _, hostPort string) (net.Conn, error) {
	host, service, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(service, 10, 16)
	if err != nil {
		return nil, err
	}
	addresses, err := c.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	if len(addresses) == 0 || slices.ContainsFunc(addresses, func(ip netip.Addr) bool { return !isPublic(ip) }) {
		return nil, notPublic(host)
	}
	for _, ip := range addresses {
		var conn net.Conn
		if conn, err = c.dial(ctx, netip.AddrPortFrom(ip.Unmap(), uint16(port))); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

func (c Client) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if c.Resolve != nil {
		return c.Resolve(ctx, host)
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

func (c Client) dial(ctx context.Context, address netip.AddrPort) (net.Conn, error) {
	if c.Dial != nil {
		return c.Dial(ctx, address)
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	return dialer.DialContext(ctx, "tcp", address.String())
}
