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
	// triaged is when the user last changed something.
	triaged time.Time
}

const (
	restTime = 300 * time.Millisecond
	// A body costs three rows, and somebody who is clearing a list opens few. So
	// for triageRun after a change, the cursor has to rest for triageRest.
	triageRun, triageRest = 3 * time.Second, 1500 * time.Millisecond
	// fillPause is how long after a change the quota is kept for the list's own rows.
	fillPause = 30 * time.Second
	// cheapThread bounds what is fetched for a thread that may never be opened.
	cheapThread = 30
)

func (m *model) yieldToTriage() {
	m.triaged = m.opts.Now()
	m.filling.stop()
}

func (m *model) triagedWithin(d time.Duration) bool { return m.opts.Now().Sub(m.triaged).Abs() < d }

// fillCache stores the first page of every tab, and then older mail.
func (m *model) fillCache() {
	if m.filled || m.fillFailed || m.filling.busy() || m.triagedWithin(fillPause) || m.view.list.Len() == 0 && m.view.tab == noTab {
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
		rest := restTime
		if m.reading == nil && m.triagedWithin(triageRun) {
			rest = triageRest
		}
		m.after(&m.resting, rest, m.fetchNeighbours)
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
