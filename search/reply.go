package search

import (
	"context"
	"errors"
	"maps"
	"slices"

	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/reply"
)

// PrepareReply addresses a reply to the thread as the user saw it, so never to a
// message that has come since. A saved reply comes back as it was, except that
// all widens it to the other recipients of its message. It works offline.
func (s *Service) PrepareReply(ctx context.Context, seen mail.Thread, all bool) (mail.Outgoing, error) {
	saved, err := s.savedReplies(ctx)
	begun := saved[seen.ID].Outgoing
	if err != nil || begun.Addressed() && !all {
		return begun, err
	}
	own, err := s.identities(ctx)
	if err != nil {
		return mail.Outgoing{}, err
	}
	begun.All = begun.All || all
	return reply.Prepare(seen, begun, own)
}

// quote quotes the message that a reply answers, unless that has been deleted.
func (s *Service) quote(ctx context.Context, message mail.Outgoing, now []mail.Snapshot) (string, error) {
	thread := mail.Thread{ID: message.Thread}
	for _, m := range now {
		thread.Messages = append(thread.Messages, m.Message)
	}
	original, ok := message.Original(thread)
	if !ok {
		return "", nil
	}
	thread, err := s.Bodies(ctx, mail.Thread{ID: thread.ID, Messages: []mail.Message{original}}, mail.Delivery)
	original, _ = message.Original(thread)
	return reply.Quote(original), err
}

// identities lists the addresses that the user sends from, the default first.
func (s *Service) identities(ctx context.Context) ([]mail.Address, error) {
	own, err := s.gmail.Identities(ctx)
	if err != nil && !mail.OutOfReach(err) && !errors.Is(err, mail.ErrSignIn) {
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

// SaveReply keeps a reply on disk until it is sent or discarded. One that is not
// addressed yet replaces only the text of one that is there.
func (s *Service) SaveReply(ctx context.Context, message mail.Outgoing) error {
	if !message.Addressed() {
		saved, err := s.savedReplies(ctx)
		if err != nil {
			return err
		}
		if kept, ok := saved[message.Thread]; ok {
			kept.Text, kept.All = message.Text, kept.All || message.All && !kept.Addressed()
			message = kept.Outgoing
		}
	}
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
