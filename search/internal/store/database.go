// Package store holds all of gskim's SQL. An account has two databases: a
// Cache that can always be rebuilt from Gmail, and a State that cannot.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the database/sql driver
)

// format describes one kind of database.
type format struct {
	file string
	// migrations[n] takes a database from version n to n+1. Released entries
	// never change: a new version is a new entry.
	migrations  []string
	synchronous string
}

// database is one SQLite file, or a database in memory.
type database struct {
	pool *pool
	path string
	// writing queues this process's writers, which SQLite would make poll.
	writing sync.Mutex
}

// open opens or creates the database in dir. An empty dir means memory.
func open(dir string, f format) (*database, error) {
	db := &database{}
	name, connections := ":memory:?", 1
	if dir != "" {
		db.path = filepath.Join(dir, f.file)
		if err := createPrivate(db.path); err != nil {
			return nil, db.explain(err)
		}
		absolute, err := filepath.Abs(db.path)
		if err != nil {
			return nil, err
		}
		location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
		name, connections = location.String()+"?", 3
	}
	handle, err := sql.Open("sqlite", name+"_busy_timeout=10000&_synchronous="+f.synchronous+
		"&_pragma="+firstCache+"&_pragma=temp_store(MEMORY)&_pragma=journal_size_limit(16777216)")
	if err != nil {
		return nil, err
	}
	db.pool = newPool(handle, connections)
	if err := db.migrate(f.migrations); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// createPrivate makes the file before SQLite does, which copies its mode to
// the journal files. It leaves an existing file unopened, because closing any
// handle of a file drops the locks that this process holds on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (db *database) migrate(migrations []string) error {
	if version, err := db.version(migrations); err != nil || version == len(migrations) {
		return err
	}
	if db.path != "" {
		// Switching to WAL does not wait for other processes as a transaction does.
		lock := flock.New(db.path + ".lock")
		if err := lock.Lock(); err != nil {
			return db.explain(err)
		}
		defer func() { _ = lock.Close() }()
		if err := db.outside("PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	version, err := db.version(migrations)
	if err != nil {
		return err
	}
	return db.write(func(t *txn) {
		for _, step := range migrations[version:] {
			t.exec(step)
		}
		t.exec(fmt.Sprintf("PRAGMA user_version = %d", len(migrations)))
	})
}

func (db *database) version(migrations []string) (int, error) {
	var version int
	if err := db.read(func(t *txn) { t.row("PRAGMA user_version", nil, &version) }); err != nil {
		return 0, err
	}
	if version < 0 {
		return 0, db.explain(errUnreadable)
	}
	if version > len(migrations) {
		return 0, fmt.Errorf("%s was written by a newer gskim (format %d, and this one reads up to %d); upgrade gskim",
			db.path, version, len(migrations))
	}
	return version, nil
}

// Close closes the database once the work under way has ended.
func (db *database) Close() error {
	db.writing.Lock()
	defer db.writing.Unlock()
	return db.pool.close()
}

// Bytes is the room that the database takes on disk.
func (db *database) Bytes() int64 {
	var total int64
	for _, path := range files(db.path) {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	return total
}

// Check reads the whole database and reports damage.
func (db *database) Check() error {
	return db.read(func(t *txn) {
		var verdict string
		if t.row("PRAGMA quick_check(1)", nil, &verdict) && verdict != "ok" {
			t.fail(fmt.Errorf("%w: %s", errUnreadable, verdict))
		}
	})
}

func files(path string) []string {
	if path == "" {
		return nil
	}
	return []string{path + "-wal", path + "-shm", path}
}
