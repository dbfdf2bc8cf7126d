package listing

import (
	"slices"

	"gskim/search/mail"
)

// Edits is label edits by thread, each thread's in the order they were made.
type Edits map[mail.ThreadID][]mail.Edit

// Group sorts edits by thread.
func Group(edits []mail.Edit) Edits {
	grouped := make(Edits)
	for _, e := range edits {
		grouped[e.Thread] = append(grouped[e.Thread], e)
	}
	return grouped
}

// Journal remembers the edits that a page on its way may not know of, so that
// the page cannot bring back what the user has just put away.
type Journal struct {
	entries []*Entry
	clock   Moment
}

// Moment is a point in a journal's time.
type Moment int

// Entry is the edits of one change.
type Entry struct {
	edits []mail.Edit
	// settled is 0 until the service knows of the change.
	settled Moment
}

// Record notes edits that the view shows ahead of the service.
func (j *Journal) Record(edits []mail.Edit) *Entry {
	entry := &Entry{edits: edits}
	j.entries = append(j.entries, entry)
	return entry
}

// Settle notes that pages asked for from now on allow for the entry.
func (j *Journal) Settle(entry *Entry) {
	j.clock++
	entry.settled = j.clock
}

// Now is the moment to note when a page is asked for.
func (j *Journal) Now() Moment { return j.clock }

// Since gives the edits that were not settled at the moment.
func (j *Journal) Since(asked Moment) Edits {
	var edits []mail.Edit
	for _, e := range j.entries {
		if e.settled == 0 || e.settled > asked {
			edits = append(edits, e.edits...)
		}
	}
	return Group(edits)
}

// Forget drops the settled entries. No page may be on its way.
func (j *Journal) Forget() {
	j.entries = slices.DeleteFunc(j.entries, func(e *Entry) bool { return e.settled != 0 })
}
