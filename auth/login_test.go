package auth

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func (w *world) visit(address string) int {
	w.Helper()
	response, err := fakegmail.Browser().Get(address)
	w.must(err)
	w.must(response.Body.Close())
	return response.StatusCode
}

func TestSignInByRedirectOutlastsStrayRequests(t *testing.T) {
	w := newWorld(t)
	login := w.begin(Request{})
	for _, stray := range []string{"favicon.ico", "?code=x&state=other", "?error=access_denied"} {
		if status := w.visit(login.config.RedirectURL + stray); status != http.StatusBadRequest {
			t.Errorf("%s got status %d", stray, status)
		}
	}
	if status := w.visit(login.URL()); status != http.StatusOK {
		t.Fatalf("the redirect got status %d", status)
	}
	account, err := login.Wait(t.Context())
	if err != nil || account.Address != fakegmail.Address || account.ReadOnly {
		t.Fatalf("got %+v, %v", account, err)
	}
	w.must(w.call(w.store.HTTPClient(account.Address)))
}

func TestWrongPasteIsExplainedAndTheLoginWaitsOn(t *testing.T) {
	w := newWorld(t)
	earlier := w.consent(w.begin(Request{}))
	login := w.begin(Request{})
	wantError(t, login.Paste("hello"), mail.ErrInvalid, "whole address")
	wantError(t, login.Paste(login.URL()), mail.ErrInvalid, "address to open")
	wantError(t, login.Paste(earlier), mail.ErrInvalid, "earlier attempt")

	// Address bars leave out the scheme, and people add quotes.
	w.must(login.Paste(` "` + strings.TrimPrefix(w.consent(login), "http://") + "#\"\r"))
	_, err := login.Wait(t.Context())
	w.must(err)
}

func TestReadOnlySignInWithHint(t *testing.T) {
	w := newWorld(t)
	request := Request{ReadOnly: true, Address: "Me@Example.com"}
	consent, err := url.Parse(w.begin(request).URL())
	w.must(err)
	for name, want := range map[string]string{"scope": scopeReadOnly, "login_hint": request.Address, "access_type": "offline", "prompt": "consent"} {
		if got := consent.Query().Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	account, err := w.trySignIn(request)
	if err != nil || account.LoginCommand() != "gskim login --account me@example.com --read-only" {
		t.Errorf("got %+v, %v", account, err)
	}
}

func TestFailedSignInNamesItsCauseAndStoresNothing(t *testing.T) {
	consent := func(c fakegmail.Consent) func(*world) {
		return func(w *world) { w.gmail.Set(func(s *fakegmail.Settings) { s.Consent = c }) }
	}
	fault := func(method fakegmail.Method, status int, reason string) func(*world) {
		return func(w *world) { w.gmail.Fail(fakegmail.Fault{Method: method, Status: status, Reason: reason}) }
	}
	for _, c := range []struct {
		says    string
		kind    error
		request Request
		prepare func(*world)
	}{
		{"test user", mail.ErrSignIn, Request{}, consent(fakegmail.Deny)},
		{"tick the box", mail.ErrSignIn, Request{}, consent(fakegmail.Untick)},
		{"secret has changed", mail.ErrSignIn, Request{}, func(w *world) { w.client.Secret = "old" }},
		{"used already", mail.ErrSignIn, Request{}, fault(fakegmail.OAuthToken, 400, "invalid_grant")},
		{"status 503", mail.ErrUnreachable, Request{}, fault(fakegmail.OAuthToken, 503, "temporarily_unavailable")},
		{"not saved", nil, Request{}, fault(fakegmail.GetProfile, 403, "accessNotConfigured")},
		{"not as kim@example.com", mail.ErrSignIn, Request{Address: "kim@example.com"}, func(*world) {}},
	} {
		t.Run(c.says, func(t *testing.T) {
			w := newWorld(t)
			c.prepare(w)
			_, err := w.trySignIn(c.request)
			wantError(t, err, c.kind, c.says)
			_, err = w.store.Account("")
			wantError(t, err, ErrNobody)
		})
	}
}

func TestCancelledLoginStopsListening(t *testing.T) {
	w := newWorld(t)
	login := w.begin(Request{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := login.Wait(ctx)
	wantError(t, err, context.Canceled)
	wantError(t, login.server.ListenAndServe(), http.ErrServerClosed)
}
