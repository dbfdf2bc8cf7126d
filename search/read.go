package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/quota"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Thread gives all of a thread's messages as they are now, without bodies.
func (s *Service) Thread(ctx context.Context, id mail.ThreadID) (mail.Thread, error) {
	return s.one(ctx, id, gmailapi.Summary)
}

// Read is Thread with bodies.
func (s *Service) Read(ctx context.Context, id mail.ThreadID) (mail.Thread, error) {
	return s.one(ctx, id, gmailapi.Full)
}

// ReadOffline is Read from the cache alone. A body that is not cached is nil.
func (s *Service) ReadOffline(ctx context.Context, id mail.ThreadID) (mail.Thread, error) {
	ids, err := cleanIDs(id)
	if err != nil {
		return mail.Thread{}, err
	}
	return use(ctx, s, func(a *account) (mail.Thread, error) {
		threads, err := a.threads(ids, store.Bodies, "is not in the cache")
		if err = cmp.Or(a.cacheFault, err); err != nil {
			return mail.Thread{}, err
		}
		return threads[0], nil
	})
}

// Bodies gives the thread with its messages' bodies, and asks Gmail only if one
// is not cached. With an error it still gives those that are. If none of the
// messages is left, it gives the thread as it is now.
func (s *Service) Bodies(ctx context.Context, t mail.Thread, priority mail.Priority) (mail.Thread, error) {
	t.Messages = slices.Clone(t.Messages)
	lacksBody := func(m mail.Message) bool { return m.Body == nil }
	err := do(ctx, s, func(a *account) error {
		if err := a.addBodies(t); err != nil || !slices.ContainsFunc(t.Messages, lacksBody) {
			return err
		}
		want := mirror.Want{Thread: t.ID, Depth: gmailapi.Full}
		for _, m := range t.Messages {
			want.Listed = append(want.Listed, m.ID)
		}
		if err := a.mirror.Fetch(quota.WithPriority(ctx, priority), []mirror.Want{want}, nil); err != nil {
			return err
		}
		return a.addBodies(t)
	})
	if err != nil {
		return t, err
	}
	// What still has no body has been deleted, as a draft is with each save.
	if t.Messages = slices.DeleteFunc(t.Messages, lacksBody); !t.Loaded() {
		return s.Read(quota.WithPriority(ctx, priority), t.ID)
	}
	return t, nil
}

func (a *account) addBodies(t mail.Thread) error {
	cached, err := a.cache.Thread(t.ID, store.Bodies)
	for _, stored := range cached.Messages {
		if i := t.Find(stored.ID); i >= 0 {
			t.Messages[i].Body, t.Messages[i].HasAttachment = stored.Body, stored.HasAttachment
		}
	}
	return err
}

func (s *Service) one(ctx context.Context, id mail.ThreadID, depth gmailapi.Depth) (mail.Thread, error) {
	ids, err := cleanIDs(id)
	if err != nil {
		return mail.Thread{}, err
	}
	return use(ctx, s, func(a *account) (mail.Thread, error) {
		threads, err := s.current(ctx, a, ids, depth)
		if err != nil {
			return mail.Thread{}, err
		}
		return threads[0], nil
	})
}

// current gives threads as they are now.
func (s *Service) current(ctx context.Context, a *account, ids []mail.ThreadID, depth gmailapi.Depth) ([]mail.Thread, error) {
	if err := s.refresh(ctx, a, ids, depth); err != nil {
		return nil, err
	}
	detail := store.Summaries
	if depth == gmailapi.Full {
		detail = store.Bodies
	}
	return a.threads(ids, detail, "is not in this mailbox")
}

// refresh makes the cache hold the threads as they are now. It fetches beside
// the history pass, and once more if the pass shows that something was missing.
func (s *Service) refresh(ctx context.Context, a *account, ids []mail.ThreadID, depth gmailapi.Depth) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	caughtUp, err := s.startCatchUp(ctx, a)
	if err != nil {
		return err
	}
	wants := mirror.WantsByID(ids, depth)
	if err = a.mirror.Fetch(ctx, wants, nil); err == nil {
		err = caughtUp.Err(ctx)
	}
	if err == nil {
		err = a.mirror.Fetch(ctx, wants, nil)
	}
	if errors.Is(err, gmailapi.ErrRejected) {
		return mail.ErrInvalid.Errorf("%v", err)
	}
	return err
}

// threads reads threads from the cache, with the waiting changes made.
func (a *account) threads(ids []mail.ThreadID, detail store.Detail, ifAbsent string) ([]mail.Thread, error) {
	overlay, err := a.overlay()
	if err != nil {
		return nil, err
	}
	cached, err := a.cache.Threads(ids, detail)
	if err != nil {
		return nil, err
	}
	threads := make([]mail.Thread, len(ids))
	for i, id := range ids {
		if threads[i] = overlay.Apply(cached[id].Thread); !threads[i].Loaded() {
			return nil, mail.ErrNotFound.Errorf("thread %s %s", id, ifAbsent)
		}
	}
	return threads, nil
}

// cleanIDs checks ids that a person typed or pasted, and drops repeats.
func cleanIDs(typed ...mail.ThreadID) ([]mail.ThreadID, error) {
	var ids []mail.ThreadID
	seen := make(map[mail.ThreadID]bool)
	for _, text := range typed {
		id, ok := mail.ParseThreadID(strings.TrimSpace(string(text)))
		if !ok {
			return nil, mail.ErrInvalid.Errorf("%.40q is not a thread id; ids are up to 16 hex digits, as a search gives them", text)
		}
		if !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	return ids, nil
}
