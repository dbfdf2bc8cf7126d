package search

import (
	"context"
	"fmt"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/quota"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Plan works out a change for the messages that the user saw, so that a reply
// which arrived meanwhile is not archived unseen. It asks only the disk.
func (s *Service) Plan(ctx context.Context, change mail.Change, seen []mail.Thread) (mail.Action, error) {
	return use(ctx, s, func(a *account) (mail.Action, error) {
		overlay, err := a.outbox.Overlay()
		if err != nil {
			return mail.Action{}, err
		}
		ids := make([]mail.ThreadID, len(seen))
		for i, t := range seen {
			ids[i] = t.ID
		}
		cached, err := a.cache.Threads(ids, store.LabelsOnly)
		threads := make([]mail.Thread, len(seen))
		for i, t := range seen {
			// The screen may be behind the disk, and undo has to be exact.
			t.Messages = slices.Clone(t.Messages)
			for _, stored := range overlay.Apply(cached[t.ID].Thread).Messages {
				if at := t.Find(stored.ID); at >= 0 {
					t.Messages[at].Labels = stored.Labels
				}
			}
			threads[i] = t
		}
		return plan(change, threads), err
	})
}

// PlanThreads works out a change for threads as they are now. If Gmail cannot
// be reached and all of them are cached, the cache decides.
func (s *Service) PlanThreads(ctx context.Context, change mail.Change, ids []mail.ThreadID) (mail.Action, error) {
	ids, err := cleanIDs(ids...)
	if err != nil || len(ids) == 0 {
		return mail.Action{Verb: change.Verb}, err
	}
	return use(ctx, s, func(a *account) (mail.Action, error) {
		threads, err := s.current(ctx, a, ids, gmailapi.Summary)
		if mail.OutOfReach(err) {
			cached, absent := a.threads(ids, store.LabelsOnly, "is not in the cache")
			if absent != nil {
				return mail.Action{}, fmt.Errorf("%w; %v", err, absent) //nolint:errorlint // the cause is Gmail's silence
			}
			threads, err = cached, nil
		}
		return plan(change, threads), err
	})
}

func plan(change mail.Change, threads []mail.Thread) mail.Action {
	action := mail.Action{Verb: change.Verb}
	for _, t := range threads {
		action.Edits = append(action.Edits, change.Edits(t)...)
	}
	return action
}

// Commit puts a plan on disk and into every view. Deliver sends it.
func (s *Service) Commit(ctx context.Context, plan mail.Action) (mail.Action, error) {
	if err := s.mayChange(); err != nil || len(plan.Edits) == 0 {
		return plan, err
	}
	plan.Time = s.options.Now()
	return use(ctx, s, func(a *account) (mail.Action, error) { return a.follow(a.state.Enqueue(plan)) })
}

// LastAction gives the action that Undo would take back.
func (s *Service) LastAction(ctx context.Context) (mail.Action, error) {
	return use(ctx, s, func(a *account) (mail.Action, error) { return undoable(a.state.LastUndoable()) })
}

// Undo commits and gives the inverse of the last action that has not been taken
// back. Each message gets back just what that action changed.
func (s *Service) Undo(ctx context.Context) (mail.Action, error) {
	if err := s.mayChange(); err != nil {
		return mail.Action{}, err
	}
	return use(ctx, s, func(a *account) (mail.Action, error) { return a.follow(undoable(a.state.Undo(s.options.Now()))) })
}

func (a *account) follow(action mail.Action, err error) (mail.Action, error) {
	if err == nil {
		a.outbox.Follow(action)
	}
	return action, err
}

func undoable(action mail.Action, found bool, err error) (mail.Action, error) {
	if err == nil && !found {
		err = mail.ErrNotFound.Errorf("there is nothing to undo")
	}
	return action, err
}

// Deliver sends the waiting changes in order. With a nil error none waits any
// more. progress, which may be nil, counts messages.
func (s *Service) Deliver(ctx context.Context, progress func(mail.Progress)) ([]mail.Refusal, error) {
	ctx = quota.WithPriority(ctx, mail.Delivery)
	return use(ctx, s, func(a *account) ([]mail.Refusal, error) { return a.outbox.Deliver(ctx, progress) })
}

// Waiting counts the actions that have not reached Gmail.
func (s *Service) Waiting(ctx context.Context) (int, error) {
	return use(ctx, s, func(a *account) (int, error) {
		overlay, err := a.outbox.Overlay()
		return overlay.Waiting(), err
	})
}

func (s *Service) mayChange() error {
	if s.options.ReadOnly {
		return mail.ErrReadOnly.Errorf("this sign-in is read-only; run `gskim login` without --read-only to change mail")
	}
	return nil
}
