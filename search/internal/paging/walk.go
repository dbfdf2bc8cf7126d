package paging

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Walk is a place in a listing.
type Walk struct {
	Search  Search
	Listing *store.Listing
	// From is the token that led here, with the Index that holds in Listing.
	From Token
	// Fetched are the threads that were fetched for this page.
	Fetched map[mail.ThreadID]bool
	// Offline means that nothing will be fetched.
	Offline bool
}

// Start asks Gmail for the first page of a new listing. It needs no storage.
func Start(ctx context.Context, gmail *gmailapi.Client, s Search) (*Walk, error) {
	refs, next, err := gmail.List(ctx, s.Filter(), "")
	if errors.Is(err, gmailapi.ErrRejected) {
		return nil, mail.ErrInvalid.Errorf("the query is not one that Gmail takes (%v)", err)
	} else if err != nil {
		return nil, err
	}
	return &Walk{Search: s, Listing: newListing(s.Key(), refs, next), Fetched: make(map[mail.ThreadID]bool)}, nil
}

// Continue finds the place that a token names.
func Continue(ctx context.Context, gmail *gmailapi.Client, cache *store.Cache, s Search, from Token) (*Walk, error) {
	listing, err := cache.Listing(from.Listing)
	if err != nil {
		return nil, err
	}
	w := &Walk{Search: s, Listing: listing, From: from, Fetched: make(map[mail.ThreadID]bool)}
	if listing == nil {
		err = w.relist(ctx, gmail)
	}
	return w, err
}

// Extend adds Gmail's next page to the listing.
func (w *Walk) Extend(ctx context.Context, gmail *gmailapi.Client, cache *store.Cache) error {
	refs, next, err := gmail.List(ctx, w.Search.Filter(), w.Listing.Next)
	if errors.Is(err, gmailapi.ErrRejected) && w.Listing.Saved() {
		return w.relist(ctx, gmail) // Gmail has forgotten its own token
	} else if err != nil {
		return err
	}
	return cache.ExtendListing(w.Listing, refs, next)
}

// relist makes a new listing and finds the place in it. It leaves out mail that
// has arrived since the walk began: a reply would move a thread that is still
// to come in front of the place, and it would be skipped.
func (w *Walk) relist(ctx context.Context, gmail *gmailapi.Client) error {
	filter := w.Search.Filter()
	passed, err := countNewer(ctx, gmail, filter, w.From.Last)
	if err != nil {
		return err
	}
	read := 0
	refs, next, err := gmail.ListUntil(ctx, filter, func(page []mail.Ref) bool {
		read += len(page)
		return indexOf(page, w.From.Last) >= 0 || read >= passed+gmailapi.ListSize
	})
	if err != nil {
		return err
	}
	if at := indexOf(refs, w.From.Last); at >= 0 {
		passed = at + 1
	}
	arrived := indexOf(refs, w.From.First)
	if arrived < 0 {
		if arrived, err = countNewer(ctx, gmail, filter, w.From.First); err != nil {
			return err
		}
	}
	passed = min(passed, len(refs))
	arrived = min(arrived, passed)
	given := make(map[mail.ThreadID]bool)
	for _, ref := range refs[arrived:passed] {
		given[ref.Thread] = true
	}
	// With no key it is never taken for the search's latest answer.
	w.Listing, w.From.Index = newListing("", refs[arrived:], next), len(given)
	return nil
}

// countNewer counts the matches from after the anchor's second.
func countNewer(ctx context.Context, gmail *gmailapi.Client, filter gmailapi.Filter, a Anchor) (int, error) {
	if a.Message == "" {
		return 0, nil
	}
	refs, err := gmail.ListAll(ctx, filter.Since(time.UnixMilli(a.Milli).Add(time.Second)))
	return len(refs), err
}

func indexOf(refs []mail.Ref, a Anchor) int {
	return slices.IndexFunc(refs, func(ref mail.Ref) bool { return ref.Message == a.Message })
}

func newListing(key string, refs []mail.Ref, next string) *store.Listing {
	const idLength = 12
	return &store.Listing{ID: rand.Text()[:idLength], Search: key, Refs: refs, Next: next}
}
