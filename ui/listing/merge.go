package listing

import (
	"slices"

	"gskim/search/mail"
)

// Answer is a page as it reaches a list.
type Answer struct {
	Page   mail.Page
	Source Source
	// Continues marks a page that was asked for with the list's token.
	Continues bool
	// Partial marks a page that is still arriving.
	Partial bool
	// Missed is the edits that the page may not know of.
	Missed Edits
	Labels []mail.Label
}

// Merge brings the list up to date in place.
func (l *List) Merge(a Answer) {
	from := 0
	if a.Continues {
		from = l.confirmed
	}
	head, old := l.rows[:from], l.rows[from:]
	fresh := l.freshRows(a, head, old)
	merged, confirmed := l.keepAmong(fresh, old, a)
	l.rows = slices.Concat(head, merged)
	l.updateLingering(a)
	l.confirmed = from
	if !a.Partial {
		l.confirmed += confirmed
		l.source, l.token = a.Source, a.Page.NextPageToken
		l.count(a)
	}
	l.show()
}

// count takes the page's total if nothing that the user did can have put it off.
func (l *List) count(a Answer) {
	if a.Continues {
		return
	}
	l.total = 0
	lingers := func(r row) bool { return l.lingers(r, a.Labels) }
	if len(a.Missed) == 0 && !slices.ContainsFunc(l.rows, lingers) {
		l.total = a.Page.Total
	}
}

func (l *List) freshRows(a Answer, head, old []row) []row {
	ahead, known := places(head), places(old)
	var fresh []row
	for _, t := range a.Page.Threads {
		if _, ok := ahead[t.ID]; ok {
			continue
		}
		r := row{thread: t}
		i, held := known[t.ID]
		switch {
		case held && !t.Loaded():
			r = old[i]
		case held:
			r.touched = old[i].touched
			r.hidden = old[i].hidden && !l.matches(t, a.Labels)
		}
		if missed := a.Missed[t.ID]; len(missed) > 0 && r.thread.Loaded() {
			r = l.edited(r, missed, a.Labels)
			r.hidden = r.hidden || !held && !l.matches(r.thread, a.Labels)
		}
		fresh = append(fresh, r)
	}
	return fresh
}

// keepAmong puts back the old rows that the page lacks but that have to stay:
// those that the user changed, and those beyond the page's end. It also tells
// how many of the rows lie within the page.
func (l *List) keepAmong(fresh, old []row, a Answer) (merged []row, confirmed int) {
	listed, was := places(fresh), places(old)
	more := (a.Partial || a.Page.NextPageToken != "") && l.source != Cached
	lastListed := -1
	for _, r := range fresh {
		if i, held := was[r.thread.ID]; held {
			lastListed = max(lastListed, i)
		}
	}
	before := make(map[int][]row)
	for i, r := range old {
		if _, ok := listed[r.thread.ID]; ok {
			continue
		}
		if !r.thread.Loaded() {
			// It has no date to place it by, and the cursor may be waiting on it.
			if more && i > lastListed {
				before[-1] = append(before[-1], r)
			}
			continue
		}
		when := Lead(r.thread).Time
		place := slices.IndexFunc(fresh, func(f row) bool {
			if !f.thread.Loaded() {
				return false
			}
			other := Lead(f.thread).Time
			return other.Before(when) || other.Equal(when) && was[f.thread.ID] > i
		})
		changed := r.touched && (len(a.Missed[r.thread.ID]) > 0 || !l.matches(r.thread, a.Labels))
		if changed || place < 0 && more {
			before[place] = append(before[place], r)
		}
	}
	for i, r := range fresh {
		merged = append(append(merged, before[i]...), r)
	}
	return append(merged, before[-1]...), len(merged)
}

func places(rows []row) map[mail.ThreadID]int {
	index := make(map[mail.ThreadID]int, len(rows))
	for i, r := range rows {
		index[r.thread.ID] = i
	}
	return index
}
