package listing

import (
	"gskim/search/mail"
)

// Lingering lists the rows that only stay because the user has just read or
// unstarred them. Gmail no longer lists them, so they have to be asked for by id.
func (l *List) Lingering(labels []mail.Label) []mail.ThreadID {
	var ids []mail.ThreadID
	for _, r := range l.rows {
		if l.lingers(r, labels) {
			ids = append(ids, r.thread.ID)
		}
	}
	return ids
}

func (l *List) lingers(r row, labels []mail.Label) bool {
	return r.touched && !r.hidden && !l.matches(r.thread, labels)
}

// Tidy lets go of the lingering rows.
func (l *List) Tidy(labels []mail.Label) {
	for i, r := range l.rows {
		l.rows[i].hidden = r.hidden || l.lingers(r, labels)
	}
	l.show()
}

// updateLingering takes in what has become of the lingering rows.
func (l *List) updateLingering(a Answer) {
	if len(a.Page.Watched) == 0 {
		return
	}
	at := places(l.rows)
	for _, t := range a.Page.Watched {
		i, held := at[t.ID]
		if !held || !l.lingers(l.rows[i], a.Labels) {
			continue
		}
		r := &l.rows[i]
		if t = t.Edited(a.Missed[t.ID]); !l.stays(t, a.Labels) {
			r.hidden = true
			continue
		}
		// The row keeps the place that its match gave it.
		lead := Lead(r.thread).ID
		if m := t.Find(lead); m >= 0 {
			t.Messages[m].Matched = true
		}
		r.thread = t
	}
}
