package auth

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	gokeyring "github.com/zalando/go-keyring"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

const windowsLimit = 2560

type memoryKeyring struct {
	secrets map[string]string
	reads   int
	failure error
}

func (k *memoryKeyring) Get(name string) (string, error) {
	k.reads++
	return k.secrets[name], k.failure
}

func (k *memoryKeyring) Set(name, secret string) error {
	if len(secret) > windowsLimit {
		return gokeyring.ErrSetDataTooBig
	}
	if k.failure == nil {
		k.secrets[name] = secret
	}
	return k.failure
}

func (k *memoryKeyring) Delete(name string) error {
	if k.failure == nil {
		delete(k.secrets, name)
	}
	return k.failure
}

// stuckKeyring answers nothing until it is closed.
type stuckKeyring chan error

func (k stuckKeyring) Get(string) (string, error) { return "", <-k }
func (k stuckKeyring) Set(string, string) error   { return <-k }
func (k stuckKeyring) Delete(string) error        { return <-k }

func TestKeyringHoldsTheTokenAndIsReadLateAndOnce(t *testing.T) {
	w := newWorld(t)
	keyring := &memoryKeyring{secrets: map[string]string{}}
	w.store.Keyring = keyring
	account := w.signIn()
	client := w.store.HTTPClient(account.Address)
	w.addresses()
	if !account.InKeyring || keyring.reads != 0 {
		t.Errorf("in the keyring: %v; reads before any request: %d", account.InKeyring, keyring.reads)
	}
	w.must(errors.Join(w.call(client), w.call(client)))
	if keyring.reads != 1 {
		t.Errorf("read %d times", keyring.reads)
	}

	w.gmail.ExpireAccessTokens()
	w.must(w.call(client))
	if text := w.stored(); strings.Contains(text, "refresh") || strings.Contains(text, "access-") {
		t.Errorf("the file holds a token: %s", text)
	}
	left, err := w.store.Remove(account.Address)
	if left != nil || err != nil || len(keyring.secrets) > 0 {
		t.Errorf("after a logout: %v, %v, %v", left, err, keyring.secrets)
	}
}

func TestLockedKeyringIsAskedAgain(t *testing.T) {
	w := newWorld(t)
	keyring := &memoryKeyring{secrets: map[string]string{}}
	w.store.Keyring = keyring
	client := w.store.HTTPClient(w.signIn().Address)
	keyring.failure = errors.New("locked")
	wantError(t, w.call(client), mail.ErrSignIn, "keyring", "Unlock")
	keyring.failure = nil
	w.must(w.call(client))
}

func TestTokenGoesIntoTheFileWithoutAKeyring(t *testing.T) {
	w := newWorld(t)
	w.store.Keyring = &memoryKeyring{failure: errors.New("no D-Bus")}
	if w.signIn().InKeyring {
		t.Error("the token is said to be in the keyring")
	}
	w.must(w.call(w.store.HTTPClient(fakegmail.Address)))
}

func TestStuckKeyringTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keyring := make(stuckKeyring)
		defer close(keyring)
		store := Store{Dir: t.TempDir(), Keyring: keyring}
		account, err := store.save(Account{Address: fakegmail.Address}, token{Refresh: "secret"})
		if err != nil || account.InKeyring {
			t.Errorf("got %+v, %v", account, err)
		}
		_, err = store.token(signIn{Account: Account{InKeyring: true}})
		wantError(t, err, mail.ErrSignIn, "no answer")
	})
}

func TestLongTokensStayOutOfTheFile(t *testing.T) {
	w := newWorld(t)
	w.store.Keyring = &memoryKeyring{secrets: map[string]string{}}
	long := token{Refresh: strings.Repeat("r", 512), Access: strings.Repeat("a", 2048)}
	_, err := w.store.save(Account{Address: fakegmail.Address}, long)
	w.must(err)
	in, err := w.store.signIn("")
	w.must(err)
	if got, err := w.store.token(in); err != nil || got.Refresh != long.Refresh || !in.InKeyring {
		t.Errorf("got %+v, %v; in the keyring: %v", got, err, in.InKeyring)
	}
}

func TestLogoutAlsoRemovesAnEarlierTokenFromTheKeyring(t *testing.T) {
	w := newWorld(t)
	keyring := &memoryKeyring{secrets: map[string]string{}}
	w.store.Keyring = keyring
	w.signIn()
	keyring.failure = errors.New("locked")
	w.signIn()
	keyring.failure = nil
	if left, err := w.store.Remove(fakegmail.Address); left != nil || err != nil || len(keyring.secrets) > 0 {
		t.Errorf("after a logout: %v, %v, %v", left, err, keyring.secrets)
	}
}
