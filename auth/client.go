// Package auth signs in to Gmail with OAuth, stores the sign-ins, and hands out
// HTTP clients that carry them.
package auth

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/netip"
	"net/url"
	"os"

	"golang.org/x/oauth2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gskim/search/mail"
)

// Google's client files are about 400 bytes long.
const maxClientFile = 64 << 10

const getDesktopClient = "In the Google Cloud Console open Google Auth Platform, Clients, Create client, " +
	"choose Desktop app, and download its JSON"

// Client is the OAuth client that the user made in the Google Cloud Console.
// The field names are those of Google's client file.
type Client struct {
	ID       string `json:"client_id"`
	Secret   string `json:"client_secret"`
	AuthURL  string `json:"auth_uri"`
	TokenURL string `json:"token_uri"`
}

// ReadClient reads the file that the Console gives for a Desktop client.
// Its errors are mail.ErrInvalid.
func ReadClient(path string) (Client, error) {
	data, err := readText(path)
	if err != nil {
		return Client{}, mail.ErrInvalid.Errorf("cannot read the client file: %w", err)
	}
	client, err := parseClient(data)
	if err != nil {
		return Client{}, mail.ErrInvalid.Errorf("%s %w.\n%s", path, err, getDesktopClient)
	}
	return client, nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(transform.NewReader(io.LimitReader(file, maxClientFile+1), unicode.BOMOverride(transform.Nop)))
}

// parseClient words its errors to follow the name of the file.
func parseClient(data []byte) (Client, error) {
	var file struct {
		Installed *Client `json:"installed"`
		Web       *Client `json:"web"`
		Type      string  `json:"type"`
	}
	if len(data) > maxClientFile {
		return Client{}, errors.New("is far too large to be a client file")
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return Client{}, errors.New("is empty")
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Client{}, errors.New("is not a client file as Google writes it (" + err.Error() + ")")
	}
	switch {
	case file.Installed != nil:
		return *file.Installed, file.Installed.check()
	case file.Web != nil:
		return Client{}, errors.New("is for a Web application client, and gskim needs a Desktop client")
	case file.Type == "service_account":
		return Client{}, errors.New("is a service account key, and gskim needs a Desktop client")
	default:
		return Client{}, errors.New(`has no "installed" section, so it is not a Desktop client file`)
	}
}

func (c Client) check() error {
	switch {
	case c.ID == "":
		return errors.New("has no client_id")
	case c.Secret == "":
		return errors.New("has no client_secret, which Google shows only when the client is created")
	case !SafeURL(c.AuthURL):
		return errors.New("needs an auth_uri that is https, or http on loopback")
	case !SafeURL(c.TokenURL):
		return errors.New("needs a token_uri that is https, or http on loopback")
	}
	return nil
}

func (c Client) config() *oauth2.Config {
	return &oauth2.Config{
		ClientID:     c.ID,
		ClientSecret: c.Secret,
		// Without a style the library tries both, and so repeats each failure.
		Endpoint: oauth2.Endpoint{AuthURL: c.AuthURL, TokenURL: c.TokenURL, AuthStyle: oauth2.AuthStyleInParams},
	}
}

// SafeURL reports whether secrets may be sent to the address: it is https, or
// http that never leaves this machine.
func SafeURL(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.User != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" || u.Scheme == "http" && (ip.IsLoopback() || u.Hostname() == "localhost")
}
