package search

import (
	"context"
	"errors"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/paging"
	"gskim/search/internal/quota"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// CountMatches counts the threads that match, by listing every id.
func (s *Service) CountMatches(ctx context.Context, query string) (int, error) {
	search, err := paging.Parse(query, false, s.options.Now())
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return use(ctx, s, func(a *account) (int, error) {
		b, err := s.startBulk(ctx, a, search)
		if err != nil {
			return 0, err
		}
		refs, err := b.matches.Wait(ctx)
		return len(mirror.Wants(refs, gmailapi.Summary)), err
	})
}

// PlanMatches works out a change for every match. All ids come from Gmail's
// listings, and no message is fetched: one more listing for each label tells
// which messages carry it, which is what an exact undo needs.
//
// Taking a label off acts on whole threads, or they would stay in the view.
// Putting one on, and so trash and spam too, acts only on the matching
// messages: an old thread's new reply is not trashed with it.
func (s *Service) PlanMatches(ctx context.Context, change mail.Change, query string) (mail.Action, error) {
	search, err := paging.Parse(query, false, s.options.Now())
	if err == nil {
		err = s.refuseSlips(ctx, search.Query)
	}
	if err != nil {
		return mail.Action{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return use(ctx, s, func(a *account) (mail.Action, error) {
		b, err := s.startBulk(ctx, a, search)
		if err != nil {
			return mail.Action{}, err
		}
		edits, err := b.edits(ctx, change)
		return mail.Action{Verb: change.Verb, Edits: edits}, err
	})
}

// bulk plans one change of every match.
type bulk struct {
	service *Service
	account *account
	search  paging.Search
	view    *task.Task[paging.View]
	matches *task.Task[[]mail.Ref]
}

// startBulk lists the matches beside a history pass. Without the pass, a change
// that was delivered days ago would still be laid over the listing.
func (s *Service) startBulk(ctx context.Context, a *account, search paging.Search) (bulk, error) {
	b := bulk{service: s, account: a, search: search}
	before, err := a.overlay()
	if err != nil {
		return b, err
	}
	b.view = task.Go(func() (paging.View, error) {
		if err := s.catchUp(ctx, a); err != nil {
			return paging.View{}, err
		}
		return a.view(before)
	})
	b.matches = task.Go(func() ([]mail.Ref, error) {
		listed, err := s.gmail.ListAll(ctx, search.Filter())
		if err != nil {
			return nil, err
		}
		view, err := b.view.Wait(ctx)
		if err != nil {
			return nil, err
		}
		return view.StillMatching(search, listed)
	})
	return b, nil
}

// carriers is a set of messages that carry some label.
type carriers map[mail.Ref]bool

func (b bulk) edits(ctx context.Context, change mail.Change) ([]mail.Edit, error) {
	add, remove := change.Labels()
	// Leaving the inbox for the trash, and the way back, go with the label put on.
	wholeThreads := remove
	if add.Has(mail.Trash) || add.Has(mail.Spam) {
		wholeThreads = nil
	} else if add.Has(mail.Inbox) || change.Verb == mail.Move {
		wholeThreads = remove.Without(mail.Trash, mail.Spam)
	}
	asked := make(map[mail.LabelID]*task.Task[carriers])
	for _, label := range slices.Concat(add, remove) {
		asked[label] = task.Go(func() (carriers, error) { return b.carriers(ctx, label, wholeThreads.Has(label)) })
	}
	targets, err := b.targets(ctx, change)
	if err != nil {
		return nil, err
	}
	var edits []mail.Edit
	at := make(map[mail.Ref]int)
	editOf := func(ref mail.Ref) *mail.Edit {
		if _, begun := at[ref]; !begun {
			at[ref], edits = len(edits), append(edits, mail.Edit{Ref: ref})
		}
		return &edits[at[ref]]
	}
	for _, label := range slices.Concat(add, remove) {
		carrying, err := asked[label].Wait(ctx)
		if err != nil {
			return nil, err
		}
		candidates := targets
		if wholeThreads.Has(label) {
			candidates = inThreadsOf(targets, carrying)
		}
		for _, ref := range candidates {
			if add.Has(label) && !carrying[ref] {
				edit := editOf(ref)
				edit.Add = edit.Add.With(label)
			} else if remove.Has(label) && carrying[ref] {
				edit := editOf(ref)
				edit.Remove = edit.Remove.With(label)
			}
		}
	}
	return edits, nil
}

// targets are the matches, or for a star each thread's newest one that is no draft.
func (b bulk) targets(ctx context.Context, change mail.Change) ([]mail.Ref, error) {
	if change.Verb != mail.Star {
		return b.matches.Wait(ctx)
	}
	drafts, err := b.carriers(ctx, mail.Draft, false)
	if err != nil {
		return nil, err
	}
	matches, err := b.matches.Wait(ctx)
	starred := make(map[mail.ThreadID]bool)
	return slices.DeleteFunc(slices.Clone(matches), func(ref mail.Ref) bool {
		passed := drafts[ref] || starred[ref.Thread]
		starred[ref.Thread] = starred[ref.Thread] || !passed
		return passed
	}), err
}

// carriers finds the messages with the label, once waiting changes are made:
// at least those among the matches, or with wholeThreads those in their threads.
func (b bulk) carriers(ctx context.Context, label mail.LabelID, wholeThreads bool) (carriers, error) {
	var refs []mail.Ref
	var err error
	switch filter := b.search.Filter().WithLabel(label); {
	case filter.Scope.Hides(mail.LabelSet{label}):
		// No match carries it, and Gmail would list the trash if asked for its label.
	case wholeThreads:
		refs, err = b.carriersInThreads(ctx, label)
	default:
		refs, err = b.service.gmail.ListAll(ctx, filter)
	}
	// Gmail rejects a label that does not exist yet.
	if err != nil && !errors.Is(err, gmailapi.ErrRejected) {
		return nil, err
	}
	view, err := b.view.Wait(ctx)
	found := make(carriers, len(refs))
	for _, ref := range refs {
		found[ref] = true
	}
	for _, edit := range view.Unlisted {
		found[edit.Ref] = edit.Add.Has(label) || found[edit.Ref] && !edit.Remove.Has(label)
	}
	return found, err
}

// carriersInThreads lists the whole label, unless it turns out so large that
// fetching the matching threads is quicker.
func (b bulk) carriersInThreads(ctx context.Context, label mail.LabelID) ([]mail.Ref, error) {
	var ids []mail.ThreadID
	spent := 0
	refs, next, err := b.service.gmail.ListUntil(ctx, gmailapi.Filter{Scope: b.search.Scope(), Label: label}, func([]mail.Ref) bool {
		if spent += gmailapi.ListCost; !b.matches.Ended() {
			return false
		}
		if ids == nil {
			matches, _ := b.matches.Wait(ctx) // its error ends the plan anyway
			ids = mirror.ThreadsOf(mirror.Wants(matches, gmailapi.Summary))
		}
		return len(ids) <= quota.MaxWidth/2 || len(ids)*gmailapi.ThreadCost <= spent
	})
	if err != nil || next == "" {
		return refs, err
	}
	if err := b.service.refresh(ctx, b.account, ids, gmailapi.Summary); err != nil {
		return nil, err
	}
	threads, err := b.account.cache.Threads(ids, store.LabelsOnly)
	refs = nil
	for _, t := range threads {
		for _, m := range b.search.Visible(t.Thread).Messages {
			if m.Labels.Has(label) {
				refs = append(refs, mail.Ref{Message: m.ID, Thread: t.ID})
			}
		}
	}
	return refs, err
}

// inThreadsOf gives the carriers that share a thread with a match, in the matches' order.
func inThreadsOf(matches []mail.Ref, carrying carriers) []mail.Ref {
	byThread := make(map[mail.ThreadID][]mail.Ref)
	for ref := range carrying {
		byThread[ref.Thread] = append(byThread[ref.Thread], ref)
	}
	var refs []mail.Ref
	for _, match := range matches {
		refs = append(refs, byThread[match.Thread]...)
		delete(byThread, match.Thread)
	}
	return refs
}
