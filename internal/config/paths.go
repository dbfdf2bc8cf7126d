package config

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// Paths says where gskim keeps things. Nothing is made until it is needed.
type Paths struct {
	// File is the configuration file.
	File string
	// Data holds what cannot be fetched again: sign-ins and waiting changes.
	Data string
	// Cache holds mail.
	Cache string
	// OwnHome is set under GSKIM_HOME, which also rules out the keyring.
	OwnHome bool
}

func newPaths(home string) (Paths, error) {
	if home == "" {
		return Paths{
			File:  filepath.Join(xdg.ConfigHome, "gskim", "config.toml"),
			Data:  filepath.Join(xdg.DataHome, "gskim"),
			Cache: filepath.Join(xdg.CacheHome, "gskim"),
		}, nil
	}
	home, err := absolute(home)
	return Paths{
		File:    filepath.Join(home, "config.toml"),
		Data:    filepath.Join(home, "data"),
		Cache:   filepath.Join(home, "cache"),
		OwnHome: true,
	}, err
}

func absolute(path string) (string, error) { return filepath.Abs(ExpandHome(path)) }

// ExpandHome replaces a leading ~. No shell has done so in a configuration
// file, or after the = of a flag.
func ExpandHome(path string) string {
	if inHome(path) {
		return filepath.Join(xdg.Home, path[1:])
	}
	return path
}

func inHome(path string) bool { return strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") }

// AccountDirs gives the folders of one account at the endpoint in use.
func (s Settings) AccountDirs(address string) (cache, state string) {
	name := folderName(s.Endpoint, address)
	return filepath.Join(s.Paths.Cache, name), filepath.Join(s.Paths.Data, name)
}

// folderName is readable, safe on any file system, and unique by its hash.
// Stored mail is found by it, so it must never change.
func folderName(endpoint, address string) string {
	address = strings.ToLower(address)
	readable := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || strings.ContainsRune("@.+-", r) {
			return r
		}
		return '_'
	}, address)
	sum := sha256.Sum256([]byte(endpoint + "\n" + address))
	// The hash goes first, so that no name is hidden or one that Windows reserves.
	return hex.EncodeToString(sum[:6]) + "-" + strings.TrimRight(readable[:min(len(readable), 64)], ".")
}
