package ui

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gskim/search/mail"
	"gskim/ui/listing"
)

// recall shows what the disk has while Gmail has not answered: the list as it
// last was and, where that will not do, the cached matches.
func (m *model) recall(rows int) {
	v, box, asked := m.view, m.mail, m.journal.Now()
	text, search, alone := v.list.Text(), v.tab == noTab, v.failure != nil || m.offline
	v.recalled = rows
	ask(m, &v.recalling, func(ctx context.Context) (listing.Answer, error) {
		last, err := box.Remembered(ctx, text, rows)
		switch unknown := err != nil || len(last.Threads) == 0 && last.NextPageToken != ""; {
		case unknown && (search || alone):
			page, err := searchCache(ctx, box, text, rows)
			return listing.Answer{Page: page, Source: listing.Cached}, err
		case alone:
			// The remembered list stands if the cache cannot answer the query.
			cached, _ := searchCache(ctx, box, text, rows)
			return withCached(last, cached, rows), nil
		}
		return listing.Answer{Page: last, Source: listing.Remembered}, err
	}, func(a listing.Answer, err error) {
		switch {
		case err == nil:
			if m.merge(a, asked); alone && search && v.list.Len() == 0 {
				m.suggestWord()
			}
		case errors.Is(err, mail.ErrInvalid) && m.offline:
			m.fail(err)
		}
		m.holding.stop()
	})
}

// withCached adds the cached matches that Gmail's last list lacks: newer mail,
// and mail beyond its end. That list in turn has matches in bodies that are not cached.
func withCached(last, cached mail.Page, rows int) listing.Answer {
	unlisted := func(t mail.Thread) bool {
		return !slices.ContainsFunc(last.Threads, func(listed mail.Thread) bool { return listed.ID == t.ID })
	}
	all := slices.Clone(last.Threads)
	for _, t := range cached.Threads {
		if unlisted(t) {
			all = append(all, t)
		}
	}
	slices.SortStableFunc(all, func(a, b mail.Thread) int { return listing.Lead(b).Time.Compare(listing.Lead(a).Time) })
	page := mail.Page{Threads: all, NextPageToken: cmp.Or(cached.NextPageToken, last.NextPageToken)}
	if page.NextPageToken != "" {
		page.Threads = all[:min(len(all), rows)]
	}
	if !slices.ContainsFunc(page.Threads, unlisted) {
		return listing.Answer{Page: last, Source: listing.Remembered}
	}
	return listing.Answer{Page: page, Source: listing.Cached}
}

func searchCache(ctx context.Context, box Mailbox, text string, rows int) (mail.Page, error) {
	var all mail.Page
	for {
		page, err := box.SearchOffline(ctx, mail.Request{Query: text, PageSize: rows - len(all.Threads), PageToken: all.NextPageToken})
		all.Threads, all.NextPageToken = append(all.Threads, page.Threads...), page.NextPageToken
		if err != nil || all.NextPageToken == "" || len(all.Threads) >= rows {
			return all, err
		}
	}
}
