package paging

import (
	"context"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/query"
)

// Window is a page as far as the disk can make it.
type Window struct {
	rows []row
	// Wants are the threads on the page that the cache cannot give whole.
	Wants []mirror.Want
	// Short means that the listing has to be extended to fill the page, or to
	// tell whether a thread follows it.
	Short bool
	more  bool
	// listed is how many threads the listing has in all, or 0 if that is not
	// known to be how many match.
	listed int
}

// row is a thread on a page, or a place kept for it.
type row struct {
	mail.Thread
	// after is the index in the listing at which a page behind this row starts.
	after int
	// newest is the match that gave the thread its place.
	newest Anchor
	want   mirror.Want
	whole  bool
}

// Window makes the page of so many rows that starts at the walk's place.
func (v View) Window(ctx context.Context, w *Walk, size int) (Window, error) {
	listed := mirror.Wants(w.Listing.Refs, gmailapi.Summary)
	var rows []row
	at := min(w.From.Index, len(listed))
	// One row more than the page tells whether another page follows.
	for at < len(listed) && len(rows) <= size {
		some := listed[at:min(at+size+1-len(rows), len(listed))]
		cached, err := v.Cache.Threads(mirror.ThreadsOf(some), store.Summaries)
		if err != nil {
			return Window{}, err
		}
		for _, want := range some {
			at++
			if r, stays := v.listedRow(w, want, cached[want.Thread]); stays {
				r.after = at
				rows = append(rows, r)
			}
		}
	}
	ruledOut := func(ref mail.Ref) bool { return w.Search.RulesOut(v.Unlisted[ref.Message], v.Labels) }
	window := Window{Short: len(rows) <= size && w.Listing.Next != ""}
	if w.Listing.Next == "" && !w.From.Continues() && v.Overlay.Empty() && !slices.ContainsFunc(w.Listing.Refs, ruledOut) {
		window.listed = len(listed) - at + len(rows)
	}
	rows, err := v.withReturning(ctx, w, listed, rows, len(rows) <= size && !window.Short)
	window.rows, window.more = rows[:min(size, len(rows))], len(rows) > size || window.Short
	for _, r := range window.rows {
		if !r.whole {
			window.Wants = append(window.Wants, r.want)
		}
	}
	return window, err
}

// listedRow makes the row of a listed thread, unless it has left the results.
// Gmail's word stands for every thread that has not changed since.
func (v View) listedRow(w *Walk, want mirror.Want, cached store.Thread) (r row, stays bool) {
	listed := slices.DeleteFunc(slices.Clone(want.Listed), func(id mail.MessageID) bool {
		return w.Search.RulesOut(v.Unlisted[id], v.Labels)
	})
	placedBy := want.Listed[0]
	if w.Offline || w.Fetched[want.Thread] {
		want.Listed = nil // one that is not cached by now has been deleted
	}
	r = row{Thread: w.Search.Visible(v.Overlay.Apply(cached.Thread)), want: want, whole: want.Cost(cached) == 0}
	for i, m := range r.Messages {
		_, changed := v.Unlisted[m.ID]
		changed = changed || cached.Changed > w.Listing.Cursor
		verdict := w.Search.Query.Judge(m.Labels, v.Labels)
		if verdict == query.Yes || slices.Contains(listed, m.ID) && (!changed || verdict != query.No) {
			r.match(i)
		}
	}
	if r.newest.Message != "" {
		// A reply that came after the listing does not move the row.
		if i := cached.Find(placedBy); i >= 0 {
			r.newest = anchorOf(cached.Messages[i])
		}
		return r, true
	}
	// What is not cached, or not trusted, may be the match.
	r.Messages = nil
	return r, !r.whole && len(listed) > 0
}

func (r *row) match(i int) {
	r.Messages[i].Matched, r.newest = true, anchorOf(r.Messages[i])
}

func anchorOf(m mail.Message) Anchor { return Anchor{Message: m.ID, Milli: m.Time.UnixMilli()} }

// Loaded is the window up to its first row that has nothing to show.
func (win Window) Loaded() Window {
	if i := slices.IndexFunc(win.rows, func(r row) bool { return !r.Loaded() }); i >= 0 {
		win.rows, win.more = win.rows[:i], true
	}
	return win
}

// Page gives the window as a page of the walk.
func (win Window) Page(w *Walk, account string) mail.Page {
	page := mail.Page{Threads: make([]mail.Thread, len(win.rows)), Total: win.listed}
	next := w.From
	next.Listing = w.Listing.ID
	for i, r := range win.rows {
		page.Threads[i], next.Index, next.Last = r.Thread, r.after, r.newest
		if next.First.Message == "" {
			next.First = r.newest
		}
	}
	if win.more {
		page.NextPageToken = next.Encode(w.Search, account)
	} else if !w.From.Continues() {
		page.Total = len(page.Threads)
	}
	return page
}
