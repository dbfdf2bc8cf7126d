package ui

import (
	"context"
	"errors"

	"gskim/search/mail"
	"gskim/ui/listing"
)

// recall shows what the disk has while Gmail has not answered: the list as it
// last was or, for a search or when Gmail has failed, the cached matches.
func (m *model) recall(rows int) {
	v, box, asked := m.view, m.mail, m.journal.Now()
	text, search := v.list.Text(), v.tab == noTab || v.failure != nil || m.offline
	v.recalled = rows
	ask(m, &v.recalling, func(ctx context.Context) (listing.Answer, error) {
		page, err := box.Remembered(ctx, text, rows)
		if search && (err != nil || len(page.Threads) == 0 && page.NextPageToken != "") {
			page, err = searchCache(ctx, box, text, rows)
			return listing.Answer{Page: page, Source: listing.Cached}, err
		}
		return listing.Answer{Page: page, Source: listing.Remembered}, err
	}, func(a listing.Answer, err error) {
		switch {
		case err == nil:
			m.merge(a, asked)
		case errors.Is(err, mail.ErrInvalid) && m.offline:
			m.fail(err)
		}
		m.holding.stop()
	})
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
