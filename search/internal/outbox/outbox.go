// Package outbox carries the user's changes from the disk to Gmail, in order,
// and shows them in every view until the cache does.
package outbox

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

const (
	lockPoll = 25 * time.Millisecond
	// lockPatience allows for another process that waits out a spent minute.
	lockPatience = 90 * time.Second
)

// Outbox is one account's queue of changes.
type Outbox struct {
	gmail *gmailapi.Client
	state *store.State
	dir   string
	turn  chan struct{}

	mu sync.Mutex
	// followed are the actions whose refusal this process has to report: those
	// that it made, which another may deliver, and those that it saw refused.
	followed map[mail.ActionID]mail.Action
}

// New makes the outbox of the state that is kept in dir, or with "" in memory.
func New(gmail *gmailapi.Client, state *store.State, dir string) *Outbox {
	return &Outbox{gmail: gmail, state: state, dir: dir, turn: make(chan struct{}, 1), followed: make(map[mail.ActionID]mail.Action)}
}

// Overlay reads the actions that the cache may not show yet.
func (o *Outbox) Overlay() (Overlay, error) {
	actions, err := o.state.Unsettled()
	return newOverlay(actions), err
}

// Follow makes Deliver report the action's refusal, whichever process meets it.
func (o *Outbox) Follow(action mail.Action) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.followed[action.ID] = action
}

// Deliver sends everything that waits. It stops at the first failure that may
// pass, and drops and reports the actions that Gmail will never take.
func (o *Outbox) Deliver(ctx context.Context, progress func(mail.Progress)) ([]mail.Refusal, error) {
	sendErr := o.send(ctx, progress)
	refusals, err := o.takeRefusals()
	return refusals, cmp.Or(sendErr, err)
}

// takeRefusals stops following the actions that wait no more.
func (o *Outbox) takeRefusals() (refusals []mail.Refusal, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.followed) == 0 {
		return nil, nil
	}
	waiting, err := o.waiting()
	if err != nil {
		return nil, err
	}
	reasons, err := o.state.Refusals()
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(o.followed)) {
		if reason, refused := reasons[id]; refused {
			refusals = append(refusals, mail.Refusal{Action: o.followed[id], Reason: reason})
		} else if len(waiting) > 0 && id >= waiting[0].ID {
			continue
		}
		delete(o.followed, id)
	}
	return refusals, nil
}

func (o *Outbox) send(ctx context.Context, progress func(mail.Progress)) error {
	if waiting, err := o.waiting(); err != nil || len(waiting) == 0 {
		return err
	}
	unlock, err := o.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	for done, alone := 0, false; ; {
		waiting, err := o.waiting()
		if progress != nil && err == nil {
			progress(mail.Progress{Done: done, Total: done + messagesLeft(waiting)})
		}
		if err != nil || len(waiting) == 0 {
			return err
		}
		if alone {
			waiting = waiting[:1]
		}
		batch, actions := nextBatch(waiting)
		some, err := o.gmail.Modify(ctx, batch)
		switch {
		case err == nil:
			done += len(batch.Messages)
			err = o.state.MarkSent(actions)
		case !errors.Is(err, mail.ErrRefused) || errors.Is(err, gmailapi.ErrDisabled):
		case len(actions) > 1:
			alone, err = true, nil // find out which of them Gmail objects to
		default:
			if some {
				actions[0].Sent++ // so that undo reaches the messages which did change
			}
			o.Follow(actions[0].Action)
			err = o.state.Abandon(actions[0], err.Error())
		}
		if err != nil {
			return err
		}
	}
}

func (o *Outbox) waiting() ([]store.Queued, error) {
	actions, err := o.state.Unsettled()
	return slices.DeleteFunc(actions, store.Queued.Delivered), err
}

// nextBatch gives the first unsent batch, joined by the actions right behind it
// that make the same edit. A held key then costs one call, not one each.
func nextBatch(waiting []store.Queued) (mail.Batch, []store.Queued) {
	batch, joined := waiting[0].Batches[waiting[0].Sent], 1
	for ; joined < len(waiting); joined++ {
		previous, next := waiting[joined-1], waiting[joined].Batches[waiting[joined].Sent]
		if previous.Sent+1 < len(previous.Batches) || !next.SameEdit(batch) || len(batch.Messages)+len(next.Messages) > mail.BatchSize {
			break
		}
		batch.Messages = slices.Concat(batch.Messages, next.Messages)
	}
	return batch, waiting[:joined]
}

func messagesLeft(waiting []store.Queued) (n int) {
	for _, action := range waiting {
		for _, batch := range action.Batches[action.Sent:] {
			n += len(batch.Messages)
		}
	}
	return n
}

// lock makes this the only delivery of the account. With two, an action could
// reach Gmail again after its undo.
func (o *Outbox) lock(ctx context.Context) (unlock func(), err error) {
	select {
	case o.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if o.dir == "" {
		return func() { <-o.turn }, nil
	}
	file := flock.New(filepath.Join(o.dir, "delivery.lock"))
	unlock = func() {
		_ = file.Close()
		<-o.turn
	}
	patient, cancel := context.WithTimeoutCause(ctx, lockPatience,
		mail.ErrUnreachable.Errorf("another gskim is sending changes and has not finished; it may be suspended"))
	defer cancel()
	if _, err := file.TryLockContext(patient, lockPoll); err != nil {
		unlock()
		return nil, cmp.Or(context.Cause(patient), err)
	}
	return unlock, nil
}
