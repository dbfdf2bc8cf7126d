package search

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"gskim/search/internal/store"
)

// Usage describes what is stored for an account.
type Usage struct {
	Messages int
	Threads  int
	Bodies   int
	// Oldest is when the oldest cached message was received.
	Oldest     time.Time
	CacheBytes int64
	StateBytes int64
	// Waiting counts actions, and Replies replies, that have not been sent.
	Waiting int
	Replies int
}

// Inspect tells what is stored. It creates nothing and needs no network. With
// an error it still tells what it could read.
func Inspect(_ context.Context, dirs Dirs) (usage Usage, err error) {
	cacheErr := withCache(dirs, func(cache *store.Cache) error {
		contents, err := cache.Contents()
		usage.Messages, usage.Threads, usage.Bodies, usage.Oldest = contents.Messages, contents.Threads, contents.Bodies, contents.Oldest
		usage.CacheBytes = cache.Bytes()
		return err
	})
	state := store.NewState(dirs.State)
	actions, actionsErr := state.Unsettled()
	for _, action := range actions {
		if !action.Delivered() {
			usage.Waiting++
		}
	}
	replies, repliesErr := state.Replies()
	size, sizeErr := state.Bytes()
	usage.Replies, usage.StateBytes = len(replies), size
	return usage, errors.Join(cacheErr, cmp.Or(actionsErr, repliesErr, sizeErr), state.Close())
}

// Check reads all that is stored and reports damage.
func Check(_ context.Context, dirs Dirs) error {
	state := store.NewState(dirs.State)
	return errors.Join(withCache(dirs, (*store.Cache).Check), state.Check(), state.Close())
}

// ClearCache empties the cache. Waiting changes, undo and unsent replies stay.
func ClearCache(_ context.Context, dirs Dirs) error {
	err := withCache(dirs, (*store.Cache).Clear)
	// Emptying in place needs an intact file, and some room.
	if fault, ok := errors.AsType[*store.Fault](err); ok {
		return fault.Discard()
	}
	return err
}

// withCache runs work on the cache if there is one.
func withCache(dirs Dirs, work func(*store.Cache) error) error {
	if _, err := os.Stat(store.CachePath(dirs.Cache)); dirs.Cache == "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	cache, err := store.OpenCache(dirs.Cache)
	if err != nil {
		return err
	}
	return errors.Join(work(cache), cache.Close())
}
