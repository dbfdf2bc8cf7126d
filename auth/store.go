package auth

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"gskim/search/mail"
)

// ErrNobody marks the mail.ErrSignIn of a first run.
var ErrNobody = errors.New("nobody is signed in")

// Store keeps the sign-ins that were made for one endpoint. Several processes
// can use one folder at once, and reading creates nothing.
type Store struct {
	// Dir is made when first written to.
	Dir string
	// Endpoint is the base URL of the Gmail API. Sign-ins that were made for
	// another are out of sight, and so are never sent to this one.
	Endpoint string
	// Keyring holds the tokens if it works. Otherwise, or if it is nil, they go
	// into a file that only the user can read.
	Keyring Keyring
	// Notify hears of a damaged file that was set aside. It may be nil.
	Notify func(string)
}

// Account is what is known of a sign-in without touching its token.
type Account struct {
	Address  string    `json:"address"`
	Client   Client    `json:"client"`
	ReadOnly bool      `json:"readOnly,omitempty"`
	SignedIn time.Time `json:"signedIn"`
	// InKeyring is false if the token is in the store's file.
	InKeyring bool `json:"inKeyring,omitempty"`
}

type signIn struct {
	Account
	// ID tells a renewed sign-in from the one that it replaced.
	ID       string `json:"id"`
	Endpoint string `json:"endpoint"`
	Token    token  `json:"token,omitzero"`
}

// Accounts lists who is signed in, in the order in which they were added.
func (s Store) Accounts() ([]Account, error) {
	c, err := s.read()
	var accounts []Account
	for _, in := range c.SignIns {
		if in.Endpoint == s.Endpoint {
			accounts = append(accounts, in.Account)
		}
	}
	return accounts, err
}

// Account finds the account with this address, or the first one for "".
// It fails with mail.ErrSignIn if there is none.
func (s Store) Account(address string) (Account, error) {
	in, err := s.signIn(address)
	return in.Account, err
}

func (s Store) signIn(address string) (signIn, error) {
	c, err := s.read()
	if err != nil {
		return signIn{}, err
	}
	if i := s.index(c, address); i >= 0 {
		return c.SignIns[i], nil
	}
	return signIn{}, s.explainMissing(c, address)
}

func (s Store) index(c contents, address string) int {
	return slices.IndexFunc(c.SignIns, func(in signIn) bool { return in.Endpoint == s.Endpoint && in.is(address) })
}

func (in signIn) is(address string) bool {
	return address == "" || strings.EqualFold(in.Address, address)
}

func (s Store) explainMissing(c contents, address string) error {
	login := "gskim login"
	if address != "" {
		login += " --account " + address
	}
	if c.Client == nil {
		login += " --client FILE"
	}
	if i := slices.IndexFunc(c.SignIns, func(in signIn) bool { return in.is(address) }); i >= 0 {
		return mail.ErrSignIn.Errorf("the stored sign-in was made for %s and is never sent to %s. "+
			"Check GSKIM_ENDPOINT, or run `%s`", c.SignIns[i].Endpoint, s.Endpoint, login)
	}
	if address != "" {
		return mail.ErrSignIn.Errorf("%s is not signed in. Run `%s`, or see `gskim accounts`", address, login)
	}
	return mail.ErrSignIn.Errorf("%w. Run `gskim login`, or try the sample mailbox with `gskim --demo`", ErrNobody)
}

// Client is the client that was remembered last, if any.
func (s Store) Client() (Client, bool, error) {
	c, err := s.read()
	if err != nil || c.Client == nil {
		return Client{}, false, err
	}
	return *c.Client, true, nil
}

// RememberClient keeps the client for later sign-ins.
func (s Store) RememberClient(client Client) error {
	return s.update(func(c *contents) error {
		c.Client = &client
		return nil
	})
}

// save adds a sign-in, or replaces the one for its address in place.
func (s Store) save(account Account, t token) (Account, error) {
	in := signIn{Account: account, ID: rand.Text(), Endpoint: s.Endpoint}
	err := s.update(func(c *contents) error {
		in.InKeyring = s.Keyring != nil && s.toKeyring(in, t) == nil
		if !in.InKeyring {
			in.Token = t
		}
		if i := s.index(*c, in.Address); i >= 0 {
			c.SignIns[i] = in
		} else {
			c.SignIns = append(c.SignIns, in)
		}
		return nil
	})
	return in.Account, err
}

// saveToken stores a refreshed token, unless its sign-in has been replaced or
// removed in the meantime.
func (s Store) saveToken(in signIn, t token) error {
	return s.update(func(c *contents) error {
		i := slices.IndexFunc(c.SignIns, func(stored signIn) bool { return stored.ID == in.ID })
		switch {
		case i < 0:
		case in.InKeyring:
			return s.toKeyring(in, t)
		default:
			c.SignIns[i].Token = t
		}
		return nil
	})
}

// Remove forgets the account and its tokens, and keeps the client. It does not
// revoke the grant, since Google would end it for the whole Cloud project.
// left tells why a token had to be left in the keyring.
func (s Store) Remove(address string) (left, err error) {
	err = s.update(func(c *contents) error {
		c.Owners = slices.DeleteFunc(c.Owners, func(o owner) bool {
			return o.Endpoint == s.Endpoint && strings.EqualFold(o.Address, address)
		})
		if i := s.index(*c, address); i >= 0 {
			// An earlier sign-in may have put a token there, even if this one could not.
			if err := s.deleteFromKeyring(c.SignIns[i]); c.SignIns[i].InKeyring {
				left = err
			}
			c.SignIns = slices.Delete(c.SignIns, i, i+1)
		}
		return nil
	})
	return left, err
}
