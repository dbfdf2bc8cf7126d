package search

import (
	"context"
	"fmt"

	"gskim/search/internal/mirror"
	"gskim/search/internal/outbox"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// Poll catches up with what has changed in Gmail. On a quiet mailbox it costs 5 units.
func (s *Service) Poll(ctx context.Context) (mail.Pulse, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return use(ctx, s, func(a *account) (mail.Pulse, error) {
		counted := task.Go(func() (int, error) { return s.gmail.InboxUnread(ctx) })
		if err := s.catchUp(ctx, a); err != nil {
			return mail.Pulse{}, err
		}
		unread, err := counted.Wait(ctx)
		if err == nil {
			err = a.cache.SetInboxUnread(unread)
		}
		if err != nil {
			return mail.Pulse{}, err
		}
		return a.pulse()
	})
}

// CachedPulse is Poll's answer from the disk alone.
func (s *Service) CachedPulse(ctx context.Context) (mail.Pulse, error) {
	return use(ctx, s, (*account).pulse)
}

func (a *account) pulse() (mail.Pulse, error) {
	overlay, err := a.overlay()
	if err != nil {
		return mail.Pulse{}, err
	}
	box, err := a.cache.Mailbox()
	if err != nil {
		return mail.Pulse{}, err
	}
	// The revision changes again when events cease to be recent, as a listing
	// that was asked for at once may have lacked them.
	recent, err := a.cache.RecentEvents(a.now())
	if err != nil {
		return mail.Pulse{}, err
	}
	edited, err := a.cache.Threads(overlay.Threads(), store.LabelsOnly)
	unread := box.InboxUnread
	for _, t := range edited {
		unread += t.UnreadShift(overlay.Apply(t.Thread))
	}
	return mail.Pulse{Revision: fmt.Sprint(box.Epoch, box.Cursor, len(recent), overlay.IDs()), InboxUnread: max(unread, 0)}, err
}

// catchUp makes one whole history pass.
func (s *Service) catchUp(ctx context.Context, a *account) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	caughtUp, err := s.startCatchUp(ctx, a)
	if err != nil {
		return err
	}
	return caughtUp.Err(ctx)
}

// startCatchUp starts a history pass, and returns as soon as fetching may begin.
func (s *Service) startCatchUp(ctx context.Context, a *account) (*task.Task[struct{}], error) {
	overlay, err := a.overlay()
	if err != nil {
		return nil, err
	}
	pass := mirror.StartPass(ctx, s.gmail)
	box, err := a.mirror.Begin(ctx, pass)
	if err != nil {
		return nil, err
	}
	return task.Run(func() error { return a.finishPass(ctx, pass, box, overlay.Delivered()) }), nil
}

// finishPass ends a pass that started after the delivery of these actions. The
// cache then shows them, and they can leave the overlay.
func (a *account) finishPass(ctx context.Context, pass *mirror.Pass, box store.Mailbox, delivered outbox.Overlay) error {
	if err := a.mirror.CatchUp(ctx, pass, box, delivered.Edits()); err != nil || delivered.Empty() {
		return err
	}
	return unlessUnwritable(a.state.Settle(delivered.IDs()))
}
