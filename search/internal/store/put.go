package store

import (
	"slices"
	"strings"

	"gskim/search/mail"
)

// entry is a message made ready to store, so that the costly part of the work
// happens outside the write lock.
type entry struct {
	mail.Snapshot
	words  document
	packed []byte
}

func (c *Cache) prepare(messages []mail.Snapshot) (entries []entry, err error) {
	for _, m := range messages {
		e := entry{Snapshot: m, words: documentOf(m.Message)}
		if m.Body != nil {
			if e.packed, err = c.bodies.pack(m.Body); err != nil {
				return nil, err
			}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// PutThread stores all of a thread's messages, as Gmail gave them after since.
func (c *Cache) PutThread(since Mark, id mail.ThreadID, messages []mail.Snapshot) error {
	entries, err := c.prepare(messages)
	if err != nil {
		return err
	}
	return c.writeTogether(func(t *txn) {
		trusted := t.trust(id) != Stale
		members := make([]mail.MessageID, len(entries))
		for i, e := range entries {
			members[i] = e.ID
			t.put(e, trusted)
		}
		t.setMembers(id, members)
		t.setTrust(id, Verified)
		t.replay(since, id)
	})
}

// PutMessage stores one message of a known thread, as Gmail gave it after since.
func (c *Cache) PutMessage(since Mark, message mail.Snapshot) error {
	entries, err := c.prepare([]mail.Snapshot{message})
	if err != nil {
		return err
	}
	return c.writeTogether(func(t *txn) {
		var trust Trust
		if !t.row(`SELECT trust FROM threads WHERE id = ?`, args{message.Thread}, &trust) {
			return // cleared meanwhile, and one message must not pass for its thread
		}
		t.exec(`DELETE FROM missing WHERE thread = ? AND message = ?`, message.Thread, message.ID)
		t.put(entries[0], trust != Stale)
		t.replay(since, message.Thread)
	})
}

// Forget removes a message that Gmail no longer has.
func (c *Cache) Forget(ref mail.Ref) error {
	return c.writeTogether(func(t *txn) { t.remove(ref) })
}

// MarkAttached notes that these messages, where cached, have attachments.
func (c *Cache) MarkAttached(refs []mail.Ref) error {
	return c.write(func(t *txn) {
		for _, ref := range refs {
			t.exec(`UPDATE messages SET attached = 1 WHERE id = ? AND NOT attached`, ref.Message)
		}
	})
}

// row is the changing part of a stored message.
type row struct {
	place   place
	labels  mail.LabelSet
	changed mail.HistoryID
}

func (t *txn) find(id mail.MessageID) (r row, found bool) {
	var labels string
	found = t.row(`SELECT place, labels, changed FROM messages WHERE id = ?`, args{id}, &r.place, &labels, &r.changed)
	r.labels = splitLabels(labels)
	return r, found
}

// put stores a message. Where the stored labels are trusted, older ones never replace them.
func (t *txn) put(e entry, trusted bool) {
	r, found := t.find(e.ID)
	if !found {
		r.place = t.freePlace(e.Time)
		t.exec(`INSERT INTO messages VALUES (?, ?, ?, '', 0, ?, ?)`, r.place, e.ID, e.Thread, e.Size, e.HasAttachment)
		t.exec(`INSERT INTO summaries VALUES (?, ?)`, r.place, summarize(e.Message))
		t.index(r.place, e.words)
		t.notePeople(e.Message)
	}
	if !trusted || e.Changed >= r.changed {
		t.relabel(r, e.Labels, e.Changed)
	}
	if e.packed != nil && t.exec(`INSERT OR IGNORE INTO bodies VALUES (?, ?)`, r.place, e.packed) > 0 && found {
		t.exec(`UPDATE messages SET attached = attached OR ? WHERE place = ?`, e.HasAttachment, r.place)
		t.unindex(r.place)
		t.index(r.place, e.words)
	}
}

func (t *txn) relabel(r row, labels mail.LabelSet, changed mail.HistoryID) {
	for _, label := range r.labels.Without(labels...) {
		t.exec(`DELETE FROM labelled WHERE label = ? AND place = ?`, label, r.place)
	}
	for _, label := range labels.Without(r.labels...) {
		t.exec(`INSERT INTO labelled VALUES (?, ?)`, label, r.place)
	}
	t.exec(`UPDATE messages SET labels = ?, changed = ? WHERE place = ?`, joinLabels(labels), changed, r.place)
}

func (t *txn) remove(ref mail.Ref) {
	t.exec(`DELETE FROM missing WHERE thread = ? AND message = ?`, ref.Thread, ref.Message)
	r, found := t.find(ref.Message)
	if !found {
		return
	}
	t.relabel(r, nil, r.changed)
	t.unindex(r.place)
	t.exec(`DELETE FROM bodies WHERE place = ?`, r.place)
	t.exec(`DELETE FROM summaries WHERE place = ?`, r.place)
	t.exec(`DELETE FROM messages WHERE place = ?`, r.place)
}

// setMembers makes these the thread's messages: others go, and those that are
// not stored become missing.
func (t *txn) setMembers(id mail.ThreadID, members []mail.MessageID) {
	stored := t.storedMembers(id)
	for _, message := range stored {
		if !slices.Contains(members, message) {
			t.remove(mail.Ref{Message: message, Thread: id})
		}
	}
	t.exec(`DELETE FROM missing WHERE thread = ?`, id)
	for _, message := range members {
		if !slices.Contains(stored, message) {
			t.exec(`INSERT OR IGNORE INTO missing VALUES (?, ?)`, id, message)
		}
	}
}

func (t *txn) storedMembers(id mail.ThreadID) []mail.MessageID {
	return column[mail.MessageID](t, `SELECT id FROM messages WHERE thread = ?`, id)
}

func (t *txn) trust(id mail.ThreadID) (trust Trust) {
	t.row(`SELECT trust FROM threads WHERE id = ?`, args{id}, &trust)
	return trust
}

func (t *txn) setTrust(id mail.ThreadID, trust Trust) {
	t.exec(`INSERT OR REPLACE INTO threads VALUES (?, ?)`, id, trust)
}

// notePeople counts correspondents for completion. Those whom the user writes
// to weigh more than those who only send.
func (t *txn) notePeople(m mail.Message) {
	people, weight := []mail.Address{m.From}, 1
	if m.Labels.Has(mail.Sent) {
		people, weight = slices.Concat(m.To, m.Cc), 5
	}
	for _, person := range people {
		if person.Email != "" && !m.Labels.Has(mail.Spam) {
			t.exec(`INSERT INTO people VALUES (?, ?, ?) ON CONFLICT DO UPDATE
				SET weight = weight + excluded.weight, name = coalesce(nullif(name, ''), excluded.name)`,
				strings.ToLower(person.Email), person.Name, weight)
		}
	}
}
