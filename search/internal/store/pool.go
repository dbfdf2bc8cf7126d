package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"sync"
)

// pool keeps connections together with their prepared statements. Preparing
// costs more than most of gskim's statements do, and database/sql can keep a
// statement for a transaction only by preparing it on a second connection.
type pool struct {
	db *sql.DB
	// places holds a token for each connection that may be used.
	places chan struct{}

	mu   sync.Mutex
	idle []*connection
}

type connection struct {
	*sql.Conn
	// prepared holds the statements that are not running.
	prepared map[string][]*sql.Stmt
	uses     int
}

// A connection starts with a small page cache, since touching fresh memory costs
// a short command more than reading a page twice. One that lasts gets a larger.
const (
	firstCache   = "cache_size(32)"
	lastingCache = "cache_size(-2000)"
	lastingUses  = 8
)

func newPool(db *sql.DB, size int) *pool {
	p := &pool{db: db, places: make(chan struct{}, size)}
	for range size {
		p.places <- struct{}{}
	}
	return p
}

// use runs work on the connection that was used last, whose pages are warm.
func (p *pool) use(work func(*connection) error) error {
	if _, open := <-p.places; !open {
		return fs.ErrClosed
	}
	defer func() { p.places <- struct{}{} }()
	c := p.takeIdle()
	if c == nil {
		conn, err := p.db.Conn(context.Background())
		if err != nil {
			return err
		}
		c = &connection{Conn: conn, prepared: make(map[string][]*sql.Stmt)}
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, c)
	}()
	if c.uses++; c.uses == lastingUses {
		if _, err := c.run("PRAGMA " + lastingCache); err != nil {
			return err
		}
	}
	return work(c)
}

func (p *pool) takeIdle() (c *connection) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		c, p.idle = p.idle[last], p.idle[:last]
	}
	return c
}

// close waits for the work under way. It must not run beside itself.
func (p *pool) close() error {
	for range cap(p.places) {
		if _, open := <-p.places; !open {
			return nil
		}
	}
	close(p.places)
	var errs []error
	for _, c := range p.idle {
		for _, statements := range c.prepared {
			for _, statement := range statements {
				errs = append(errs, statement.Close())
			}
		}
		errs = append(errs, c.Close())
	}
	return errors.Join(append(errs, p.db.Close())...)
}

// take gives a statement that is the caller's own until it is put back.
func (c *connection) take(query string) (*sql.Stmt, error) {
	if last := len(c.prepared[query]) - 1; last >= 0 {
		statement := c.prepared[query][last]
		c.prepared[query] = c.prepared[query][:last]
		return statement, nil
	}
	return c.PrepareContext(context.Background(), query)
}

func (c *connection) putBack(query string, statement *sql.Stmt) {
	c.prepared[query] = append(c.prepared[query], statement)
}

// run runs a statement that gives no rows.
func (c *connection) run(query string, values ...any) (sql.Result, error) {
	statement, err := c.take(query)
	if err != nil {
		return nil, err
	}
	defer c.putBack(query, statement)
	return statement.Exec(values...)
}
