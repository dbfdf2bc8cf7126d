package auth

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// Access tokens last an hour, so only the newest are worth remembering.
const maxOwners = 32

// owner ties an access token that the user supplied to its account.
type owner struct {
	Hash     string `json:"sha256"`
	Endpoint string `json:"endpoint"`
	Address  string `json:"address"`
}

// Owner is the address that was remembered for an access token, or "".
func (s Store) Owner(accessToken string) (string, error) {
	c, err := s.read()
	if i := slices.IndexFunc(c.Owners, s.owns(accessToken)); i >= 0 {
		return c.Owners[i].Address, nil
	}
	return "", err
}

// RememberOwner records whose an access token is, which saves asking Gmail
// before the cache can be opened. Only a hash of the token is kept.
func (s Store) RememberOwner(accessToken, address string) error {
	return s.update(func(c *contents) error {
		others := slices.DeleteFunc(c.Owners, s.owns(accessToken))
		newest := owner{Hash: hash(accessToken), Endpoint: s.Endpoint, Address: address}
		c.Owners = append([]owner{newest}, others[:min(len(others), maxOwners-1)]...)
		return nil
	})
}

func (s Store) owns(accessToken string) func(owner) bool {
	sum := hash(accessToken)
	return func(o owner) bool { return o.Hash == sum && o.Endpoint == s.Endpoint }
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
