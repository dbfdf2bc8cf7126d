package auth

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"gskim/search/mail"
)

// idleConnections covers the widest wave of calls, so that the next wave need
// not dial again. The standard library keeps two.
const idleConnections = 32

// TokenClient carries a fixed access token to the endpoint. rejected is what
// its requests fail with once Gmail no longer takes the token.
func TokenClient(endpoint, accessToken string, rejected error) *http.Client {
	return &http.Client{Transport: &transport{
		endpoint: endpoint,
		base:     newBaseTransport(),
		rejected: rejected,
		token: func(_ context.Context, refused string) (string, error) {
			if refused != "" {
				return "", rejected
			}
			return accessToken, nil
		},
	}}
}

func newBaseTransport() *http.Transport {
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.MaxIdleConnsPerHost = idleConnections
	// After a change of network a dead HTTP/2 connection would swallow every retry.
	base.HTTP2 = &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 10 * time.Second}
	return base
}

// transport adds a bearer token, and tries once more with a new one after a 401.
type transport struct {
	endpoint string
	base     http.RoundTripper
	// token gives an access token other than the one that was just rejected.
	token    func(ctx context.Context, rejected string) (string, error)
	rejected error
}

// RoundTrip implements http.RoundTripper.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	// Redirects come through here too, each with the address that it names.
	if !t.serves(request.URL) {
		closeBody(request.Body)
		return nil, mail.ErrUnreachable.Errorf("a request was directed to %q, and the sign-in goes only to %s. "+
			"Check the network and any proxy", request.URL.Host, t.endpoint)
	}
	response, used, err := t.send(request, request.Body, "")
	if err != nil || response != nil {
		return response, err
	}
	body, err := rewind(request)
	if err != nil {
		return nil, err
	}
	response, _, err = t.send(request, body, used)
	if err != nil || response != nil {
		return response, err
	}
	return nil, t.rejected
}

func (t *transport) serves(target *url.URL) bool {
	endpoint, err := url.Parse(t.endpoint)
	return err == nil && target.Scheme == endpoint.Scheme && strings.EqualFold(target.Host, endpoint.Host)
}

// send gives no response and no error for a 401.
func (t *transport) send(request *http.Request, body io.ReadCloser, rejected string) (response *http.Response, used string, err error) {
	used, err = t.token(request.Context(), rejected)
	if err != nil {
		closeBody(body)
		return nil, "", err
	}
	request = request.Clone(request.Context())
	request.Body = body
	request.Header.Set("Authorization", "Bearer "+used)
	response, err = t.base.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusUnauthorized {
		return response, used, err
	}
	// Reading to the end keeps the connection.
	_, _ = io.CopyN(io.Discard, response.Body, 16<<10)
	closeBody(response.Body)
	return nil, used, nil
}

func rewind(request *http.Request) (io.ReadCloser, error) {
	switch {
	case request.Body == nil || request.Body == http.NoBody:
		return request.Body, nil
	case request.GetBody == nil:
		return nil, mail.ErrUnreachable.Errorf("the token expired during a request that cannot be repeated. Try again")
	default:
		return request.GetBody()
	}
}

func closeBody(body io.Closer) {
	if body != nil {
		_ = body.Close()
	}
}
