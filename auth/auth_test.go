package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"gskim/internal/fakegmail"
)

// world is a fake Google on loopback and an empty store.
type world struct {
	*testing.T
	gmail  *fakegmail.Server
	store  Store
	client Client
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	gmail := fakegmail.New(fakegmail.Settings{})
	web := httptest.NewServer(gmail)
	t.Cleanup(web.Close)
	client, err := parseClient(fakegmail.ClientFile(web.URL))
	if err != nil {
		t.Fatal(err)
	}
	return &world{T: t, gmail: gmail, client: client, store: Store{Dir: filepath.Join(t.TempDir(), "data"), Endpoint: web.URL + "/"}}
}

func (w *world) identify(ctx context.Context, client *http.Client) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.store.Endpoint+"gmail/v1/users/me/profile", nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("status %d", response.StatusCode)
	}
	var profile struct{ EmailAddress string }
	err = json.NewDecoder(response.Body).Decode(&profile)
	return profile.EmailAddress, err
}

func (w *world) call(client *http.Client) error {
	_, err := w.identify(w.Context(), client)
	return err
}

func (w *world) begin(request Request) *Login {
	w.Helper()
	request.Client, request.Identify = w.client, w.identify
	login, err := w.store.Begin(request)
	w.must(err)
	w.Cleanup(login.Close)
	return login
}

// consent visits the consent page, and gives the address that it redirects to.
func (w *world) consent(login *Login) string {
	w.Helper()
	redirect, err := fakegmail.Agree(login.URL())
	w.must(err)
	return redirect
}

func (w *world) trySignIn(request Request) (Account, error) {
	w.Helper()
	login := w.begin(request)
	w.must(login.Paste(w.consent(login)))
	return login.Wait(w.Context())
}

func (w *world) signIn() Account {
	w.Helper()
	account, err := w.trySignIn(Request{})
	w.must(err)
	return account
}

func (w *world) signInAs(address string) {
	w.Helper()
	w.gmail.Set(func(s *fakegmail.Settings) { s.Address = address })
	w.signIn()
}

func (w *world) tokenCalls() int { return w.gmail.Stats().Calls[fakegmail.OAuthToken] }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func wantError(t *testing.T, err, kind error, phrases ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got the error %v, want one of the kind %q", err, kind)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error %q does not say %q", err, phrase)
		}
	}
}
