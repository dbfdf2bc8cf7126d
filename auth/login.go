package auth

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"gskim/search/mail"
)

const (
	// scopeModify covers reading, labels, trash and sending, but no permanent deletion.
	scopeModify   = "https://www.googleapis.com/auth/gmail.modify"
	scopeReadOnly = "https://www.googleapis.com/auth/gmail.readonly"

	consentTimeout = 15 * time.Minute
)

// Request says what kind of sign-in is wanted.
type Request struct {
	Client   Client
	ReadOnly bool
	// Address, if set, is suggested to Google and is the only one accepted.
	Address string
	// Identify asks Gmail for the address of the account behind a client.
	Identify func(context.Context, *http.Client) (string, error)
}

// Login is a sign-in that waits for the user's consent. The answer can come
// through the loopback redirect or through Paste, whichever is first.
type Login struct {
	store    Store
	request  Request
	config   *oauth2.Config
	state    string
	verifier string
	server   *http.Server
	answers  chan answer
}

// Begin listens for the redirect. The caller shows URL, and then calls Wait or Close.
func (s Store) Begin(request Request) (*Login, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen on loopback for Google's answer: %w", err)
	}
	l := &Login{
		store:    s,
		request:  request,
		config:   request.Client.config(),
		state:    rand.Text(),
		verifier: oauth2.GenerateVerifier(),
		answers:  make(chan answer, 1),
	}
	l.config.RedirectURL = "http://" + listener.Addr().String() + "/"
	l.config.Scopes = []string{scopeModify}
	if request.ReadOnly {
		l.config.Scopes = []string{scopeReadOnly}
	}
	l.server = &http.Server{Handler: http.HandlerFunc(l.serveRedirect), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = l.server.Serve(listener) }()
	return l, nil
}

// URL is Google's consent page.
func (l *Login) URL() string {
	// Google hands out a refresh token only when it has shown the consent page.
	options := []oauth2.AuthCodeOption{oauth2.AccessTypeOffline, oauth2.S256ChallengeOption(l.verifier)}
	if l.request.Address == "" {
		options = append(options, oauth2.SetAuthURLParam("prompt", "select_account consent"))
	} else {
		options = append(options, oauth2.ApprovalForce, oauth2.SetAuthURLParam("login_hint", l.request.Address))
	}
	return l.config.AuthCodeURL(l.state, options...)
}

// Close stops listening.
func (l *Login) Close() { _ = l.server.Close() }

// Wait waits for the answer, stores the sign-in and closes the login.
func (l *Login) Wait(ctx context.Context) (Account, error) {
	defer l.Close()
	select {
	case <-ctx.Done():
		return Account{}, ctx.Err()
	case <-time.After(consentTimeout):
		return Account{}, mail.ErrSignIn.Errorf("no answer came from Google in %.0f minutes. If it said \"Access blocked\", add your "+
			"address as a test user under Google Auth Platform, Audience. Then run `gskim login` again", consentTimeout.Minutes())
	case a := <-l.answers:
		if a.refusal != nil {
			return Account{}, a.refusal
		}
		return l.finish(ctx, a.code)
	}
}

func (l *Login) finish(ctx context.Context, code string) (Account, error) {
	base := newBaseTransport()
	defer base.CloseIdleConnections()
	granted, err := l.config.Exchange(forTokenEndpoint(ctx, base), code, oauth2.VerifierOption(l.verifier))
	if err != nil {
		return Account{}, explainTokenError(err, func(string) string {
			return "Google's code was incomplete, used already or too old. Run `gskim login` again"
		})
	}
	readOnly, err := l.checkGrant(granted)
	if err != nil {
		return Account{}, err
	}
	rejected := mail.ErrSignIn.Errorf("the new token was rejected by %s. Check GSKIM_ENDPOINT, and run `gskim login` again", l.store.Endpoint)
	address, err := l.request.Identify(ctx, TokenClient(l.store.Endpoint, granted.AccessToken, rejected))
	if err != nil {
		return Account{}, fmt.Errorf("the sign-in was not saved: %w", err)
	}
	if want := l.request.Address; want != "" && !strings.EqualFold(address, want) {
		return Account{}, mail.ErrSignIn.Errorf("you signed in as %s, not as %s, so nothing was changed. "+
			"Sign in again and choose %[2]s", address, want)
	}
	account := Account{Address: address, Client: l.request.Client, ReadOnly: readOnly, SignedIn: time.Now().Truncate(time.Second)}
	return l.store.save(account, newToken(granted))
}

// checkGrant reads what was granted, since the user can untick a scope.
func (l *Login) checkGrant(granted *oauth2.Token) (readOnly bool, err error) {
	scopes := l.config.Scopes // RFC 6749, 5.1: an answer without a scope grants what was asked for.
	if text, ok := granted.Extra("scope").(string); ok {
		scopes = strings.Fields(text)
	}
	canModify := slices.Contains(scopes, scopeModify)
	switch {
	case !canModify && !slices.Contains(scopes, scopeReadOnly):
		return false, mail.ErrSignIn.Errorf("access to Gmail was not granted. Run `gskim login` again, and tick the box for Gmail on Google's consent page")
	case granted.RefreshToken == "":
		return false, mail.ErrSignIn.Errorf("no refresh token came with the sign-in, so it would end within an hour. " +
			"Remove the app at https://myaccount.google.com/connections and run `gskim login` again")
	}
	return l.request.ReadOnly || !canModify, nil
}
