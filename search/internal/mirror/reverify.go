package mirror

import (
	"context"
	"errors"
	"slices"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// ReverifyAll checks the stale threads against one listing of all mail and one
// for each label. That costs about 20 units for 500 messages, where gets would
// cost 10,000. The few threads that it cannot settle stay stale, as do all if
// they are cheaper to get than the labels are to list.
func (m *Mirror) ReverifyAll(ctx context.Context) error { return m.reverify(ctx, false) }

func (m *Mirror) reverify(ctx context.Context, newestOnly bool) error {
	since, err := m.cache.Mark()
	if err != nil {
		return err
	}
	reach := -1
	if newestOnly {
		reach = gmailapi.ListSize
	}
	stale, err := m.cache.StaleThreads(reach)
	if err != nil || len(stale) == 0 {
		return err
	}
	known := task.Go(func() ([]mail.Label, error) { return m.gmail.Labels(ctx) })
	members, oldest, err := m.listMembers(ctx, stale, newestOnly)
	if err != nil || len(members) == 0 {
		return err
	}
	labels, err := known.Wait(ctx)
	if err != nil || len(members)*gmailapi.ThreadCost <= len(labels)*gmailapi.ListCost {
		return err
	}
	carried, err := m.listLabels(ctx, labels, oldest)
	if err != nil {
		return err
	}
	return m.cache.Reverify(since, members, carried)
}

// listMembers finds the present members of as many of the threads as it pays
// to list, and when the oldest cached message among those was received.
func (m *Mirror) listMembers(ctx context.Context, stale map[mail.ThreadID]store.Thread, onePage bool) (store.Members, time.Time, error) {
	unseen, spent := make(map[mail.MessageID]bool), 0
	var oldest time.Time
	for _, t := range stale {
		oldest = earlier(oldest, t.Messages[0].Time)
		for _, message := range t.Messages {
			unseen[message.ID] = true
		}
	}
	refs, next, err := m.gmail.ListUntil(ctx, reaching(oldest), func(page []mail.Ref) bool {
		for _, ref := range page {
			delete(unseen, ref.Message)
		}
		spent += gmailapi.ListCost
		return onePage || spent >= len(unseen)*gmailapi.MessageCost
	})
	listed, settled := membersOf(refs), make(store.Members)
	oldest = time.Time{}
	for id, t := range stale {
		absent := func(message mail.MessageID) bool { return !slices.Contains(listed[id], message) }
		// An absent message is deleted only if the listing covered its time. The
		// time of one that was never fetched is not known.
		unreached := next != "" && slices.ContainsFunc(t.Messages, func(m mail.Message) bool { return absent(m.ID) })
		if !unreached && !slices.ContainsFunc(t.Missing, absent) {
			settled[id], oldest = listed[id], earlier(oldest, t.Messages[0].Time)
		}
	}
	return settled, oldest, err
}

func (m *Mirror) listLabels(ctx context.Context, labels []mail.Label, since time.Time) (map[mail.MessageID]mail.LabelSet, error) {
	listings := make([]*task.Task[[]mail.Ref], len(labels))
	for i, label := range labels {
		listings[i] = task.Go(func() ([]mail.Ref, error) {
			return m.gmail.ListAll(ctx, reaching(since).WithLabel(label.ID))
		})
	}
	carried := make(map[mail.MessageID]mail.LabelSet)
	for i, label := range labels {
		refs, err := listings[i].Wait(ctx)
		// Gmail rejects a label that was deleted a moment ago.
		if err != nil && !errors.Is(err, gmailapi.ErrRejected) {
			return nil, err
		}
		for _, ref := range refs {
			carried[ref.Message] = carried[ref.Message].With(label.ID)
		}
	}
	return carried, nil
}

// reaching chooses all mail back to a message of this time. A message that is
// not listed is taken for deleted, so it leaves room for however Gmail rounds.
func reaching(t time.Time) gmailapi.Filter {
	return gmailapi.Everything().Since(t.Add(-24 * time.Hour))
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}
