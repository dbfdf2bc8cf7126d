package store

import "gskim/search/mail"

// Mark is how far the cache had followed history at some moment. Take one
// before asking Gmail for anything that will be stored, and hand it in with the
// answer: the cache then replays what has happened since.
type Mark struct {
	Epoch int
	// Cursor is 0 until the cache has begun to follow history.
	Cursor mail.HistoryID
}

// Mailbox is what the cache knows of the account as a whole.
type Mailbox struct {
	Mark
	Labels      []mail.Label
	Identities  []mail.Address
	InboxUnread int
	// Provisional tells that some threads' members await confirmation.
	Provisional bool
}

// Mailbox reads what the cache knows of the account as a whole.
func (c *Cache) Mailbox() (box Mailbox, err error) {
	err = c.read(func(t *txn) {
		var labels, identities []byte
		t.row(`SELECT epoch, cursor, inbox_unread, labels, identities,
			EXISTS (SELECT 1 FROM threads WHERE trust < 2 AND trust = 1) FROM mailbox`,
			nil, &box.Epoch, &box.Cursor, &box.InboxUnread, &labels, &identities, &box.Provisional)
		t.decode(labels, &box.Labels)
		t.decode(identities, &box.Identities)
	})
	return box, err
}

// Mark tells how far the cache has followed history.
func (c *Cache) Mark() (mark Mark, err error) {
	err = c.read(func(t *txn) { mark, _ = t.mark() })
	return mark, err
}

func (t *txn) mark() (mark Mark, logFloor mail.HistoryID) {
	t.row(`SELECT epoch, cursor, log_floor FROM mailbox`, nil, &mark.Epoch, &mark.Cursor, &logFloor)
	return mark, logFloor
}

// SetLabels replaces the list of labels. History may not tell of a deleted
// label, so it comes off its messages here. Their threads become stale, in case
// it is only this list that is out of date.
func (c *Cache) SetLabels(labels []mail.Label) error {
	return c.write(func(t *txn) {
		gone := column[mail.LabelID](t, `SELECT old.value ->> 'ID' FROM mailbox, json_each(mailbox.labels) old
			EXCEPT SELECT value ->> 'ID' FROM json_each(?)`, t.encode(labels))
		for _, label := range gone {
			const carriers = ` FROM labelled JOIN messages USING (place) WHERE label = ?`
			t.exec(`UPDATE threads SET trust = 0 WHERE id IN (SELECT thread`+carriers+`)`, label)
			for _, id := range column[mail.MessageID](t, `SELECT id`+carriers, label) {
				r, _ := t.find(id)
				t.relabel(r, r.labels.Without(label), r.changed)
			}
		}
		t.exec(`UPDATE mailbox SET labels = ?`, t.encode(labels))
	})
}

// SetIdentities replaces the addresses that the user sends from.
func (c *Cache) SetIdentities(identities []mail.Address) error {
	return c.write(func(t *txn) { t.exec(`UPDATE mailbox SET identities = ?`, t.encode(identities)) })
}

// SetInboxUnread stores Gmail's count of unread threads in the inbox.
func (c *Cache) SetInboxUnread(threads int) error {
	return c.write(func(t *txn) { t.exec(`UPDATE mailbox SET inbox_unread = ?`, threads) })
}
