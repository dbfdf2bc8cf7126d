package listing

import (
	"slices"

	"gskim/search/mail"
	"gskim/search/query"
)

// Apply shows label edits at once. Rows that no longer match leave, and rows
// that left come back to their place if they match again.
func (l *List) Apply(edits Edits, labels []mail.Label) {
	before := l.Len()
	for i, r := range l.rows {
		if own := edits[r.thread.ID]; len(own) > 0 {
			l.rows[i] = l.edited(r, own, labels)
		}
	}
	l.show()
	if l.total > 0 {
		l.total += l.Len() - before
	}
}

// UnreadShift tells by how much edits change the number of unread threads in the
// inbox. That is known only if the list holds, or held, all their threads.
func (l *List) UnreadShift(edits Edits) (shift int, known bool) {
	found := 0
	for _, r := range l.rows {
		own := edits[r.thread.ID]
		if len(own) == 0 || !r.thread.Loaded() {
			continue
		}
		found++
		shift += r.thread.UnreadShift(r.thread.Edited(own))
	}
	return shift, found == len(edits)
}

func (l *List) edited(r row, edits []mail.Edit, labels []mail.Label) row {
	after := r.thread.Edited(edits)
	// A row that never seemed to match is one that only Gmail can judge.
	judged := r.hidden || l.stays(r.thread, labels)
	return row{thread: after, touched: true, hidden: judged && !l.stays(after, labels)}
}

// matches reports whether, going by its labels, the thread may still match.
func (l *List) matches(t mail.Thread, labels []mail.Label) bool {
	return slices.ContainsFunc(t.Messages, func(m mail.Message) bool { return l.admits(m.Labels, labels) })
}

// stays is matches but for the unread and starred marks: a row that vanished
// on being read could not be archived next.
func (l *List) stays(t mail.Thread, labels []mail.Label) bool {
	return slices.ContainsFunc(t.Messages, func(m mail.Message) bool {
		bare := m.Labels.Without(mail.Unread, mail.Starred)
		return l.admits(bare, labels) || l.admits(bare.With(mail.Unread), labels) ||
			l.admits(bare.With(mail.Starred), labels) || l.admits(bare.With(mail.Unread, mail.Starred), labels)
	})
}

func (l *List) admits(set mail.LabelSet, labels []mail.Label) bool {
	return !l.query.Scope().Hides(set) && l.query.Judge(set, labels) != query.No
}
