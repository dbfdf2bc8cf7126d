package store

import (
	"cmp"
	"slices"

	"gskim/search/mail"
)

// Trust says how far a cached thread can be relied on.
type Trust int

// The levels of trust. The cache stores these numbers.
const (
	// Stale threads may have changed unseen, or are not cached at all.
	Stale Trust = iota
	// Provisional threads had their members listed while history was first being
	// taken up, so a reply of that moment may be unknown.
	Provisional
	// Verified threads are true as of the cursor.
	Verified
)

// Thread is a thread as the cache holds it, spam and trash included.
type Thread struct {
	mail.Thread
	Trust Trust
	// Missing are members that have not been fetched.
	Missing []mail.MessageID
	// WithBody are the members whose body is cached.
	WithBody []mail.MessageID
	// Changed is the last known change to any member.
	Changed mail.HistoryID

	places map[mail.MessageID]place
}

// Detail says how much of each message to read.
type Detail int

// The details, cheapest first.
const (
	// LabelsOnly fills a message's ids, labels and, within milliseconds, its time.
	LabelsOnly Detail = iota
	Summaries
	Bodies
)

// Threads reads threads. One that is not cached comes back Stale and empty.
func (c *Cache) Threads(ids []mail.ThreadID, detail Detail) (threads map[mail.ThreadID]Thread, err error) {
	err = c.read(func(t *txn) { threads = t.threads(ids, detail) })
	return threads, err
}

// Thread reads one thread as Threads does.
func (c *Cache) Thread(id mail.ThreadID, detail Detail) (Thread, error) {
	threads, err := c.Threads([]mail.ThreadID{id}, detail)
	return threads[id], err
}

func (t *txn) threads(ids []mail.ThreadID, detail Detail) map[mail.ThreadID]Thread {
	threads := make(map[mail.ThreadID]Thread, len(ids))
	var distinct []mail.ThreadID
	for _, id := range ids {
		if _, seen := threads[id]; !seen {
			threads[id], distinct = Thread{Thread: mail.Thread{ID: id}}, append(distinct, id)
		}
	}
	if len(ids) == 0 {
		return threads
	}
	list := t.encode(distinct)
	t.each(`SELECT t.id, t.trust, coalesce(m.message, '') FROM json_each(?) j
		CROSS JOIN threads t ON t.id = j.value LEFT JOIN missing m ON m.thread = t.id`, args{list}, func(scan scanner) {
		var id, missing string
		var trust int64
		scan(&id, &trust, &missing)
		thread := threads[mail.ThreadID(id)]
		if thread.Trust = Trust(trust); missing != "" {
			thread.Missing = append(thread.Missing, mail.MessageID(missing))
		}
		threads[thread.ID] = thread
	})
	t.each(`SELECT m.place, m.id, m.thread, m.labels, m.changed, m.size, m.attached,
			EXISTS (SELECT 1 FROM bodies WHERE place = m.place),
			CASE WHEN ?2 >= 1 THEN (SELECT summary FROM summaries WHERE place = m.place) ELSE '' END,
			CASE WHEN ?2 >= 2 THEN (SELECT deflated FROM bodies WHERE place = m.place) END
		FROM json_each(?1) j CROSS JOIN messages m ON m.thread = j.value`, args{list, detail}, func(scan scanner) {
		m, at, hasBody := t.message(scan, detail)
		thread := threads[m.Thread]
		if thread.places == nil {
			thread.places = make(map[mail.MessageID]place)
		}
		thread.places[m.ID] = at
		thread.Messages, thread.Changed = append(thread.Messages, m.Message), max(thread.Changed, m.Changed)
		if hasBody {
			thread.WithBody = append(thread.WithBody, m.ID)
		}
		threads[m.Thread] = thread
	})
	for _, thread := range threads {
		slices.SortFunc(thread.Messages, OldestFirst)
	}
	return threads
}

func (t *txn) message(scan scanner, detail Detail) (m mail.Snapshot, at place, hasBody bool) {
	var changed int64
	var id, thread, labels, summary string
	var packed []byte
	scan((*int64)(&at), &id, &thread, &labels, &changed, &m.Size, &m.HasAttachment, &hasBody, &summary, &packed)
	m.ID, m.Thread, m.Labels = mail.MessageID(id), mail.ThreadID(thread), splitLabels(labels)
	m.Time, m.Changed = at.time(), mail.HistoryID(changed)
	if detail >= Summaries {
		t.fail(readSummary(summary, &m.Message))
	}
	if packed != nil {
		m.Body = t.unpack(packed)
	}
	return m, at, hasBody
}

// OldestFirst orders messages by time, and those of one moment by id.
func OldestFirst(a, b mail.Message) int {
	return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID))
}

// StaleThreads reads the stale threads that have any of the newest so many
// cached messages, or with a negative number all of them.
func (c *Cache) StaleThreads(newest int) (threads map[mail.ThreadID]Thread, err error) {
	err = c.read(func(t *txn) {
		var some bool
		if t.row(`SELECT EXISTS (SELECT 1 FROM threads WHERE trust < 2 AND trust = 0)`, nil, &some); some {
			threads = t.threads(column[mail.ThreadID](t, `SELECT t.id FROM (SELECT thread FROM messages ORDER BY place LIMIT ?) m
				CROSS JOIN threads t ON t.id = m.thread WHERE t.trust = 0`, newest), LabelsOnly)
		}
	})
	return threads, err
}

// Unfinished lists the threads of which some mail is cached, and which are stale or lack a member.
func (c *Cache) Unfinished() (ids []mail.ThreadID, err error) {
	err = c.read(func(t *txn) {
		ids = column[mail.ThreadID](t, `SELECT id FROM (SELECT thread AS id FROM missing UNION SELECT id FROM threads WHERE trust < 2 AND trust = 0) u
			WHERE EXISTS (SELECT 1 FROM messages WHERE thread = u.id)`)
	})
	return ids, err
}
