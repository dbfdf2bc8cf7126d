package auth

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"gskim/search/mail"
)

const (
	fileVersion = 1
	// The longest that a writer can hold the lock is one slow keyring call.
	lockTimeout = 3 * keyringWriteTimeout
)

var errDamaged = errors.New("is damaged")

// contents is the stored format of all sign-ins. Its version also stands for
// the tokens in the keyring, which are only ever found through it.
type contents struct {
	Version int `json:"version"`
	// Client is the one that was given last.
	Client *Client `json:"client,omitempty"`
	// SignIns are in the order in which their accounts were added.
	SignIns []signIn `json:"signIns,omitempty"`
	// Owners are newest first.
	Owners []owner `json:"accessTokens,omitempty"`
}

// Path is the file that holds the sign-ins.
func (s Store) Path() string { return filepath.Join(s.Dir, "sign-ins.json") }

// read needs no lock, because the file is only ever replaced whole.
func (s Store) read() (contents, error) {
	data, err := os.ReadFile(s.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return contents{}, nil
	}
	if err != nil {
		return contents{}, fmt.Errorf("cannot read the sign-ins: %w", err)
	}
	var c contents
	// A field of an unexpected type does not keep Unmarshal from reading Version.
	err = json.Unmarshal(data, &c)
	switch {
	case c.Version > fileVersion:
		return contents{}, fmt.Errorf("%s was written by a newer gskim (format %d, and this one reads %d). "+
			"Upgrade gskim; the file is untouched", s.Path(), c.Version, fileVersion)
	case err != nil || c.Version < 1:
		return contents{}, mail.ErrSignIn.Errorf("%s %w. Run `gskim login --client FILE`; "+
			"cached mail and waiting changes are kept", s.Path(), errDamaged)
	}
	return c, nil
}

// update changes the file under a lock that other processes honour. A damaged
// file is set aside, so that signing in again always helps.
func (s Store) update(change func(*contents) error) error {
	unlock, err := s.lock()
	if err != nil {
		return unwritable(s.Dir, err)
	}
	defer unlock()

	c, err := s.read()
	if errors.Is(err, errDamaged) {
		err = s.setAside()
	}
	if err != nil {
		return err
	}
	if err := change(&c); err != nil {
		return err
	}
	c.Version = fileVersion
	data, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return err
	}
	if err := replace(s.Path(), append(data, '\n')); err != nil {
		return unwritable(s.Dir, err)
	}
	return nil
}

// setAside picks a new name each time, so that no earlier copy is lost.
func (s Store) setAside() error {
	aside := s.Path() + ".damaged-" + rand.Text()[:8]
	if err := os.Rename(s.Path(), aside); err != nil {
		return unwritable(s.Dir, err)
	}
	if s.Notify != nil {
		s.Notify("The file of sign-ins was damaged and has been set aside as " + aside + ". It may hold tokens: delete it once you have signed in again")
	}
	return nil
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write to %s: %w. Make room or allow writing there, or set GSKIM_HOME to another folder", dir, err)
}

func (s Store) lock() (unlock func(), err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(s.Dir, "sign-ins.lock"), flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking the sign-ins: %w", err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// replace writes a file that only the user can read. After a crash or on a full
// disk the path holds either the old contents or the new.
func replace(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
