package store

import (
	"strings"
	"testing"

	"gskim/search/internal/task"
)

func openCache(t *testing.T, dir string) *Cache {
	t.Helper()
	cache, err := OpenCache(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cache.Close() })
	return cache
}

func TestPanicInAWriteKeepsNothingAndBlocksNobody(t *testing.T) {
	cache := openCache(t, t.TempDir())
	for _, write := range []func(func(*txn)) error{cache.write, cache.writeTogether} {
		err := task.Run(func() error {
			return write(func(t *txn) {
				t.exec(`UPDATE mailbox SET inbox_unread = 7`)
				t.each(`SELECT 1`, nil, func(scanner) { panic("a bug") })
			})
		}).Err(t.Context())
		if err == nil || !strings.Contains(err.Error(), "a bug") {
			t.Fatalf("got the error %v", err)
		}
		if err := write(func(t *txn) { t.exec(`UPDATE mailbox SET inbox_unread = inbox_unread + 1`) }); err != nil {
			t.Fatal(err)
		}
	}
	if box, err := cache.Mailbox(); err != nil || box.InboxUnread != 2 {
		t.Fatalf("got %d and the error %v, want 2", box.InboxUnread, err)
	}
}

func TestWriterThatNeverEndsIsNamedAndReadingGoesOn(t *testing.T) {
	dir := t.TempDir()
	suspended, cache := openCache(t, dir), openCache(t, dir)
	if err := cache.outside(`PRAGMA busy_timeout = 1`); err != nil {
		t.Fatal(err)
	}
	err := suspended.write(func(*txn) {
		if err := cache.SetInboxUnread(1); err == nil || !strings.Contains(err.Error(), "suspended") {
			t.Errorf("got the error %v", err)
		}
		if _, err := cache.Mailbox(); err != nil {
			t.Error(err)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := cache.SetInboxUnread(1); err != nil {
		t.Error(err)
	}
}
