package store

import (
	"time"

	"gskim/search/mail"
)

const (
	// eventsKept is how much history is kept for replay. An answer that was on its
	// way for longer is stored as stale.
	eventsKept = 5000
	// indexLag is how far Gmail's listings may be behind its history.
	indexLag = time.Minute
)

// Begin starts to follow history at id, unless that has begun already.
func (c *Cache) Begin(id mail.HistoryID) error {
	return c.write(func(t *txn) { t.exec(`UPDATE mailbox SET cursor = ? WHERE cursor = 0`, id) })
}

// Advance applies a stretch of history that began at or before the cursor and
// tells everything up to reached. Passes need no lock: what another one has
// applied is skipped, and the cursor only moves forward.
func (c *Cache) Advance(epoch int, events []mail.Event, reached mail.HistoryID, now time.Time) error {
	return c.write(func(t *txn) {
		mark, _ := t.mark()
		if mark.Epoch != epoch || reached <= mark.Cursor {
			return
		}
		unread := t.unreadInInbox(events)
		for _, e := range events {
			if e.ID > mark.Cursor {
				t.apply(e)
				t.exec(`INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)`, e.ID, e.Kind, e.Message, e.Thread, joinLabels(e.Labels), now.Unix())
			}
		}
		// Gmail's count is asked less often than history, and would lag behind it.
		t.exec(`UPDATE mailbox SET cursor = ?, inbox_unread = inbox_unread + ?`, reached, t.unreadInInbox(events)-unread)
		var floor mail.HistoryID
		var last int64
		if t.row(`SELECT seq, history FROM events WHERE seq = (SELECT max(seq) FROM events) - ?`, args{eventsKept}, &last, &floor) {
			t.exec(`DELETE FROM events WHERE seq <= ?`, last)
			t.exec(`UPDATE mailbox SET log_floor = ?`, floor)
		}
	})
}

// RecentEvents gives, in order, the events that Gmail's listings may not reflect yet.
func (c *Cache) RecentEvents(now time.Time) (events []mail.Event, err error) {
	err = c.read(func(t *txn) {
		events = t.events(`seen BETWEEN ? AND ?`, now.Add(-indexLag).Unix(), now.Add(indexLag).Unix())
	})
	return events, err
}

func (t *txn) events(where string, values ...any) (events []mail.Event) {
	t.each(`SELECT history, kind, message, thread, labels FROM events WHERE `+where+` ORDER BY history, seq`, values, func(scan scanner) {
		var e mail.Event
		var labels string
		scan(&e.ID, &e.Kind, &e.Message, &e.Thread, &labels)
		e.Labels = splitLabels(labels)
		events = append(events, e)
	})
	return events
}

// unreadInInbox counts such threads among the cached ones that the events concern.
func (t *txn) unreadInInbox(events []mail.Event) (n int) {
	ids := make([]mail.ThreadID, len(events))
	for i, e := range events {
		ids[i] = e.Thread
	}
	for _, thread := range t.threads(ids, LabelsOnly) {
		if thread.UnreadInInbox() {
			n++
		}
	}
	return n
}

// Restart takes history up again at id after Gmail has forgotten the cursor.
// All content stays, since fetching it again would take hours of quota, but
// every thread is stale. The edits are known to have reached Gmail meanwhile.
func (c *Cache) Restart(epoch int, id mail.HistoryID, delivered []mail.Edit) error {
	return c.write(func(t *txn) {
		if t.exec(`UPDATE mailbox SET epoch = epoch + 1, cursor = ?1, log_floor = ?1 WHERE epoch = ?2`, id, epoch) == 0 {
			return
		}
		t.exec(`DELETE FROM events;
			DELETE FROM threads WHERE NOT EXISTS (SELECT 1 FROM messages WHERE thread = threads.id);
			DELETE FROM missing WHERE thread NOT IN (SELECT id FROM threads);
			UPDATE threads SET trust = 0`)
		for _, edit := range delivered {
			if r, found := t.find(edit.Message); found {
				t.relabel(r, edit.Apply(r.labels), id)
			}
		}
	})
}

func (t *txn) apply(e mail.Event) {
	switch r, found := t.find(e.Message); {
	case e.Kind == mail.Deleted:
		t.remove(e.Ref)
	case e.Kind == mail.Added && !found:
		// A thread's first message gives it its id, so history will tell all of this one.
		if string(e.Message) == string(e.Thread) {
			t.exec(`INSERT OR IGNORE INTO threads VALUES (?, ?)`, e.Thread, Verified)
		}
		t.exec(`INSERT OR IGNORE INTO missing SELECT id, ? FROM threads WHERE id = ?`, e.Message, e.Thread)
	case !found || e.ID < r.changed:
		// Not cached, or the stored labels are newer. One record can hold two
		// events for a message, so an equal id is applied, which does no harm.
	case e.Kind == mail.Labelled:
		t.relabel(r, r.labels.With(e.Labels...), e.ID)
	case e.Kind == mail.Unlabelled:
		t.relabel(r, r.labels.Without(e.Labels...), e.ID)
	}
}

// replay brings a thread that was just written from since up to the cursor. If
// that stretch of history is not at hand, the thread is stale.
func (t *txn) replay(since Mark, id mail.ThreadID) {
	mark, floor := t.mark()
	if mark.Epoch != since.Epoch || mark.Cursor == 0 || since.Cursor < floor {
		t.setTrust(id, Stale)
		return
	}
	if mark == since {
		return
	}
	for _, e := range t.events(`thread = ? AND history > ?`, id, since.Cursor) {
		t.apply(e)
	}
}
