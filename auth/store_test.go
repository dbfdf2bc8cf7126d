package auth

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func (w *world) addresses() string {
	w.Helper()
	accounts, err := w.store.Accounts()
	w.must(err)
	var list []string
	for _, account := range accounts {
		list = append(list, account.Address)
	}
	return strings.Join(list, " ")
}

func (w *world) stored() string {
	w.Helper()
	data, err := os.ReadFile(w.store.Path())
	w.must(err)
	return string(data)
}

func (w *world) overwrite(text string) {
	w.Helper()
	w.must(os.MkdirAll(w.store.Dir, 0o700))
	w.must(os.WriteFile(w.store.Path(), []byte(text), 0o600))
}

func TestRenewingAnAccountKeepsTheDefault(t *testing.T) {
	w := newWorld(t)
	for _, address := range []string{"a@example.com", "b@example.com", "a@example.com", "b@example.com"} {
		w.signInAs(address)
	}
	if got := w.addresses(); got != "a@example.com b@example.com" {
		t.Errorf("got the accounts %q", got)
	}
	_, err := w.store.Remove("A@example.com")
	w.must(err)
	if first, err := w.store.Account(""); err != nil || first.Address != "b@example.com" {
		t.Errorf("the default is now %+v, %v", first, err)
	}
	_, err = w.store.Account("a@example.com")
	wantError(t, err, mail.ErrSignIn, "gskim login --account a@example.com")
}

func TestSignInGoesOnlyToItsOwnEndpoint(t *testing.T) {
	w := newWorld(t)
	w.signIn()
	w.must(w.store.RememberOwner("token", fakegmail.Address))
	madeFor := w.store.Endpoint
	w.store.Endpoint += "other/"
	w.gmail.ResetStats()
	wantError(t, w.call(w.store.HTTPClient(fakegmail.Address)), mail.ErrSignIn, madeFor, "GSKIM_ENDPOINT")
	owner, err := w.store.Owner("token")
	if calls := w.gmail.Stats().Log; len(calls) > 0 || w.addresses() != "" || owner != "" || err != nil {
		t.Errorf("calls %v, accounts %q, owner %q, %v", calls, w.addresses(), owner, err)
	}
}

func TestReadingCreatesNothingAndWritingIsPrivate(t *testing.T) {
	w := newWorld(t)
	w.addresses()
	if _, err := os.Stat(w.store.Dir); err == nil {
		t.Error("reading made the folder")
	}
	w.signIn()
	files, err := filepath.Glob(filepath.Join(w.store.Dir, "*"))
	w.must(err)
	for _, path := range append(files, w.store.Dir) {
		info, err := os.Stat(path)
		w.must(err)
		if info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
}

func TestParallelWritersLoseNothingAndOldOwnersGo(t *testing.T) {
	w := newWorld(t)
	w.must(w.store.RememberOwner("oldest", "old@example.com"))
	var group errgroup.Group
	for i := range maxOwners {
		group.Go(func() error { return w.store.RememberOwner(fmt.Sprint("secret-", i), fmt.Sprint(i, "@example.com")) })
	}
	w.must(group.Wait())
	for i := range maxOwners {
		if got, err := w.store.Owner(fmt.Sprint("secret-", i)); err != nil || got != fmt.Sprint(i, "@example.com") {
			t.Errorf("token %d belongs to %q, %v", i, got, err)
		}
	}
	if text := w.stored(); strings.Contains(text, "secret-") || strings.Contains(text, "old@") {
		t.Errorf("a token or the oldest owner is stored: %s", text)
	}
}

func TestVersion1IsStillRead(t *testing.T) {
	w := newWorld(t)
	sample, err := os.ReadFile("testdata/sign-ins-v1.json")
	w.must(err)
	w.overwrite(string(sample))
	w.store.Endpoint = "https://mail.example/"
	w.store.Keyring = &memoryKeyring{secrets: map[string]string{"work@example.com at https://mail.example/": `{"refresh": "in-keyring"}`}}

	first, err := w.store.signIn("")
	w.must(err)
	day := time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)
	client := Client{ID: "client", Secret: "secret", AuthURL: "https://accounts.example/auth", TokenURL: "https://accounts.example/token"}
	want := signIn{
		Account: Account{Address: "me@example.com", Client: client, ReadOnly: true, SignedIn: day},
		ID:      "FIRST", Endpoint: w.store.Endpoint,
		Token: token{Refresh: "sample-refresh", Access: "sample-access", Expiry: day.Add(time.Hour)},
	}
	if diff := cmp.Diff(want, first); diff != "" {
		t.Error(diff)
	}
	second, err := w.store.signIn("work@example.com")
	w.must(err)
	secret, err := w.store.token(second)
	w.must(err)
	remembered, _, _ := w.store.Client()
	owner, _ := w.store.Owner("sample-token")
	if secret.Refresh != "in-keyring" || remembered.ID != "newer-client" || owner != "kim@example.com" {
		t.Errorf("got %+v, %+v and %q", secret, remembered, owner)
	}
}

func TestNewerVersionIsRefusedUntouched(t *testing.T) {
	w := newWorld(t)
	const newer = `{"signIns": {"shape": "unknown"}, "version": 2}`
	w.overwrite(newer)
	_, err := w.store.Accounts()
	wantError(t, err, nil, "newer gskim")
	_, err = w.trySignIn(Request{})
	wantError(t, err, nil, "newer gskim")
	if got := w.stored(); got != newer {
		t.Errorf("the file is now %s", got)
	}
}

func TestDamagedFileIsReportedAndSetAsideByTheNextSignIn(t *testing.T) {
	w := newWorld(t)
	var notices []string
	w.store.Notify = func(text string) { notices = append(notices, text) }
	for range 2 {
		w.overwrite(`{"version": 1, "sign`)
		_, err := w.store.Account("")
		wantError(t, err, mail.ErrSignIn, "damaged", "gskim login")
		w.signIn()
	}
	kept, err := filepath.Glob(w.store.Path() + ".damaged-*")
	if err != nil || len(kept) != 2 || w.addresses() != fakegmail.Address {
		t.Fatalf("kept %q, %v; accounts %q", kept, err, w.addresses())
	}
	for _, path := range kept {
		if !strings.Contains(strings.Join(notices, " "), path) {
			t.Errorf("%s is not named in %q", path, notices)
		}
	}
}

func TestRefreshWorksWhenItCannotBeStored(t *testing.T) {
	w := newWorld(t)
	w.signIn()
	lock := filepath.Join(w.store.Dir, "sign-ins.lock")
	w.must(os.Remove(lock))
	w.must(os.Symlink(filepath.Join("missing", "folder"), lock))
	wantError(t, w.store.RememberClient(w.client), nil, "cannot write", "GSKIM_HOME")
	w.gmail.ExpireAccessTokens()
	w.must(w.call(w.store.HTTPClient(fakegmail.Address)))
}
