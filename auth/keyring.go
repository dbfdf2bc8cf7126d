package auth

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/zalando/go-keyring"

	"gskim/search/mail"
)

const (
	keyringService = "gskim"
	// Reading leaves time to type the password of a locked keyring. Writing
	// gives up sooner, because the file can take the token instead.
	keyringReadTimeout  = 30 * time.Second
	keyringWriteTimeout = 5 * time.Second
)

// Keyring holds secrets by name. Its calls may block for ever.
type Keyring interface {
	Get(name string) (string, error)
	Set(name, secret string) error
	// Delete succeeds if there is no such secret.
	Delete(name string) error
}

// SystemKeyring is the Secret Service, the macOS keychain or the Windows
// credential manager.
type SystemKeyring struct{}

// Get reads a secret.
func (SystemKeyring) Get(name string) (string, error) { return keyring.Get(keyringService, name) }

// Set stores a secret.
func (SystemKeyring) Set(name, secret string) error { return keyring.Set(keyringService, name, secret) }

// Delete removes a secret.
func (SystemKeyring) Delete(name string) error {
	if err := keyring.Delete(keyringService, name); !errors.Is(err, keyring.ErrNotFound) {
		return err
	}
	return nil
}

func (in signIn) secretName() string { return in.Address + " at " + in.Endpoint }

// token reads the sign-in's token from wherever it is kept.
func (s Store) token(in signIn) (token, error) {
	if !in.InKeyring {
		return in.Token, nil
	}
	var t token
	secret, err := s.askKeyring(keyringReadTimeout, func(k Keyring) (string, error) { return k.Get(in.secretName()) })
	if err == nil {
		err = json.Unmarshal([]byte(secret), &t)
	}
	if err != nil {
		return token{}, mail.ErrSignIn.Errorf("the keyring did not give up the sign-in (%w). Unlock it, or run `%s`",
			err, in.LoginCommand())
	}
	return t, nil
}

func (s Store) toKeyring(in signIn, t token) error {
	secret, err := json.Marshal(t)
	if err != nil {
		return err
	}
	_, err = s.askKeyring(keyringWriteTimeout, func(k Keyring) (string, error) { return "", k.Set(in.secretName(), string(secret)) })
	// Windows takes 2,560 bytes, and Google's two tokens together may be that long.
	if errors.Is(err, keyring.ErrSetDataTooBig) && t.Access != "" {
		return s.toKeyring(in, token{Refresh: t.Refresh})
	}
	return err
}

func (s Store) deleteFromKeyring(in signIn) error {
	_, err := s.askKeyring(keyringWriteTimeout, func(k Keyring) (string, error) { return "", k.Delete(in.secretName()) })
	return err
}

// askKeyring abandons a call that takes too long, as it cannot be cancelled.
func (s Store) askKeyring(limit time.Duration, call func(Keyring) (string, error)) (string, error) {
	if s.Keyring == nil {
		return "", errors.New("the keyring is not used while GSKIM_HOME is set")
	}
	type answer struct {
		secret string
		err    error
	}
	done := make(chan answer, 1)
	go func() {
		secret, err := call(s.Keyring)
		done <- answer{secret, err}
	}()
	select {
	case a := <-done:
		return a.secret, a.err
	case <-time.After(limit):
		return "", fmt.Errorf("no answer in %v", limit)
	}
}
