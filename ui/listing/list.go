// Package listing is the state of one search in the browser: its rows, cursor
// and selection, kept true while pages arrive and the user changes labels.
package listing

import (
	"slices"

	"gskim/search/mail"
	"gskim/search/query"
)

// Source is where a list's rows came from.
type Source int

// The sources, least trusted first.
const (
	Nowhere Source = iota
	// Cached rows are a search of the cache, which may lack matches.
	Cached
	// Remembered rows are what Gmail answered the last time.
	Remembered
	Live
)

// List is the rows of one search. The cursor and the selection hold thread ids,
// so that they stay with their threads when rows come and go.
type List struct {
	text  string
	query query.Query

	rows []row
	// confirmed is how many rows lie within what the token continues. Those
	// after it are left over from an earlier answer.
	confirmed int
	shown     []mail.Thread
	source    Source
	token     string
	total     int

	cursor   mail.ThreadID
	selected map[mail.ThreadID]bool
	version  int
}

type row struct {
	thread mail.Thread
	// touched marks a row that the user changed in this list.
	touched bool
	// hidden rows have left the list, and keep their place for undo.
	hidden bool
}

// New makes an empty list for a query and its text.
func New(text string, q query.Query) *List {
	return &List{text: text, query: q, selected: make(map[mail.ThreadID]bool)}
}

// Text is the query as it was written.
func (l *List) Text() string { return l.text }

// Query is the parsed query.
func (l *List) Query() query.Query { return l.query }

// Source is where the rows came from.
func (l *List) Source() Source { return l.source }

// Token continues the list. It is empty if no more threads follow.
func (l *List) Token() string { return l.token }

// Version changes whenever the rows or the selection do.
func (l *List) Version() int { return l.version }

// Threads is the rows to show. The caller must not change them.
func (l *List) Threads() []mail.Thread { return l.shown }

// Len is the number of rows to show.
func (l *List) Len() int { return len(l.shown) }

// Arrived is the number of rows before the first that is still on its way.
func (l *List) Arrived() int {
	if i := slices.IndexFunc(l.shown, func(t mail.Thread) bool { return !t.Loaded() }); i >= 0 {
		return i
	}
	return len(l.shown)
}

// Confirmed is the number of shown rows that the token follows.
func (l *List) Confirmed() int {
	n := 0
	for _, r := range l.rows[:l.confirmed] {
		if !r.hidden {
			n++
		}
	}
	return n
}

// Total is the exact number of threads, or 0 if that is not known.
func (l *List) Total() int {
	switch {
	case l.source < Remembered:
		return 0
	case l.token == "":
		return l.Len()
	}
	return l.total
}

// Find gives the place of a shown thread, or -1.
func (l *List) Find(id mail.ThreadID) int {
	return slices.IndexFunc(l.shown, func(t mail.Thread) bool { return t.ID == id })
}

// Index is the cursor's place, which is 0 in an empty list.
func (l *List) Index() int { return max(l.Find(l.cursor), 0) }

// Current is the thread under the cursor. In an empty list it is not Loaded.
func (l *List) Current() mail.Thread {
	if len(l.shown) == 0 {
		return mail.Thread{}
	}
	return l.shown[l.Index()]
}

// MoveTo puts the cursor on the row nearest to a place.
func (l *List) MoveTo(index int) {
	if len(l.shown) > 0 {
		l.cursor = l.shown[min(max(index, 0), len(l.shown)-1)].ID
	}
}

// Page gives the bounds of the cursor's page.
func (l *List) Page(size int) (start, end int) {
	start = l.Index() / size * size
	return start, min(start+size, l.Len())
}

// Select adds a thread to the selection or takes it out.
func (l *List) Select(id mail.ThreadID, selected bool) {
	l.version++
	if selected {
		l.selected[id] = true
	} else {
		delete(l.selected, id)
	}
}

// SelectNone empties the selection.
func (l *List) SelectNone() {
	l.version++
	clear(l.selected)
}

// IsSelected reports whether a thread is in the selection.
func (l *List) IsSelected(id mail.ThreadID) bool { return l.selected[id] }

// Selection is the selected threads that are still shown.
func (l *List) Selection() []mail.Thread {
	var threads []mail.Thread
	for _, t := range l.shown {
		if l.selected[t.ID] {
			threads = append(threads, t)
		}
	}
	return threads
}

// show rebuilds the shown rows. If the cursor's thread has gone, the cursor
// moves to the next that is left, or else to the one before.
func (l *List) show() {
	before, at := l.shown, l.Index()
	l.version++
	l.shown = make([]mail.Thread, 0, len(l.rows))
	left := make(map[mail.ThreadID]bool, len(l.rows))
	for _, r := range l.rows {
		if !r.hidden {
			l.shown = append(l.shown, r.thread)
			left[r.thread.ID] = true
		}
	}
	candidates := slices.Clone(before)
	slices.Reverse(candidates[:at])
	for _, t := range slices.Concat(candidates[at:], candidates[:at]) {
		if left[t.ID] {
			l.cursor = t.ID
			return
		}
	}
	l.MoveTo(0)
}

// Lead is the message that gives a thread its place in a list: the newest that
// matched. The thread must be Loaded.
func Lead(t mail.Thread) mail.Message {
	for _, m := range slices.Backward(t.Messages) {
		if m.Matched {
			return m
		}
	}
	return t.Messages[len(t.Messages)-1]
}
