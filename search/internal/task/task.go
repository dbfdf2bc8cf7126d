// Package task runs a function beside its caller and keeps the result. A search
// starts several calls at once and needs their answers at different moments.
package task

import (
	"context"
	"fmt"
	"runtime/debug"
)

// Task is a function that is running or has returned.
type Task[T any] struct {
	done   chan struct{}
	result T
	err    error
}

// Go starts work. A panic becomes its error: in a goroutine of its own it would
// end the process with the terminal still in raw mode.
func Go[T any](work func() (T, error)) *Task[T] {
	t := &Task[T]{done: make(chan struct{})}
	go func() {
		defer close(t.done)
		defer func() {
			if cause := recover(); cause != nil {
				t.err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		t.result, t.err = work()
	}()
	return t
}

// Run starts work that has no result.
func Run(work func() error) *Task[struct{}] {
	return Go(func() (struct{}, error) { return struct{}{}, work() })
}

// Done is closed when the work has returned.
func (t *Task[T]) Done() <-chan struct{} { return t.done }

// Ended reports whether the work has returned.
func (t *Task[T]) Ended() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Wait gives the result, or gives up when the context ends.
func (t *Task[T]) Wait(ctx context.Context) (T, error) {
	select {
	case <-t.done:
		return t.result, t.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}

// Err is Wait without the result.
func (t *Task[T]) Err(ctx context.Context) error {
	_, err := t.Wait(ctx)
	return err
}
