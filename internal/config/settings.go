// Package config gathers the settings from the environment and the optional
// TOML file, and says where things are stored.
package config

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"gskim/auth"
	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

const (
	// GoogleEndpoint is the base URL of the real Gmail API.
	GoogleEndpoint = "https://gmail.googleapis.com/"
	// DefaultQuota is the units a minute that Google gives a new Cloud project.
	DefaultQuota = 6000
)

// Settings is all that the user has chosen, checked and with defaults filled in.
type Settings struct {
	Paths Paths
	// Endpoint ends in a slash.
	Endpoint string
	// AccessToken, if set, stands in for a stored sign-in.
	AccessToken string
	// MCPToken, if set, is what the MCP server demands over HTTP.
	MCPToken string
	// Quota is in units a minute, and 0 turns pacing off.
	Quota int
	// Account is the default account, or "" for the first that signed in.
	Account string

	Views []View
	// Keys is what keymap.New takes, and has accepted.
	Keys  map[string][]string
	Theme theme.Mode
	// DateFormat is a Go time layout, or "" for dates by their age.
	DateFormat string
	Downloads  string
}

// View is a saved search.
type View struct {
	Name  string `toml:"name"`
	Query string `toml:"query"`
}

// Keymap is the key table with the user's changes.
func (s Settings) Keymap() (keymap.Map, error) { return keymap.New(s.Keys) }

// Load reads the file, if there is one, and then the variables, which win.
// A bad setting is mail.ErrInvalid.
func Load(getenv func(name string) string) (Settings, error) {
	paths, err := newPaths(getenv("GSKIM_HOME"))
	if err != nil {
		return Settings{}, fmt.Errorf("GSKIM_HOME: %w", err)
	}
	s := Settings{Paths: paths, Quota: DefaultQuota, Theme: theme.Auto, Downloads: xdg.UserDirs.Download}
	if err := s.readFile(); err != nil {
		return Settings{}, err
	}
	if err := s.readVariables(func(name string) string { return strings.TrimSpace(getenv(name)) }); err != nil {
		return Settings{}, err
	}
	return s, nil
}

func (s *Settings) readVariables(getenv func(string) string) error {
	s.Endpoint = strings.TrimRight(cmp.Or(getenv("GSKIM_ENDPOINT"), GoogleEndpoint), "/") + "/"
	if !auth.SafeURL(s.Endpoint) || strings.ContainsAny(s.Endpoint, "?#") {
		return mail.ErrInvalid.Errorf("GSKIM_ENDPOINT must be a base URL that is https, or http on loopback, such as %s", GoogleEndpoint)
	}

	s.AccessToken, s.MCPToken = getenv("GSKIM_ACCESS_TOKEN"), getenv("GSKIM_MCP_TOKEN")
	for _, name := range []string{"GSKIM_ACCESS_TOKEN", "GSKIM_MCP_TOKEN"} {
		if strings.ContainsFunc(getenv(name), func(r rune) bool { return r <= ' ' || r > '~' }) {
			return mail.ErrInvalid.Errorf(`%s must be the token alone: ASCII, with no spaces and no "Bearer"`, name)
		}
	}

	if text := getenv("GSKIM_QUOTA"); text != "" {
		quota, err := strconv.Atoi(text)
		if err != nil || quota < 0 {
			return mail.ErrInvalid.Errorf("GSKIM_QUOTA is %.40q: %s", text, quotaRule)
		}
		s.Quota = quota
	}
	return nil
}

const quotaRule = "use a whole number of units a minute, such as 6000, or 0 to turn pacing off"
