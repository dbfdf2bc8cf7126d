package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
)

// txn is a transaction that remembers its first error and does nothing after
// it, so that a run of statements reads as one.
//
// Statements take no context. They are short, and database/sql answers a
// cancelled one by dropping the connection, and a database in memory with it.
type txn struct {
	conn *connection
	// streams end with the transaction.
	streams []*stream
	err     error
}

// args are the values of a statement's placeholders.
type args []any

// scanner reads the current row into its arguments.
type scanner func(into ...any)

// read runs work on one unchanging view of the database.
func (db *database) read(work func(*txn)) error { return db.transact("BEGIN", work) }

// write runs work and keeps all of its changes or none.
func (db *database) write(work func(*txn)) error {
	db.writing.Lock()
	defer db.writing.Unlock()
	return db.transact(beginWrite, work)
}

// beginWrite takes the lock at once, as SQLite does not wait for it later.
const beginWrite = "BEGIN IMMEDIATE"

func (db *database) transact(begin string, work func(*txn)) error {
	return db.explain(db.pool.use(func(c *connection) error {
		t, committed := &txn{conn: c}, false
		defer func() {
			if !committed {
				t.endStreams()
				_, _ = c.run("ROLLBACK") // SQLite may have done that itself
			}
		}()
		t.exec(begin)
		work(t)
		t.endStreams()
		t.exec("COMMIT")
		committed = t.err == nil
		return t.err
	}))
}

// outside runs statements that cannot be part of a transaction.
func (db *database) outside(query string) error {
	return db.explain(db.pool.use(func(c *connection) error {
		_, err := c.run(query)
		return err
	}))
}

// fail records err unless it is nil, and reports whether the transaction has failed.
func (t *txn) fail(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err != nil
}

// exec runs a statement and returns how many rows it changed.
func (t *txn) exec(query string, values ...any) int64 {
	if t.err != nil {
		return 0
	}
	result, err := t.conn.run(query, values...)
	if t.fail(err) {
		return 0
	}
	changed, err := result.RowsAffected()
	t.fail(err)
	return changed
}

// stream reads the rows of a query as they are needed.
type stream struct {
	t         *txn
	query     string
	statement *sql.Stmt
	rows      *sql.Rows
}

// stream makes a stream that may be left unfinished.
func (t *txn) stream(query string) *stream {
	s := &stream{t: t, query: query}
	t.streams = append(t.streams, s)
	return s
}

func (t *txn) endStreams() {
	for _, s := range t.streams {
		s.end()
	}
}

// start runs the query anew.
func (s *stream) start(values args) {
	if s.end(); s.t.err != nil {
		return
	}
	var err error
	if s.statement, err = s.t.conn.take(s.query); !s.t.fail(err) {
		s.rows, err = s.statement.Query(values...) //nolint:rowserrcheck // end checks
		s.t.fail(err)
	}
}

func (s *stream) next() bool { return s.t.err == nil && s.rows.Next() }

func (s *stream) scan(into ...any) {
	if err := s.rows.Scan(into...); err != nil {
		s.t.fail(fmt.Errorf("%w: %w", errUnreadable, err))
	}
}

func (s *stream) end() {
	if s.rows != nil {
		s.t.fail(errors.Join(s.rows.Err(), s.rows.Close()))
	}
	if s.statement != nil {
		s.t.conn.putBack(s.query, s.statement)
	}
	s.rows, s.statement = nil, nil
}

// each calls visit for every row.
func (t *txn) each(query string, values args, visit func(scanner)) {
	s := stream{t: t, query: query}
	defer s.end()
	for s.start(values); s.next(); {
		visit(s.scan)
	}
}

// row reads a query's only row, and reports whether there was one.
func (t *txn) row(query string, values args, into ...any) (found bool) {
	t.each(query, values, func(scan scanner) {
		scan(into...)
		found = true
	})
	return found && t.err == nil
}

// column reads a query of one column.
func column[T any](t *txn, query string, values ...any) []T {
	var all []T
	t.each(query, values, func(scan scanner) {
		var one T
		scan(&one)
		all = append(all, one)
	})
	return all
}

// encode gives the value as JSON. A list in this form goes into json_each, so
// that one prepared statement serves any number of ids.
func (t *txn) encode(value any) string {
	data, err := json.Marshal(value)
	t.fail(err)
	return string(data)
}

func (t *txn) decode(data []byte, into any) {
	if err := json.Unmarshal(data, into); err != nil {
		t.fail(fmt.Errorf("%w: %w", errUnreadable, err))
	}
}
