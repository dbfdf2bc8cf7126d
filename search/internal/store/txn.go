package store

import (
	"context"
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
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

// args are the values of a statement's placeholders.
type args []any

// scanner reads the current row into its arguments.
type scanner func(into ...any)

// read runs work on one unchanging view of the database.
func (db *database) read(work func(*txn)) error {
	return db.transact(&sql.TxOptions{ReadOnly: true}, work)
}

// write runs work and keeps all of its changes or none.
func (db *database) write(work func(*txn)) error {
	db.writing.Lock()
	defer db.writing.Unlock()
	return db.transact(nil, work)
}

func (db *database) transact(options *sql.TxOptions, work func(*txn)) error {
	tx, err := db.sql.BeginTx(context.Background(), options)
	if err != nil {
		return db.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	t := &txn{tx: tx, prepared: make(map[string]*sql.Stmt)}
	if work(t); t.err != nil {
		return db.explain(t.err)
	}
	return db.explain(tx.Commit())
}

// fail records err unless it is nil, and reports whether the transaction has failed.
func (t *txn) fail(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err != nil
}

func (t *txn) statement(query string) *sql.Stmt {
	if t.err != nil {
		return nil
	}
	if t.prepared[query] == nil {
		statement, err := t.tx.Prepare(query)
		if t.fail(err) {
			return nil
		}
		t.prepared[query] = statement
	}
	return t.prepared[query]
}

// exec runs a statement and returns how many rows it changed.
func (t *txn) exec(query string, values ...any) int64 {
	statement := t.statement(query)
	if statement == nil {
		return 0
	}
	result, err := statement.Exec(values...)
	if t.fail(err) {
		return 0
	}
	changed, err := result.RowsAffected()
	t.fail(err)
	return changed
}

// each calls visit for every row. visit must not run the same query.
func (t *txn) each(query string, values args, visit func(scanner)) {
	statement := t.statement(query)
	if statement == nil {
		return
	}
	rows, err := statement.Query(values...)
	if t.fail(err) {
		return
	}
	scan := func(into ...any) {
		if err := rows.Scan(into...); err != nil {
			t.fail(fmt.Errorf("%w: %w", errUnreadable, err))
		}
	}
	for t.err == nil && rows.Next() {
		visit(scan)
	}
	t.fail(errors.Join(rows.Err(), rows.Close()))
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
