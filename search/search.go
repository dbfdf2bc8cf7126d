package search

import (
	"cmp"
	"context"

	"gskim/search/internal/outbox"
	"gskim/search/internal/paging"
	"gskim/search/internal/quota"
	"gskim/search/mail"
)

// Search is search_threads: one page of the threads that Gmail says match.
func (s *Service) Search(ctx context.Context, r mail.Request) (mail.Page, error) {
	size, err := pageSize(r)
	if err != nil {
		return mail.Page{}, err
	}
	return s.live(ctx, r, &pageJob{size: size})
}

// Browse is Search for a list on a screen. It gives any number of rows, finds
// out which have attachments, and hands the page to partial, which may be nil,
// as its rows arrive.
func (s *Service) Browse(ctx context.Context, w mail.Window, partial func(mail.Page)) (mail.Page, error) {
	job := &pageJob{size: max(w.Rows, 1), partial: partial, browsing: true, watch: w.Watch}
	return s.live(quota.WithPriority(ctx, w.Priority), mail.Request{Query: w.Query, PageToken: w.PageToken}, job)
}

// Remembered gives, from the disk alone, the list that Gmail last gave for the
// query, up to its first row that is not cached. Its token works with Browse.
func (s *Service) Remembered(ctx context.Context, query string, rows int) (mail.Page, error) {
	search, err := paging.Parse(query, false, s.options.Now())
	if err != nil {
		return mail.Page{}, err
	}
	unknown := mail.ErrNotFound.Errorf("this list has not been seen yet")
	if s.knownAddress() == "" {
		return mail.Page{}, unknown
	}
	return use(ctx, s, func(a *account) (mail.Page, error) {
		listing, err := a.cache.LatestListing(search.Key())
		if err != nil || listing == nil {
			return mail.Page{}, cmp.Or(err, unknown)
		}
		view, err := a.view(outbox.Overlay{})
		if err != nil {
			return mail.Page{}, err
		}
		walk := &paging.Walk{Search: search, Listing: listing, Offline: true}
		window, err := view.Window(ctx, walk, max(rows, 1))
		page := window.Loaded().Page(walk, a.address)
		page.FromCache = true
		return page, err
	})
}

// view is how to see a listing that was asked for when the overlay was before.
func (a *account) view(before outbox.Overlay) (paging.View, error) {
	overlay, err := a.overlay()
	if err != nil {
		return paging.View{}, err
	}
	return paging.NewView(a.cache, a.address, overlay.Keeping(before), a.now())
}

func pageSize(r mail.Request) (int, error) {
	if r.PageSize < 0 {
		return 0, mail.ErrInvalid.Errorf("the page size cannot be negative, as %d is; ask for 1 to %d threads", r.PageSize, mail.MaxPageSize)
	}
	return min(cmp.Or(r.PageSize, mail.DefaultPageSize), mail.MaxPageSize), nil
}
