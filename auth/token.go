package auth

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"gskim/search/mail"
)

const (
	tokenTimeout = 20 * time.Second
	// A token this close to its end might expire on the way to Gmail.
	expiryMargin = 10 * time.Second
)

// TestingLifetime is how long Google honours a sign-in while the user's app has
// the publishing status Testing.
const TestingLifetime = 7 * 24 * time.Hour

// token is the secret part of a sign-in, and a stored format.
type token struct {
	Refresh string    `json:"refresh"`
	Access  string    `json:"access"`
	Expiry  time.Time `json:"expiry,omitzero"`
}

func newToken(t *oauth2.Token) token {
	// Round(0) compares by the wall clock: the monotonic one stops while a laptop sleeps.
	return token{Refresh: t.RefreshToken, Access: t.AccessToken, Expiry: t.Expiry.Round(0)}
}

// usable reports whether the token is worth sending in place of a rejected one.
func (t token) usable(rejected string) bool {
	return t.Access != "" && t.Access != rejected && (t.Expiry.IsZero() || time.Until(t.Expiry) > expiryMargin)
}

// forTokenEndpoint tells the oauth2 package how to reach the token endpoint.
// A redirect is not followed, as it would carry the secrets elsewhere.
func forTokenEndpoint(ctx context.Context, base http.RoundTripper) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Transport:     base,
		Timeout:       tokenTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
}

// LoginCommand is the command that renews this sign-in as it is.
func (a Account) LoginCommand() string {
	command := "gskim login --account " + a.Address
	if a.ReadOnly {
		command += " --read-only"
	}
	return command
}

// explainTokenError words a failure of the token endpoint. Only an OAuth error
// code ends a sign-in: anything else, such as no network, will pass.
func explainTokenError(err error, invalidGrant func(description string) string) error {
	refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err
		}
		return mail.ErrUnreachable.Errorf("cannot reach Google's sign-in service (%w). Check the network and try again", err)
	}
	status := refusal.Response.StatusCode
	if refusal.ErrorCode == "" || status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return mail.ErrUnreachable.Errorf("the sign-in service answered with HTTP status %d. Try again in a moment", status)
	}
	if refusal.ErrorCode == "invalid_grant" {
		return mail.ErrSignIn.Errorf("%s", invalidGrant(refusal.ErrorDescription))
	}
	return explainCode(refusal.ErrorCode, refusal.ErrorDescription)
}

// explainCode words an OAuth error code from the consent page or the token endpoint.
func explainCode(code, description string) error {
	switch code {
	case "access_denied":
		return mail.ErrSignIn.Errorf("access was denied. If you did not cancel, this address is not a test user of your app: " +
			"add it in the Google Cloud Console under Google Auth Platform, Audience, and run `gskim login` again")
	case "admin_policy_enforced":
		return mail.ErrSignIn.Errorf("your Workspace administrator blocks this app (%s). Ask them to trust its client id", code)
	case "org_internal":
		return mail.ErrSignIn.Errorf("this client is only for accounts of its own organisation (%s). "+
			"Sign in with one of those, or run `gskim login --client FILE` with another client", code)
	case "invalid_client", "unauthorized_client", "deleted_client", "disabled_client":
		return mail.ErrSignIn.Errorf("the OAuth client was deleted or disabled, or its secret has changed (%s).\n"+
			"%s. Then run `gskim login --client FILE`", code, getDesktopClient)
	default:
		return mail.ErrSignIn.Errorf("the sign-in was refused with %.60q %.200q. Run `gskim login` again", code, description)
	}
}

// deathNotice says why a refresh token is likely to have died.
func (a Account) deathNotice(description string) string {
	cause := "it was revoked, or the password has changed"
	switch {
	case strings.Contains(description, "invalid_rapt"):
		cause = "your Workspace administrator limits how long it lasts"
	case time.Since(a.SignedIn) >= TestingLifetime:
		cause = "Google ends it after 7 days while your app is in Testing, and otherwise when it is revoked, " +
			"the password changes or it is unused for six months"
	}
	return "the sign-in has expired: " + cause + ". Run `" + a.LoginCommand() + "`; cached mail and waiting changes are kept"
}
