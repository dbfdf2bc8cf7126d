package store

import (
	"cmp"
	"strings"
	"time"

	"gskim/search/mail"
)

// A listing serves its page tokens for a day, and the newest one of each search
// is kept for longer, to paint from. Both are bounded, as each takes 17 KB or more.
const (
	listingLife  = 24 * time.Hour
	listingsKept = 400
	searchesKept = 200
)

// Listing is Gmail's answer to a search, as far as it has been read.
type Listing struct {
	ID string
	// Search is the same for listings of the same request.
	Search string
	// Cursor is a point in history whose changes the listing reflects.
	Cursor mail.HistoryID
	Refs   []mail.Ref
	// Next is Gmail's token for more, or empty at the end.
	Next  string
	pages int
}

// Saved reports whether the listing is in the cache.
func (l *Listing) Saved() bool { return l.pages > 0 }

// SaveListing stores a new listing.
func (c *Cache) SaveListing(l *Listing, now time.Time) error {
	return c.write(func(t *txn) {
		var seq int64
		t.row(`INSERT INTO listings VALUES (NULL, ?, ?, ?, ?) RETURNING seq`, args{l.ID, l.Search, now.Unix(), l.Cursor}, &seq)
		t.appendPage(l, l.Refs, l.Next)
		if seq%16 == 0 {
			t.pruneListings(now, seq)
		}
	})
}

// ExtendListing adds Gmail's next page. If another process was first, its page
// stands, so that all tokens of a listing count the same rows.
func (c *Cache) ExtendListing(l *Listing, refs []mail.Ref, next string) error {
	if !l.Saved() {
		l.Refs, l.Next = append(l.Refs, refs...), next
		return nil
	}
	return c.write(func(t *txn) {
		if !t.readPages(l) {
			t.appendPage(l, refs, next)
			l.Refs, l.Next = append(l.Refs, refs...), next
		}
	})
}

// Listing finds a listing by its id, or returns nil.
func (c *Cache) Listing(id string) (*Listing, error) {
	return c.findListing(`SELECT id, search, cursor FROM listings WHERE id = ?`, id)
}

// LatestListing finds the newest listing of a search, or returns nil.
func (c *Cache) LatestListing(search string) (*Listing, error) {
	return c.findListing(`SELECT id, search, cursor FROM listings WHERE search = ? ORDER BY seq DESC LIMIT 1`, search)
}

// HasListing reports whether the search has been made before.
func (c *Cache) HasListing(search string) (found bool, err error) {
	err = c.read(func(t *txn) { t.row(`SELECT EXISTS (SELECT 1 FROM listings WHERE search = ?)`, args{search}, &found) })
	return found, err
}

func (c *Cache) findListing(query, key string) (found *Listing, err error) {
	err = c.read(func(t *txn) {
		l := new(Listing)
		if t.row(query, args{key}, &l.ID, &l.Search, &l.Cursor) && t.readPages(l) {
			found = l
		}
	})
	return found, err
}

// readPages adds the stored pages that the listing lacks, and reports whether there were any.
func (t *txn) readPages(l *Listing) (some bool) {
	t.each(`SELECT next, refs FROM listing_pages WHERE listing = ? AND number >= ? ORDER BY number`, args{l.ID, l.pages}, func(scan scanner) {
		var refs string
		scan(&l.Next, &refs)
		for line := range strings.Lines(refs) {
			message, thread, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			l.Refs = append(l.Refs, mail.Ref{Message: mail.MessageID(message), Thread: mail.ThreadID(cmp.Or(thread, message))})
		}
		l.pages++
		some = true
	})
	return some
}

func (t *txn) appendPage(l *Listing, refs []mail.Ref, next string) {
	var lines strings.Builder
	for _, ref := range refs {
		lines.WriteString(string(ref.Message))
		if string(ref.Thread) != string(ref.Message) {
			lines.WriteString(" " + string(ref.Thread))
		}
		lines.WriteByte('\n')
	}
	t.exec(`INSERT INTO listing_pages VALUES (?, ?, ?, ?)`, l.ID, l.pages, next, lines.String())
	l.pages++
}

func (t *txn) pruneListings(now time.Time, newest int64) {
	t.exec(`DELETE FROM listings WHERE (made < ? OR seq <= ?)
		AND seq NOT IN (SELECT max(seq) FROM listings GROUP BY search ORDER BY 1 DESC LIMIT ?)`,
		now.Add(-listingLife).Unix(), newest-listingsKept, searchesKept)
	t.exec(`DELETE FROM listing_pages WHERE listing NOT IN (SELECT id FROM listings)`)
}
