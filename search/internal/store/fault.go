package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"gskim/search/mail"
)

const (
	// errUnreadable is stored data that SQLite accepts and gskim cannot decode.
	errUnreadable mail.Kind = "unreadable record"
	errPanicked   mail.Kind = "internal error while writing to the cache"
)

// Fault is a failure of a database file, as opposed to one of a request.
type Fault struct {
	Path string
	// Damaged is true if the content is broken, and false if the file cannot be
	// used, as on a full or read-only disk.
	Damaged bool
	cause   error
	// seen is the file as it was, since another process may replace it first.
	seen fs.FileInfo
}

func (f *Fault) Error() string {
	if f.Damaged && f.InCache() {
		return fmt.Sprintf("%s is damaged (%v); `gskim cache clear` replaces it", f.Path, f.cause)
	} else if f.Damaged {
		return fmt.Sprintf("%s is damaged (%v); rename it, and gskim starts a new one", f.Path, f.cause)
	}
	return fmt.Sprintf("cannot use %s (%v); check that the disk has room and that you may write there", f.Path, f.cause)
}

// InCache reports whether the file is a cache, which holds nothing of its own.
func (f *Fault) InCache() bool { return filepath.Base(f.Path) == cacheFile }

// Discard removes the damaged files.
func (f *Fault) Discard() error { return f.eachFile(os.Remove) }

// SetAside renames the damaged files, so that new ones can take their place.
// The database's new path is its old one and the suffix.
func (f *Fault) SetAside(suffix string) error {
	return f.eachFile(func(path string) error {
		return os.Rename(path, f.Path+suffix+strings.TrimPrefix(path, f.Path))
	})
}

func (f *Fault) eachFile(do func(path string) error) error {
	if now, err := os.Stat(f.Path); err != nil || !os.SameFile(now, f.seen) {
		return nil //nolint:nilerr // another process has dealt with it
	}
	for _, path := range files(f.Path) {
		if err := do(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// explain turns the errors that are about the file into a Fault.
func (db *database) explain(err error) error {
	if err == nil || db.path == "" {
		return err
	}
	fault := &Fault{Path: db.path, cause: err, Damaged: errors.Is(err, errUnreadable)}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xff {
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
			fault.Damaged = true
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM:
		case sqlite3.SQLITE_BUSY:
			return fmt.Errorf("another gskim keeps %s locked; if it is suspended, resume it with `fg` or end it", db.path)
		default:
			return fmt.Errorf("%s: %w", db.path, err)
		}
	} else if _, ok := errors.AsType[*fs.PathError](err); !ok && !fault.Damaged {
		return err
	}
	fault.seen, _ = os.Stat(db.path)
	return fault
}
