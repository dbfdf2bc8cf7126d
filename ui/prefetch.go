package ui

import (
	"context"
	"time"

	"gskim/search/mail"
)

// prefetch is the work that nobody waits for yet.
type prefetch struct {
	filling            slot
	filled, fillFailed bool
	// resting times the cursor's stay on a thread, and then fetches bodies.
	resting slot
	restsOn mail.ThreadID
	// skimming is busy just after a thread was opened.
	skimming slot
}

const (
	restTime = 300 * time.Millisecond
	// cheapThread bounds what is fetched for a thread that may never be opened.
	cheapThread = 30
)

// fillCache stores the first page of every tab, and then older mail.
func (m *model) fillCache() {
	if m.filled || m.fillFailed || m.filling.busy() || m.view.list.Len() == 0 && m.view.tab == noTab {
		return
	}
	box, views, rows, shown := m.mail, m.views, m.pageSize(), m.view.tab
	m.try(&m.filling, func(ctx context.Context) error {
		for tab, v := range views {
			if tab != shown {
				// One saved search that Gmail dislikes must not stop the rest.
				_, _ = box.Browse(ctx, mail.Window{Query: v.Query, Rows: rows, Priority: mail.Idle}, nil)
			}
		}
		return box.Fill(ctx)
	}, func(err error) { m.filled, m.fillFailed = err == nil, err != nil })
}

// prefetchBodies fetches the current thread and its neighbours once the cursor
// has come to rest.
func (m *model) prefetchBodies() {
	list := m.view.list
	if current := list.Current(); current.Loaded() && current.ID != m.restsOn && m.view.heard {
		m.restsOn = current.ID
		m.after(&m.resting, restTime, m.fetchNeighbours)
	}
}

func (m *model) fetchNeighbours() {
	if m.offline || m.signedOut != nil {
		return
	}
	box, threads, at := m.mail, m.view.list.Threads(), m.view.list.Index()
	places := []int{at, at + 1, at - 1}
	if m.reading != nil {
		places = places[1:]
	}
	m.try(&m.resting, func(ctx context.Context) error {
		for _, i := range places {
			if i < 0 || i >= len(threads) || !threads[i].Loaded() || len(threads[i].Messages) > cheapThread {
				continue
			}
			if _, err := box.Bodies(ctx, threads[i], mail.Prefetch); err != nil {
				return err
			}
		}
		return nil
	}, func(error) {})
}
