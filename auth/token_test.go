package auth

import (
	"net/http"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"gskim/search/mail"
)

func TestWorkspaceSessionLimitIsNotBlamedOnThePassword(t *testing.T) {
	refusal := &oauth2.RetrieveError{
		Response:  &http.Response{StatusCode: http.StatusBadRequest},
		ErrorCode: "invalid_grant", ErrorDescription: "reauth related error (invalid_rapt)",
	}
	account := Account{Address: "me@example.com", SignedIn: time.Now(), ReadOnly: true}
	wantError(t, explainTokenError(refusal, account.deathNotice), mail.ErrSignIn, "administrator", "--account me@example.com --read-only")
}
