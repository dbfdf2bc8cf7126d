package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"gskim/search/internal/paging"
	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/query"
)

// SearchOffline is Search over the cache alone.
func (s *Service) SearchOffline(ctx context.Context, r mail.Request) (mail.Page, error) {
	size, err := pageSize(r)
	if err != nil {
		return mail.Page{}, err
	}
	search, from, err := paging.Resolve(r, s.options.Now())
	if err != nil {
		return mail.Page{}, err
	}
	if from.Continues() && from.Cached == 0 {
		return mail.Page{}, mail.ErrInvalid.Errorf("the page token belongs to a search of Gmail; go on online, or search again without it")
	}
	return s.searchCache(ctx, search, from, size)
}

// Typing searches the cache for a query that is still being typed.
func (s *Service) Typing(ctx context.Context, text string, rows int) (mail.Page, error) {
	parsed, err := query.ParseTyping(text, s.options.Now())
	if err != nil {
		return mail.Page{}, err
	}
	return s.searchCache(ctx, paging.Search{Text: text, Query: parsed}, paging.Token{}, max(rows, 1))
}

func (s *Service) searchCache(ctx context.Context, search paging.Search, from paging.Token, size int) (mail.Page, error) {
	if beyond := search.Query.Unsupported(); len(beyond) > 0 {
		return mail.Page{}, mail.ErrInvalid.Errorf("only Gmail can answer %s, not the cache", strings.Join(beyond, ", "))
	}
	return use(ctx, s, func(a *account) (mail.Page, error) {
		if err := cmp.Or(a.cacheFault, from.CheckAccount(a.address)); err != nil {
			return mail.Page{}, err
		}
		overlay, err := a.overlay()
		if err != nil {
			return mail.Page{}, err
		}
		box, err := a.cache.Mailbox()
		if err != nil {
			return mail.Page{}, err
		}
		found, err := a.cache.Search(ctx, search.Local(box.Labels, a.address, overlay.Edits()), from.Cached, size)
		page := mail.Page{Threads: make([]mail.Thread, len(found.Threads)), FromCache: true}
		for i, t := range found.Threads {
			page.Threads[i] = search.Visible(overlay.Apply(t))
		}
		// The cache keeps messages of one instant in the order they were fetched.
		slices.SortStableFunc(page.Threads, func(a, b mail.Thread) int { return store.OldestFirst(newestMatch(b), newestMatch(a)) })
		if found.Next != 0 {
			page.NextPageToken = paging.Token{Cached: found.Next}.Encode(search, a.address)
		} else if !from.Continues() {
			page.Total = len(page.Threads)
		}
		return page, err
	})
}

func newestMatch(t mail.Thread) mail.Message {
	for _, m := range slices.Backward(t.Messages) {
		if m.Matched {
			return m
		}
	}
	return mail.Message{}
}

// CompleteWord gives the text with its last word completed from cached mail, or
// "" if there is nothing to complete. Gmail matches only whole words.
func (s *Service) CompleteWord(ctx context.Context, text string) (string, error) {
	text = strings.TrimSpace(text)
	stem := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	last := query.Words(text[len(stem):])
	if len(last) != 1 {
		return "", nil
	}
	word, err := use(ctx, s, func(a *account) (string, error) { return a.cache.CompleteWord(last[0]) })
	if word == "" {
		return "", err
	}
	return text + strings.TrimPrefix(word, last[0]), nil
}

// People lists known correspondents, most frequent first.
func (s *Service) People(ctx context.Context) ([]mail.Address, error) {
	const most = 5000
	return use(ctx, s, func(a *account) ([]mail.Address, error) { return a.cache.People(most) })
}

// RecentQueries lists past queries, newest first.
func (s *Service) RecentQueries(ctx context.Context) ([]string, error) {
	return use(ctx, s, func(a *account) ([]string, error) { return a.state.Queries() })
}

// RememberQuery adds a query to the past ones.
func (s *Service) RememberQuery(ctx context.Context, text string) error {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return do(ctx, s, func(a *account) error { return a.state.RememberQuery(text) })
}
