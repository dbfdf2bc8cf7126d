package ui

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
)

// event is the second half of a piece of work. It runs inside Update, so it may
// touch the model; the first half runs elsewhere and may not.
type event func()

// slot holds at most one request of a kind. Starting another cancels the first,
// and the reply to a cancelled request is dropped.
type slot struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func (s *slot) busy() bool { return s.ctx != nil && s.ctx.Err() == nil }

func (s *slot) stop() {
	if s.cancel != nil {
		s.cancel()
	}
}

// do has Bubble Tea run a command once this Update returns.
func (m *model) do(cmd tea.Cmd) { m.commands = append(m.commands, cmd) }

// ask runs work in a slot, and then done unless the request was cancelled or
// the account was left meanwhile.
func ask[T any](m *model, s *slot, work func(context.Context) (T, error), done func(T, error)) {
	s.stop()
	ctx, cancel := context.WithCancel(m.session.ctx)
	s.ctx, s.cancel = ctx, cancel
	m.do(func() tea.Msg {
		value, err := work(ctx)
		return event(func() {
			if ctx.Err() == nil {
				cancel()
				done(value, err)
			}
		})
	})
}

// try is ask for work that gives no value.
func (m *model) try(s *slot, work func(context.Context) error, done func(error)) {
	ask(m, s, func(ctx context.Context) (struct{}, error) { return struct{}{}, work(ctx) },
		func(_ struct{}, err error) { done(err) })
}

// after runs done when the time has passed.
func (m *model) after(s *slot, d time.Duration, done func()) {
	m.try(s, func(ctx context.Context) error {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return nil
	}, func(error) { done() })
}

// watch handles each value from a channel until ctx ends.
func watch[T any](ctx context.Context, m *model, values <-chan T, handle func(T)) {
	m.do(func() tea.Msg {
		select {
		case <-ctx.Done():
			return nil
		case value, open := <-values:
			return event(func() {
				if open && ctx.Err() == nil {
					handle(value)
					watch(ctx, m, values, handle)
				}
			})
		}
	})
}

// latest makes a channel that holds only the newest value, so that progress
// reports never make the work wait for the screen.
func latest[T any]() (<-chan T, func(T)) {
	values := make(chan T, 1)
	var sending sync.Mutex
	return values, func(value T) {
		sending.Lock()
		defer sending.Unlock()
		select {
		case <-values:
		default:
		}
		values <- value
	}
}

// queue runs jobs one at a time and in order, which Bubble Tea's commands by
// themselves do not. A job is never dropped.
type queue struct{ jobs []*job }

type job struct {
	// run does the earlier jobs and then this one, once, whoever calls it.
	run  func()
	done func()
}

// enqueue adds work to a queue. The done functions are called in order too.
func enqueue[T any](m *model, q *queue, work func(context.Context) (T, error), done func(T, error)) {
	var value T
	var err error
	ctx, earlier := m.ctx, q.barrier()
	j := &job{done: func() { done(value, err) }}
	j.run = sync.OnceFunc(func() {
		earlier()
		value, err = work(ctx)
	})
	q.jobs = append(q.jobs, j)
	m.do(func() tea.Msg {
		j.run()
		return event(func() { q.finish(j) })
	})
}

// push is enqueue for work that gives no value.
func (m *model) push(q *queue, work func(context.Context) error, done func(error)) {
	enqueue(m, q, func(ctx context.Context) (struct{}, error) { return struct{}{}, work(ctx) },
		func(_ struct{}, err error) { done(err) })
}

// barrier gives a function that returns once the jobs queued so far have run.
func (q *queue) barrier() func() {
	if q.idle() {
		return func() {}
	}
	return q.jobs[len(q.jobs)-1].run
}

func (q *queue) idle() bool { return len(q.jobs) == 0 }

func (q *queue) finish(last *job) {
	for slices.Contains(q.jobs, last) {
		first := q.jobs[0]
		q.jobs = q.jobs[1:]
		first.done()
	}
}

// drain runs what is left, here and now.
func (q *queue) drain() {
	for !q.idle() {
		first := q.jobs[0]
		first.run()
		q.finish(first)
	}
}
