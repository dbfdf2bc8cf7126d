package store

import (
	"slices"

	"gskim/search/mail"
)

// Members says which messages each of some threads holds.
type Members map[mail.ThreadID][]mail.MessageID

// NoteMembers records the members of those of the threads that have nothing
// cached, as listed after since. A lone message can then be fetched for half
// the price of a thread.
func (c *Cache) NoteMembers(since Mark, ids []mail.ThreadID, members Members) error {
	trust := Verified
	if since.Cursor == 0 {
		trust = Provisional
	}
	return c.write(func(t *txn) {
		for _, id := range ids {
			if members[id] != nil && t.trust(id) == Stale && len(t.storedMembers(id)) == 0 {
				t.setListedMembers(id, members[id])
				t.setTrust(id, trust)
				t.replay(since, id)
			}
		}
	})
}

// Confirm settles every provisional thread by members listed after since. One
// that they do not cover becomes stale.
func (c *Cache) Confirm(since Mark, members Members) error {
	return c.write(func(t *txn) {
		for _, id := range column[mail.ThreadID](t, `SELECT id FROM threads WHERE trust < 2 AND trust = 1`) {
			if members[id] == nil {
				t.setTrust(id, Stale)
				continue
			}
			t.setListedMembers(id, members[id])
			t.setTrust(id, Verified)
			t.replay(since, id)
		}
	})
}

// Reverify gives stale threads the members and labels that were listed after
// since. One on which the listings and history disagree stays stale.
func (c *Cache) Reverify(since Mark, members Members, labels map[mail.MessageID]mail.LabelSet) error {
	return c.write(func(t *txn) {
		_, floor := t.mark()
		// Gmail's index may lack a change that history has told, and will not tell again.
		disputed := func(message mail.MessageID) bool {
			r, found := t.find(message)
			return found && r.changed >= floor && !slices.Equal(r.labels, labels[message])
		}
		for id, messages := range members {
			if t.trust(id) != Stale || slices.ContainsFunc(messages, disputed) {
				continue
			}
			t.setListedMembers(id, messages)
			for _, message := range messages {
				if r, found := t.find(message); found {
					t.relabel(r, labels[message], since.Cursor)
				}
			}
			t.setTrust(id, Verified)
			t.replay(since, id)
		}
	})
}

// setListedMembers is setMembers for what a listing told. Gmail's index may be
// behind its history, so the arrivals and deletions on record have the last word.
func (t *txn) setListedMembers(id mail.ThreadID, listed []mail.MessageID) {
	members := slices.Clone(listed)
	for _, e := range t.events(`thread = ? AND kind IN (?, ?)`, id, mail.Added, mail.Deleted) {
		if members = slices.DeleteFunc(members, func(m mail.MessageID) bool { return m == e.Message }); e.Kind == mail.Added {
			members = append(members, e.Message)
		}
	}
	t.setMembers(id, members)
}
