package mirror

import (
	"context"
	"errors"

	"gskim/search/internal/quota"
	"gskim/search/mail"
)

// flight is one caller's turn at fetching a thread.
type flight struct {
	priority mail.Priority
	// yield ends the turn, unless its call has gone out already.
	yield context.CancelFunc
	done  chan struct{}
}

// fetchShared lets callers take turns at a thread, so that the later ones find
// it cached. A more urgent caller does not wait behind one that is waiting for
// background quota: it takes the turn away.
func (m *Mirror) fetchShared(ctx context.Context, w Want) error {
	for ctx.Err() == nil {
		if again, err := m.tryTurn(ctx, w); !again {
			return err
		}
	}
	return ctx.Err()
}

func (m *Mirror) tryTurn(ctx context.Context, w Want) (again bool, err error) {
	ctx, yield := context.WithCancel(ctx)
	own := &flight{priority: quota.PriorityOf(ctx), yield: yield, done: make(chan struct{})}
	defer m.release(w.Thread, own)
	ahead, claimed := m.claim(w.Thread, own)
	if ahead != nil {
		select {
		case <-ahead.done:
		case <-ctx.Done():
			return true, nil
		}
	}
	if !claimed {
		return true, nil
	}
	err = m.fetch(ctx, w)
	return ctx.Err() != nil && errors.Is(err, context.Canceled), err
}

// claim takes the next turn, unless the flight ahead is at least as urgent.
func (m *Mirror) claim(id mail.ThreadID, own *flight) (ahead *flight, claimed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if ahead = m.flights[id]; ahead != nil {
		if ahead.priority <= own.priority {
			return ahead, false
		}
		ahead.yield()
	}
	m.flights[id] = own
	return ahead, true
}

func (m *Mirror) release(id mail.ThreadID, own *flight) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.flights[id] == own {
		delete(m.flights, id)
	}
	own.yield()
	close(own.done)
}
