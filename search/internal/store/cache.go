package store

import (
	_ "embed" // the schema
	"path/filepath"
	"sync"
	"time"

	"gskim/search/mail"
)

const cacheFile = "cache.db"

//go:embed cache.sql
var cacheVersion1 string

// Cache is what Gmail last said about the mail that has been seen.
type Cache struct {
	*database
	bodies deflater

	mu sync.Mutex
	// gathering is the group of writes that waits for its turn.
	gathering *writeGroup
}

// OpenCache opens or creates the cache in dir. An empty dir means memory.
func OpenCache(dir string) (*Cache, error) {
	db, err := open(dir, format{file: cacheFile, migrations: []string{cacheVersion1}, synchronous: "NORMAL"})
	if err != nil {
		return nil, err
	}
	return &Cache{database: db}, nil
}

// CachePath is where OpenCache keeps its database.
func CachePath(dir string) string { return filepath.Join(dir, cacheFile) }

type writeGroup struct {
	work []func(*txn)
	done chan struct{}
	err  error
}

// writeTogether shares one transaction with the writes that wait beside it.
// Answers from Gmail come in waves, and the index pays for each commit.
func (c *Cache) writeTogether(work func(*txn)) error {
	c.mu.Lock()
	group, leads := c.gathering, c.gathering == nil
	if leads {
		group = &writeGroup{done: make(chan struct{})}
		c.gathering = group
	}
	group.work = append(group.work, work)
	c.mu.Unlock()
	if leads {
		c.commit(group)
	}
	<-group.done
	return group.err
}

// commit runs a group's writes. If one panics, the others fail and nobody hangs.
func (c *Cache) commit(group *writeGroup) {
	c.writing.Lock()
	defer c.writing.Unlock()
	defer close(group.done)
	c.mu.Lock()
	c.gathering = nil
	c.mu.Unlock()
	group.err = errPanicked
	group.err = c.transact(beginWrite, func(t *txn) {
		for _, work := range group.work {
			work(t)
		}
	})
}

// Contents counts what a cache holds.
type Contents struct {
	Messages int
	Threads  int
	Bodies   int
	Oldest   time.Time
}

// Contents counts what the cache holds.
func (c *Cache) Contents() (contents Contents, err error) {
	err = c.read(func(t *txn) {
		var last place
		t.row(`SELECT count(*), count(DISTINCT thread), (SELECT count(*) FROM bodies), coalesce(max(place), 0) FROM messages`,
			nil, &contents.Messages, &contents.Threads, &contents.Bodies, &last)
		if contents.Messages > 0 {
			contents.Oldest = last.time()
		}
	})
	return contents, err
}

// Clear empties the cache in place, so that a running browser can go on using it.
func (c *Cache) Clear() error {
	err := c.write(func(t *txn) {
		t.exec(`DELETE FROM events; DELETE FROM threads; DELETE FROM missing; DELETE FROM messages; DELETE FROM summaries;
			DELETE FROM bodies; DELETE FROM labelled; DELETE FROM people; DELETE FROM listings; DELETE FROM listing_pages;
			INSERT INTO words (words) VALUES ('delete-all');
			UPDATE mailbox SET epoch = epoch + 1, cursor = 0, log_floor = 0, inbox_unread = 0, labels = '[]', identities = '[]'`)
	})
	if err != nil {
		return err
	}
	return c.outside(`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
}

// People lists the addresses that the user hears from and writes to, most frequent first.
func (c *Cache) People(limit int) (people []mail.Address, err error) {
	err = c.read(func(t *txn) {
		t.each(`SELECT name, email FROM people ORDER BY weight DESC, email LIMIT ?`, args{limit}, func(scan scanner) {
			var a mail.Address
			scan(&a.Name, &a.Email)
			people = append(people, a)
		})
	})
	return people, err
}
