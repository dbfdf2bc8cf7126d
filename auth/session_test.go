package auth

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

const wave = 25

func TestAWaveOf401sRefreshesOnceForAllProcesses(t *testing.T) {
	w := newWorld(t)
	address := w.signIn().Address
	client, other := w.store.HTTPClient(address), w.store.HTTPClient(address)
	w.must(w.call(other))
	w.gmail.ExpireAccessTokens()
	w.gmail.ResetStats()

	var group errgroup.Group
	for range wave {
		group.Go(func() error { return w.call(client) })
	}
	w.must(group.Wait())
	w.must(w.call(other))
	if got := w.tokenCalls(); got != 1 {
		t.Errorf("refreshed %d times", got)
	}
}

func TestTokenAtItsEndIsRefreshedBeforeUse(t *testing.T) {
	w := newWorld(t)
	w.signIn()
	w.must(w.store.update(func(c *contents) error {
		c.SignIns[0].Token.Expiry = time.Now()
		return nil
	}))
	w.gmail.ResetStats()
	w.must(w.call(w.store.HTTPClient(fakegmail.Address)))
	if log := w.gmail.Stats().Log; len(log) != 2 || log[0].Method != fakegmail.OAuthToken {
		t.Errorf("got the calls %+v", log)
	}
}

func TestBodyIsSentAgainAfterARefresh(t *testing.T) {
	w := newWorld(t)
	client := w.store.HTTPClient(w.signIn().Address)
	w.gmail.ExpireAccessTokens()
	response, err := client.Post(w.store.Endpoint+"gmail/v1/users/me/labels", "application/json", strings.NewReader(`{"name": "Trips"}`))
	w.must(err)
	body, err := io.ReadAll(response.Body)
	w.must(errors.Join(err, response.Body.Close()))
	if response.StatusCode != http.StatusOK || !strings.Contains(string(body), "Trips") {
		t.Errorf("got %s: %s", response.Status, body)
	}
}

func TestSecond401EndsTheRequest(t *testing.T) {
	w := newWorld(t)
	client := w.store.HTTPClient(w.signIn().Address)
	w.gmail.ResetStats()
	w.gmail.Fail(fakegmail.Fault{Status: http.StatusUnauthorized, Reason: "authError", Count: fakegmail.Forever})
	wantError(t, w.call(client), mail.ErrSignIn, "gskim login")
	if got := w.tokenCalls(); got != 1 {
		t.Errorf("refreshed %d times", got)
	}
}

func TestSignInDeadOnTheEighthDayIsNamedAndCanBeRenewed(t *testing.T) {
	w := newWorld(t)
	client := w.store.HTTPClient(w.signIn().Address)
	w.must(w.store.update(func(c *contents) error {
		c.SignIns[0].SignedIn = time.Now().Add(-TestingLifetime - time.Hour)
		return nil
	}))
	w.gmail.RevokeGrants()
	w.gmail.ResetStats()
	for range 3 {
		wantError(t, w.call(client), mail.ErrSignIn, "7 days", "Testing", "gskim login --account me@example.com")
	}
	if got := w.tokenCalls(); got != 1 {
		t.Errorf("asked %d times about a dead grant", got)
	}
	w.signIn()
	w.must(w.call(client))
}

func TestNetworkFailureDuringRefreshIsNoDeadSignIn(t *testing.T) {
	for _, fault := range []fakegmail.Fault{{LoseReply: true}, {Status: 500, Reason: "internal_failure"}, {Status: 429, Reason: "rate_limit"}} {
		t.Run(fmt.Sprint(fault.Status), func(t *testing.T) {
			w := newWorld(t)
			client := w.store.HTTPClient(w.signIn().Address)
			w.gmail.ExpireAccessTokens()
			fault.Method = fakegmail.OAuthToken
			w.gmail.Fail(fault)
			err := w.call(client)
			wantError(t, err, mail.ErrUnreachable)
			if errors.Is(err, mail.ErrSignIn) {
				t.Errorf("%v asks for a sign-in", err)
			}
			w.must(w.call(client))
		})
	}
}

func TestLogoutElsewhereStopsAClientAndIsNotUndoneByItsRefresh(t *testing.T) {
	w := newWorld(t)
	address := w.signIn().Address
	client := w.store.HTTPClient(address)
	w.gmail.ExpireAccessTokens()
	w.gmail.Before(fakegmail.OAuthToken, func(fakegmail.Call) {
		if _, err := w.store.Remove(address); err != nil {
			t.Error(err)
		}
	})
	w.must(w.call(client))
	wantError(t, w.call(client), mail.ErrSignIn, "not signed in")
}

func TestSecretsDoNotFollowARedirect(t *testing.T) {
	w := newWorld(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the other server got %s", r.URL)
	}))
	defer elsewhere.Close()
	redirecting := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer redirecting.Close()

	w.client.TokenURL = redirecting.URL
	_, err := w.trySignIn(Request{})
	wantError(t, err, mail.ErrUnreachable, "307")

	w.store.Endpoint = redirecting.URL + "/"
	wantError(t, w.call(TokenClient(w.store.Endpoint, "secret", mail.ErrSignIn)), mail.ErrUnreachable, "goes only to")
}

func TestFixedTokenIsTriedOnce(t *testing.T) {
	w := newWorld(t)
	rejected := errors.New("stale")
	wantError(t, w.call(TokenClient(w.store.Endpoint, "wrong", rejected)), rejected)
	if log := w.gmail.Stats().Log; len(log) != 1 {
		t.Errorf("got the calls %+v", log)
	}
}

func TestSecondWaveReusesTheConnections(t *testing.T) {
	t.Parallel()
	var dialled atomic.Int32
	var arrivals [2]sync.WaitGroup
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		all := &arrivals[len(r.URL.RawQuery)]
		all.Done()
		all.Wait()
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			dialled.Add(1)
		}
	}
	server.Start()
	defer server.Close()

	client := TokenClient(server.URL, "secret", mail.ErrSignIn)
	for round := range arrivals {
		arrivals[round].Add(wave)
		var group errgroup.Group
		for range wave {
			group.Go(func() error {
				response, err := client.Get(server.URL + "/?" + strings.Repeat("x", round))
				if err != nil {
					return err
				}
				return response.Body.Close()
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	if got := dialled.Load(); got != wave {
		t.Errorf("two waves of %d took %d connections", wave, got)
	}
}
