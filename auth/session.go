package auth

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"

	"gskim/search/mail"
)

// HTTPClient carries the account's token to the store's endpoint, and refreshes
// it as needed. It reads nothing before its first request, and follows a new
// sign-in or a logout by any process. A dead sign-in is mail.ErrSignIn.
func (s Store) HTTPClient(address string) *http.Client {
	base := newBaseTransport()
	source := &session{store: s, address: address, base: base}
	return &http.Client{Transport: &transport{
		endpoint: s.Endpoint,
		base:     base,
		token:    source.accessToken,
		rejected: mail.ErrSignIn.Errorf("a fresh token was rejected by Gmail. Run `gskim login` to sign in again"),
	}}
}

// session supplies the access tokens of one account.
type session struct {
	store   Store
	address string
	base    http.RoundTripper
	renewal singleflight.Group
	latest  atomic.Pointer[outcome]
}

// outcome is what the last renewal of one sign-in gave.
type outcome struct {
	signIn string
	token  token
	// dead spares Google from being asked again about a grant that has ended.
	dead error
}

// accessToken gives a token other than the rejected one, which may be "".
func (s *session) accessToken(ctx context.Context, rejected string) (string, error) {
	for {
		in, err := s.store.signIn(s.address)
		if err != nil {
			return "", err
		}
		if known := s.latest.Load(); known.settles(in, rejected) {
			return known.token.Access, known.dead
		}
		// Others may be waiting for the renewal, so it outlives this request.
		renewed := s.renewal.DoChan(in.ID, func() (any, error) { return s.renew(context.WithoutCancel(ctx), in, rejected) })
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case result := <-renewed:
			if result.Err != nil {
				return "", result.Err
			}
			// A renewal that another request began may have settled for the rejected token.
			if got := result.Val.(*outcome); got.dead != nil || got.token.Access != rejected || !result.Shared {
				return got.token.Access, got.dead
			}
		}
	}
}

func (o *outcome) settles(in signIn, rejected string) bool {
	return o != nil && o.signIn == in.ID && (o.dead != nil || o.token.usable(rejected))
}

// renew prefers a token that another process has stored to asking for one.
func (s *session) renew(ctx context.Context, in signIn, rejected string) (*outcome, error) {
	if known := s.latest.Load(); known.settles(in, rejected) {
		return known, nil
	}
	stored, err := s.store.token(in)
	if err != nil {
		return nil, err
	}
	got := &outcome{signIn: in.ID, token: stored}
	if !stored.usable(rejected) {
		got.token, err = s.refresh(ctx, in, stored)
	}
	if errors.Is(err, mail.ErrSignIn) {
		got.dead = err
	} else if err != nil {
		return nil, err
	}
	s.latest.Store(got)
	return got, nil
}

func (s *session) refresh(ctx context.Context, in signIn, old token) (token, error) {
	if old.Refresh == "" {
		return token{}, mail.ErrSignIn.Errorf("the stored sign-in has lost its token. Run `%s`", in.LoginCommand())
	}
	source := in.Client.config().TokenSource(forTokenEndpoint(ctx, s.base), &oauth2.Token{RefreshToken: old.Refresh})
	answer, err := source.Token()
	if err != nil {
		return token{}, explainTokenError(err, in.deathNotice)
	}
	fresh := newToken(answer)
	// Storing only saves the next process a refresh, so a full disk is no reason to fail.
	_ = s.store.saveToken(in, fresh)
	return fresh, nil
}
