package mirror

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/quota"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

const (
	// workers outnumber the calls in flight, so that the next call is waiting
	// while an answer is being stored.
	workers = 2 * quota.MaxWidth
	// rounds bounds how often a thread may change under a fetch.
	rounds = 5
	// readAtOnce bounds the memory that a look at many threads takes.
	readAtOnce = 1000
)

// Gap is a want that the cache does not meet.
type Gap struct {
	Want
	// Units is the price of meeting it.
	Units int
	// Unknown is true if not even the thread's members are known.
	Unknown bool
	// Doubted is true if the thread is cached and stale.
	Doubted bool
}

// Gaps finds the wants that the cache does not meet.
func (m *Mirror) Gaps(wants []Want) ([]Gap, error) {
	var gaps []Gap
	for some := range slices.Chunk(wants, readAtOnce) {
		cached, err := m.cache.Threads(ThreadsOf(some), store.LabelsOnly)
		if err != nil {
			return nil, err
		}
		for _, w := range some {
			t := cached[w.Thread]
			if units, stale := w.Cost(t), t.Trust == store.Stale; units > 0 {
				gaps = append(gaps, Gap{Want: w, Units: units, Unknown: stale && !t.Loaded(), Doubted: stale && t.Loaded()})
			}
		}
	}
	return gaps, nil
}

// Fetch gets what the cache lacks of the wanted threads, the first ones first.
// A thread that Gmail no longer has ends up empty. stored, which may be nil, is
// called from many goroutines as each is done.
func (m *Mirror) Fetch(ctx context.Context, wants []Want, stored func(Gap)) error {
	gaps, err := m.Gaps(wants)
	if err == nil && m.listingIsCheaper(gaps) {
		if err = m.reverify(ctx, true); err == nil {
			gaps, err = m.Gaps(wants)
		}
	}
	for round := 0; err == nil && len(gaps) > 0; round++ {
		if round == rounds {
			return fmt.Errorf("thread %s keeps changing while it is fetched; try again", gaps[0].Thread)
		}
		if err = m.fill(ctx, gaps, stored); err != nil {
			return err
		}
		again := make([]Want, len(gaps))
		for i, gap := range gaps {
			again[i] = Want{Thread: gap.Thread, Depth: gap.Depth}
		}
		gaps, err = m.Gaps(again)
	}
	return err
}

// listingIsCheaper weighs gets of the doubted threads against a listing for each label.
func (m *Mirror) listingIsCheaper(gaps []Gap) bool {
	doubted := 0
	for _, gap := range gaps {
		if gap.Doubted {
			doubted += gap.Units
		}
	}
	if doubted == 0 {
		return false
	}
	box, err := m.cache.Mailbox()
	return err == nil && doubted > (len(box.Labels)+2)*gmailapi.ListCost
}

// fill starts no more work after a failure, and lets what is under way finish.
func (m *Mirror) fill(ctx context.Context, gaps []Gap, stored func(Gap)) error {
	var next atomic.Int64
	var failed atomic.Bool
	crew := make([]*task.Task[struct{}], min(workers, len(gaps)))
	for w := range crew {
		crew[w] = task.Run(func() error {
			for i := next.Add(1) - 1; i < int64(len(gaps)) && !failed.Load(); i = next.Add(1) - 1 {
				if err := m.fetchShared(ctx, gaps[i].Want); err != nil {
					failed.Store(true)
					return fmt.Errorf("thread %s: %w", gaps[i].Thread, err)
				}
				if stored != nil {
					stored(gaps[i])
				}
			}
			return nil
		})
	}
	var first error
	for _, worker := range crew {
		if err := worker.Err(ctx); first == nil {
			first = err
		}
	}
	return first
}

// fetch makes the one call that the thread needs, if it still needs any.
func (m *Mirror) fetch(ctx context.Context, w Want) error {
	cached, err := m.cache.Thread(w.Thread, store.LabelsOnly)
	if err != nil {
		return err
	}
	lone, whole := w.lack(cached)
	if lone == "" && !whole {
		return nil
	}
	since, err := m.following(ctx)
	if err != nil {
		return err
	}
	if !whole {
		message, err := m.gmail.Message(ctx, lone, w.Depth)
		if errors.Is(err, mail.ErrNotFound) {
			return m.cache.Forget(mail.Ref{Message: lone, Thread: w.Thread})
		} else if err != nil {
			return err
		}
		return m.cache.PutMessage(since, message)
	}
	depth := w.Depth
	if cached.Trust == store.Stale && cached.Loaded() && len(cached.WithBody) == len(cached.Messages) {
		depth = gmailapi.Summary // a new member's body follows in the next round
	}
	messages, err := m.gmail.Thread(ctx, w.Thread, depth, cached.WithBody)
	if err != nil && !errors.Is(err, mail.ErrNotFound) {
		return err
	}
	return m.cache.PutThread(since, w.Thread, messages)
}

// following gives the mark, and takes history up again if the cache was cleared.
func (m *Mirror) following(ctx context.Context) (store.Mark, error) {
	mark, err := m.cache.Mark()
	if err != nil || mark.Cursor != 0 {
		return mark, err
	}
	profile, err := m.gmail.Profile(ctx)
	if err != nil {
		return mark, err
	}
	if err := m.cache.Begin(profile.History); err != nil {
		return mark, err
	}
	return m.cache.Mark()
}
