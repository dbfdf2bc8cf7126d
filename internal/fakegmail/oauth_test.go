package fakegmail_test

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"testing"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"google.golang.org/api/gmail/v1"

	"gskim/internal/fakegmail"
)

const base = "http://127.0.0.1/"

// signIn is a visit to the consent screen.
type signIn struct {
	ctx      context.Context
	config   *oauth2.Config
	verifier string
	answer   url.Values
}

func consent(t *testing.T, server *fakegmail.Server, scope string) signIn {
	t.Helper()
	config, err := google.ConfigFromJSON(fakegmail.ClientFile(base), scope)
	if err != nil {
		t.Fatal(err)
	}
	client, verifier := server.Client(), oauth2.GenerateVerifier()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Get(config.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier)))
	if err != nil {
		t.Fatal(err)
	}
	redirect, err := response.Location()
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return signIn{context.WithValue(t.Context(), oauth2.HTTPClient, client), config, verifier, redirect.Query()}
}

func (s signIn) exchange() (*oauth2.Token, error) {
	return s.config.Exchange(s.ctx, s.answer.Get("code"), oauth2.VerifierOption(s.verifier))
}

func (s signIn) finish(t *testing.T) (*oauth2.Token, *gmail.UsersService) {
	t.Helper()
	token, err := s.exchange()
	if err != nil {
		t.Fatal(err)
	}
	return token, connect(t, s.config.Client(s.ctx, token), base)
}

func errorCode(_ *oauth2.Token, err error) string {
	if failure, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return failure.ErrorCode
	}
	return ""
}

func TestASignInLastsUntilItIsRevoked(t *testing.T) {
	server := fakegmail.New(fakegmail.Settings{})
	visit := consent(t, server, gmail.GmailModifyScope)
	equal(t, "state", visit.answer.Get("state"), "state")
	token, api := visit.finish(t)
	do(t, api.Labels.Create("me", &gmail.Label{Name: "New"}))
	equal(t, "the code again", errorCode(visit.exchange()), "invalid_grant")

	server.ExpireAccessTokens()
	refused(t, api.GetProfile("me"), http.StatusUnauthorized, "authError")
	refresh := func() (*oauth2.Token, error) {
		return visit.config.TokenSource(visit.ctx, &oauth2.Token{RefreshToken: token.RefreshToken}).Token()
	}
	_, err := refresh()
	equal(t, "refreshing", err, nil)

	response, err := server.Client().PostForm(base+"revoke", url.Values{"token": {token.RefreshToken}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "closing", response.Body.Close(), nil)
	equal(t, "after revoking", errorCode(refresh()), "invalid_grant")
}

func TestTheVerifierIsChecked(t *testing.T) {
	visit := consent(t, fakegmail.New(fakegmail.Settings{}), gmail.GmailModifyScope)
	visit.verifier = oauth2.GenerateVerifier()
	equal(t, "error", errorCode(visit.exchange()), "invalid_grant")
}

func TestConsentDecidesWhatATokenMayDo(t *testing.T) {
	_, api := consent(t, fakegmail.New(fakegmail.Settings{}), gmail.GmailReadonlyScope).finish(t)
	do(t, api.GetProfile("me"))
	refused(t, api.Labels.Create("me", &gmail.Label{Name: "New"}), http.StatusForbidden, "insufficientPermissions")

	token, api := consent(t, fakegmail.New(fakegmail.Settings{Consent: fakegmail.Untick}), gmail.GmailModifyScope).finish(t)
	equal(t, "scope", token.Extra("scope"), any("openid"))
	refused(t, api.GetProfile("me"), http.StatusForbidden, "insufficientPermissions")

	denied := consent(t, fakegmail.New(fakegmail.Settings{Consent: fakegmail.Deny}), gmail.GmailModifyScope)
	equal(t, "denial", denied.answer, url.Values{"error": {"access_denied"}, "state": {"state"}})
}
