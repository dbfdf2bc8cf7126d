package store

import (
	_ "embed" // the schema
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

const (
	stateFile   = "state.db"
	queriesKept = 500
)

//go:embed state.sql
var stateVersion1 string

// State is what only this machine knows: waiting changes, undo, unsent replies
// and past queries. A write is on disk when it returns. The file is made by the
// first write, so that a search never waits for the disk.
type State struct {
	dir string

	mu     sync.Mutex
	db     *database
	closed bool
}

// NewState is the state in dir. An empty dir means memory.
func NewState(dir string) *State { return &State{dir: dir} }

// database gives nil if there is no file and create is false.
func (s *State) database(create bool) (*database, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db != nil {
		return s.db, nil
	}
	if s.closed {
		return nil, fs.ErrClosed
	}
	if !create && s.dir != "" {
		if _, err := os.Stat(filepath.Join(s.dir, stateFile)); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			return nil, nil
		}
	}
	var err error
	s.db, err = open(s.dir, format{file: stateFile, migrations: []string{stateVersion1}, synchronous: "FULL"})
	return s.db, err
}

// existing runs use on the database if there is one.
func (s *State) existing(use func(*database) error) error {
	db, err := s.database(false)
	if db == nil {
		return err
	}
	return use(db)
}

func (s *State) read(work func(*txn)) error {
	return s.existing(func(db *database) error { return db.read(work) })
}

func (s *State) write(work func(*txn)) error {
	db, err := s.database(true)
	if err != nil {
		return err
	}
	return db.write(work)
}

// Open opens the database ahead of its first use, if there is one.
func (s *State) Open() error {
	_, err := s.database(false)
	return err
}

// Close closes the database.
func (s *State) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.db == nil {
		return nil
	}
	return s.db.Close()
}

// Check reads the whole database and reports damage.
func (s *State) Check() error { return s.existing((*database).Check) }

// Bytes is the room that the state takes on disk.
func (s *State) Bytes() (size int64, err error) {
	err = s.existing(func(db *database) error {
		size = db.Bytes()
		return nil
	})
	return size, err
}

// Queries lists past queries, newest first.
func (s *State) Queries() (queries []string, err error) {
	err = s.read(func(t *txn) { queries = column[string](t, `SELECT text FROM queries ORDER BY seq DESC`) })
	return queries, err
}

// RememberQuery puts a query at the front of the past ones.
func (s *State) RememberQuery(text string) error {
	return s.write(func(t *txn) {
		t.exec(`INSERT OR REPLACE INTO queries VALUES ((SELECT coalesce(max(seq), 0) + 1 FROM queries), ?)`, text)
		t.exec(`DELETE FROM queries WHERE seq IN (SELECT seq FROM queries ORDER BY seq DESC LIMIT -1 OFFSET ?)`, queriesKept)
	})
}
