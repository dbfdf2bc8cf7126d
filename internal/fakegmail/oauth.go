package fakegmail

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"google.golang.org/api/gmail/v1"
)

// Credentials that the server accepts.
const (
	// Token and ReadOnlyToken are access tokens that never expire.
	Token         = "test-token"
	ReadOnlyToken = "test-token-read-only"
	// ClientID and ClientSecret are those of the only OAuth client.
	ClientID     = "1234-test.apps.example.com"
	ClientSecret = "test-secret"
)

// Consent is what the user does on the consent screen.
type Consent int

// The ways that the consent screen can end.
const (
	// Allow grants the scopes that were asked for.
	Allow Consent = iota
	// Deny ends in access_denied, as it does for somebody who is no test user.
	Deny
	// Untick signs in but grants no Gmail scope.
	Untick
)

// ClientFile is a Desktop client's JSON file whose OAuth URLs are under base.
func ClientFile(base string) []byte {
	base = strings.TrimSuffix(base, "/")
	return mustMarshal(object{"installed": object{
		"client_id":     ClientID,
		"client_secret": ClientSecret,
		"project_id":    "test-project",
		"auth_uri":      base + "/auth",
		"token_uri":     base + "/token",
		"redirect_uris": []string{"http://localhost"},
	}})
}

type grant struct {
	scope string
	// expiry belongs to access tokens; challenge and redirect belong to codes.
	expiry              time.Time
	challenge, redirect string
}

type grants struct{ codes, refresh, access map[string]grant }

func newGrants() grants {
	return grants{codes: map[string]grant{}, refresh: map[string]grant{}, access: map[string]grant{}}
}

// ExpireAccessTokens makes the access tokens issued so far answer 401.
func (s *Server) ExpireAccessTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.grants.access)
}

// RevokeGrants ends every sign-in, so that refreshing gives invalid_grant.
func (s *Server) RevokeGrants() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grants = newGrants()
}

// check gives the refusal, if any, that a call's token earns.
func (g grants) check(call Call, now time.Time) reply {
	token, _ := strings.CutPrefix(call.header.Get("Authorization"), "Bearer ")
	held := g.access[token]
	switch {
	case token == Token:
		held.scope = gmail.GmailModifyScope
	case token == ReadOnlyToken:
		held.scope = gmail.GmailReadonlyScope
	case !now.Before(held.expiry):
		return failure(http.StatusUnauthorized, "authError", "Request had invalid authentication credentials.")
	}
	scopes := strings.Fields(held.scope)
	if slices.Contains(scopes, gmail.GmailModifyScope) || !call.writes && slices.Contains(scopes, gmail.GmailReadonlyScope) {
		return reply{}
	}
	return Fault{Status: http.StatusForbidden, Reason: "insufficientPermissions"}.reply(call.Method)
}

func oauthFailure(status int, code, description string) reply {
	return reply{status: status, value: object{"error": code, "error_description": description}}
}

func (s *Server) authorize(call Call) reply {
	asked := call.Query
	redirect, err := url.Parse(asked.Get("redirect_uri"))
	switch {
	case asked.Get("client_id") != ClientID:
		return oauthFailure(http.StatusUnauthorized, "invalid_client", "The OAuth client was not found.")
	case err != nil || redirect.Scheme != "http" || !slices.Contains([]string{"127.0.0.1", "::1", "localhost"}, redirect.Hostname()):
		return oauthFailure(http.StatusBadRequest, "redirect_uri_mismatch", "A Desktop client redirects to loopback.")
	case asked.Get("response_type") != "code" || asked.Get("scope") == "":
		return oauthFailure(http.StatusBadRequest, "invalid_request", "Missing response_type or scope.")
	case asked.Get("code_challenge") == "" || asked.Get("code_challenge_method") != "S256":
		return oauthFailure(http.StatusBadRequest, "invalid_request", "Missing S256 code challenge.")
	}
	answer := url.Values{"state": asked["state"]}
	if s.settings.Consent == Deny {
		answer.Set("error", "access_denied")
	} else {
		granted := grant{scope: asked.Get("scope"), challenge: asked.Get("code_challenge"), redirect: asked.Get("redirect_uri")}
		if s.settings.Consent == Untick {
			granted.scope = "openid"
		}
		code := "4/" + rand.Text()
		s.grants.codes[code] = granted
		answer.Set("code", code)
		answer.Set("scope", granted.scope)
	}
	redirect.RawQuery = answer.Encode()
	return reply{status: http.StatusFound, location: redirect.String()}
}

func (s *Server) issueToken(call Call) reply {
	form := call.Query
	id, secret, basic := (&http.Request{Header: call.header}).BasicAuth()
	if !basic {
		id, secret = form.Get("client_id"), form.Get("client_secret")
	}
	if id != ClientID || secret != ClientSecret {
		return oauthFailure(http.StatusUnauthorized, "invalid_client", "Unauthorized")
	}
	switch form.Get("grant_type") {
	case "authorization_code":
		granted, known := s.grants.codes[form.Get("code")]
		delete(s.grants.codes, form.Get("code"))
		if !known || granted.redirect != form.Get("redirect_uri") || granted.challenge != oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")) {
			return oauthFailure(http.StatusBadRequest, "invalid_grant", "Bad Request")
		}
		tokens, refresh := s.accessToken(granted), "refresh-"+rand.Text()
		s.grants.refresh[refresh], tokens["refresh_token"] = granted, refresh
		return success(tokens)
	case "refresh_token":
		granted, known := s.grants.refresh[form.Get("refresh_token")]
		if !known {
			return oauthFailure(http.StatusBadRequest, "invalid_grant", "Token has been expired or revoked.")
		}
		return success(s.accessToken(granted))
	default:
		return oauthFailure(http.StatusBadRequest, "unsupported_grant_type", "Invalid grant_type")
	}
}

func (s *Server) accessToken(granted grant) object {
	life, token := cmp.Or(s.settings.TokenLife, time.Hour), "access-"+rand.Text()
	granted.expiry = s.now().Add(life)
	s.grants.access[token] = granted
	return object{"access_token": token, "token_type": "Bearer", "expires_in": int(life.Seconds()), "scope": granted.scope}
}

// revoke ends every grant, as Google does for the whole Cloud project.
func (s *Server) revoke(call Call) reply {
	_, isRefresh := s.grants.refresh[call.Query.Get("token")]
	_, isAccess := s.grants.access[call.Query.Get("token")]
	if !isRefresh && !isAccess {
		return oauthFailure(http.StatusBadRequest, "invalid_token", "Token expired or revoked")
	}
	s.grants = newGrants()
	return success(object{})
}
