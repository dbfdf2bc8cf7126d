package search

import (
	"context"
	"maps"
	"slices"

	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
	"gskim/search/reply"
)

// PrepareReply addresses a reply to the thread and quotes the original. Its Text
// is any that was saved and not sent. Offline, it works from the cache.
func (s *Service) PrepareReply(ctx context.Context, id mail.ThreadID, all bool) (mail.Outgoing, error) {
	identities := task.Go(func() ([]mail.Address, error) { return s.identities(ctx) })
	thread, err := s.Read(ctx, id)
	if mail.OutOfReach(err) {
		if cached, absent := s.ReadOffline(ctx, id); absent == nil {
			thread, err = cached, nil
		}
	}
	if err != nil {
		return mail.Outgoing{}, err
	}
	own, err := identities.Wait(ctx)
	if err != nil {
		return mail.Outgoing{}, err
	}
	// A reply that the user threw away is not the one being answered.
	kept := slices.DeleteFunc(slices.Clone(thread.Messages), func(m mail.Message) bool { return mail.Scope{}.Hides(m.Labels) })
	if _, some := (mail.Thread{Messages: kept}).Newest(); some {
		thread.Messages = kept
	}
	message, err := reply.Prepare(thread, own, all)
	if err != nil {
		return message, err
	}
	saved, err := s.savedReplies(ctx)
	message.Text = saved[thread.ID].Text
	return message, err
}

// identities lists the addresses that the user sends from, the default first.
func (s *Service) identities(ctx context.Context) ([]mail.Address, error) {
	own, err := s.gmail.Identities(ctx)
	if err != nil && !mail.OutOfReach(err) {
		return nil, err
	}
	return use(ctx, s, func(a *account) ([]mail.Address, error) {
		if len(own) > 0 {
			return own, a.cache.SetIdentities(own)
		}
		box, err := a.cache.Mailbox()
		return append(box.Identities, mail.Address{Email: a.address}), err
	})
}

// SaveReply keeps a reply's text on disk until it is sent or discarded.
func (s *Service) SaveReply(ctx context.Context, message mail.Outgoing) error {
	return do(ctx, s, func(a *account) error { return a.state.SaveReply(message) })
}

// DiscardReply forgets the thread's saved reply.
func (s *Service) DiscardReply(ctx context.Context, id mail.ThreadID) error {
	return do(ctx, s, func(a *account) error { return a.state.DiscardReply(id) })
}

// UnsentReplies lists the saved replies.
func (s *Service) UnsentReplies(ctx context.Context) ([]mail.Outgoing, error) {
	saved, err := s.savedReplies(ctx)
	var unsent []mail.Outgoing
	for _, id := range slices.Sorted(maps.Keys(saved)) {
		unsent = append(unsent, saved[id].Outgoing)
	}
	return unsent, err
}

func (s *Service) savedReplies(ctx context.Context) (map[mail.ThreadID]store.Reply, error) {
	return use(ctx, s, func(a *account) (map[mail.ThreadID]store.Reply, error) { return a.state.Replies() })
}
