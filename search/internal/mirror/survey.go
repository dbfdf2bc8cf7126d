package mirror

import (
	"context"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

const (
	// surveySaving is about what it saves to know a thread's members: seven
	// threads in ten hold one message, which costs 20 units less than a thread.
	surveySaving = 14
	// notedAtOnce keeps each write short.
	notedAtOnce = 500
)

// Survey is a listing of all mail, newest first. It tells for 5 units which
// messages some hundreds of threads hold.
type Survey struct {
	since   store.Mark
	members *task.Task[store.Members]
}

func startSurvey(ctx context.Context, gmail *gmailapi.Client, since store.Mark, enough func([]mail.Ref) bool) *Survey {
	return &Survey{since: since, members: task.Go(func() (store.Members, error) {
		refs, next, err := gmail.ListUntil(ctx, gmailapi.Everything(), enough)
		members := membersOf(refs)
		for id, messages := range members {
			// Short of the end, a thread is whole only if its first message was reached.
			if next != "" && !slices.Contains(messages, mail.MessageID(id)) {
				delete(members, id)
			}
		}
		return members, err
	})}
}

func membersOf(refs []mail.Ref) store.Members {
	members := make(store.Members)
	for _, ref := range refs {
		members[ref.Thread] = append(members[ref.Thread], ref.Message)
	}
	return members
}

// Learn records what the survey tells about the wanted threads.
func (m *Mirror) Learn(ctx context.Context, s *Survey, wants []Want) error {
	members, err := s.members.Wait(ctx)
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(ThreadsOf(wants), notedAtOnce) {
		if err := m.cache.NoteMembers(s.since, ids, members); err != nil {
			return err
		}
	}
	return nil
}

// SurveyFor learns the members of many uncached threads. It lists on for as
// long as it has cost less than the remaining threads could save.
func (m *Mirror) SurveyFor(ctx context.Context, wants []Want) error {
	if len(wants) == 0 {
		return nil
	}
	since, err := m.cache.Mark()
	if err != nil {
		return err
	}
	unreached, spent := make(map[mail.MessageID]bool), 0
	for _, w := range wants {
		unreached[mail.MessageID(w.Thread)] = true
	}
	return m.Learn(ctx, startSurvey(ctx, m.gmail, since, func(page []mail.Ref) bool {
		for _, ref := range page {
			delete(unreached, ref.Message)
		}
		spent += gmailapi.ListCost
		return spent >= len(unreached)*surveySaving
	}), wants)
}
