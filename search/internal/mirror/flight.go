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
		turn, yield := context.WithCancel(ctx)
		own := &flight{priority: quota.PriorityOf(ctx), yield: yield, done: make(chan struct{})}
		if other := m.claim(w.Thread, own); other != nil {
			yield()
			if own.priority < other.priority {
				other.yield()
			}
			select {
			case <-other.done:
			case <-ctx.Done():
			}
			continue
		}
		if yielded, err := m.takeTurn(turn, own, w); !yielded {
			return err
		}
	}
	return ctx.Err()
}

// claim takes the turn and returns nil, or returns the flight that has it.
func (m *Mirror) claim(id mail.ThreadID, own *flight) *flight {
	m.mu.Lock()
	defer m.mu.Unlock()
	other := m.flights[id]
	if other == nil {
		m.flights[id] = own
	}
	return other
}

func (m *Mirror) takeTurn(ctx context.Context, own *flight, w Want) (yielded bool, err error) {
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.flights, w.Thread)
		own.yield()
		close(own.done)
	}()
	err = m.fetch(ctx, w)
	return ctx.Err() != nil && errors.Is(err, context.Canceled), err
}
