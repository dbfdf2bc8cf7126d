package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/quota"
	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/query"
	"gskim/search/reply"
)

const (
	// A sent message can take a moment to show, so Gmail is asked a few times.
	sentLooks     = 3
	sentLookPause = 700 * time.Millisecond
)

// Send sends a message once and never again by itself. If Gmail's answer is
// lost it looks for the message in the mailbox, and fails with
// mail.ErrUncertain if it cannot look. The next Send to that thread then looks
// first, so there is no second copy. A reply's text stays saved until it has gone.
func (s *Service) Send(ctx context.Context, message mail.Outgoing) error {
	if err := s.mayChange(); err != nil {
		return err
	}
	ctx = quota.WithPriority(ctx, mail.Delivery)
	if message.From.Email == "" {
		own, err := s.identities(ctx)
		if err != nil {
			return err
		}
		message.From = own[0]
	}
	var thread []mail.Snapshot
	if message.Thread != "" {
		var err error
		if thread, err = s.readyReply(ctx, &message); err != nil {
			return err
		}
	}
	raw, messageID, err := reply.Encode(message, s.options.Now())
	if err != nil {
		return err
	}
	attempt := &store.Attempt{MessageID: messageID, Text: message.Text}
	if message.Thread != "" {
		if done, err := s.beginAttempt(ctx, message, thread, attempt); done || err != nil {
			return err
		}
	}
	switch err = s.gmail.Send(ctx, message.Thread, raw); {
	case err == nil:
	case errors.Is(err, mail.ErrUnreachable) || ctx.Err() != nil:
		if err := s.findOut(ctx, message.Thread, attempt); err != nil {
			return err
		}
	default:
		return errors.Join(err, s.setAttempt(ctx, message, nil))
	}
	// It has gone, whatever the disk says. If the attempt stays on record, the next Send finds that out.
	_ = s.DiscardReply(context.WithoutCancel(ctx), message.Thread)
	return nil
}

// readyReply saves a reply and adds its quote. It gives the thread as it is now.
func (s *Service) readyReply(ctx context.Context, message *mail.Outgoing) ([]mail.Snapshot, error) {
	if err := s.SaveReply(ctx, *message); err != nil {
		return nil, err
	}
	// History may be behind, so the thread comes from Gmail and not from the cache.
	thread, err := s.gmail.Thread(ctx, message.Thread, gmailapi.Summary, nil)
	if errors.Is(err, mail.ErrNotFound) {
		return nil, mail.ErrNotFound.Errorf("the thread has been deleted, so it cannot be answered")
	}
	if err == nil && message.Quote == "" {
		message.Quote, err = s.quote(ctx, *message, thread)
	}
	return thread, err
}

// beginAttempt puts the attempt on disk, unless an earlier one turns out to have gone.
func (s *Service) beginAttempt(ctx context.Context, message mail.Outgoing, thread []mail.Snapshot, attempt *store.Attempt) (done bool, err error) {
	saved, err := s.savedReplies(ctx)
	if err != nil {
		return false, err
	}
	if earlier := saved[message.Thread].Attempt; earlier != nil {
		switch went, err := s.went(ctx, thread, earlier); {
		case err != nil:
			return false, err
		case went && earlier.Text == message.Text:
			return true, s.DiscardReply(ctx, message.Thread)
		case went:
			return true, cmp.Or(s.setAttempt(ctx, message, nil),
				errors.New("your earlier reply did reach Gmail, so this changed one was held back; send it again if you want both"))
		}
	}
	for _, m := range thread {
		attempt.Before = append(attempt.Before, m.ID)
	}
	return false, s.setAttempt(ctx, message, attempt)
}

func (s *Service) setAttempt(ctx context.Context, message mail.Outgoing, attempt *store.Attempt) error {
	if message.Thread == "" {
		return nil
	}
	return do(ctx, s, func(a *account) error { return a.state.SetAttempt(message, attempt) })
}

// findOut returns nil if the attempt went.
func (s *Service) findOut(ctx context.Context, id mail.ThreadID, attempt *store.Attempt) error {
	for look := range sentLooks {
		if look > 0 {
			select {
			case <-time.After(time.Duration(look) * sentLookPause):
			case <-ctx.Done():
			}
		}
		if went, err := s.look(ctx, id, attempt); err != nil {
			return mail.ErrUncertain.Errorf("Gmail's answer was lost, so it is not known whether the message went (%v)", err)
		} else if went {
			return nil
		}
	}
	return mail.ErrUnreachable.Errorf("the message was not sent: Gmail failed, and has no copy of it")
}

func (s *Service) look(ctx context.Context, id mail.ThreadID, attempt *store.Attempt) (went bool, err error) {
	var thread []mail.Snapshot
	if id != "" {
		if thread, err = s.gmail.Thread(ctx, id, gmailapi.Summary, nil); err != nil {
			return false, err
		}
	}
	return s.went(ctx, thread, attempt)
}

// went looks for the attempt's message in its thread, and then everywhere, as
// Gmail may have started a new thread with it.
func (s *Service) went(ctx context.Context, thread []mail.Snapshot, attempt *store.Attempt) (bool, error) {
	id := strings.Trim(attempt.MessageID, "<>")
	for _, m := range thread {
		// Gmail can replace a Message-ID, so a new message with the same text counts too.
		if m.Labels.Has(mail.Sent) && !slices.Contains(attempt.Before, m.ID) &&
			(strings.Trim(m.Headers.MessageID, "<>") == id || isSnippetOf(m.Snippet, attempt.Text)) {
			return true, nil
		}
	}
	refs, err := s.gmail.ListAll(ctx, gmailapi.Everything().And("rfc822msgid:"+id))
	return len(refs) > 0, err
}

// isSnippetOf compares words alone, since Gmail tidies a snippet.
func isSnippetOf(snippet, typed string) bool {
	const enoughBytes = 80 // well within any snippet
	snippet, typed = strings.Join(query.Words(snippet), " "), strings.Join(query.Words(typed), " ")
	if len(typed) > enoughBytes {
		return strings.HasPrefix(snippet, typed[:enoughBytes])
	}
	// Only the quote's "On … wrote:" may follow.
	return snippet == typed || strings.HasPrefix(snippet, strings.TrimLeft(typed+" on ", " "))
}
