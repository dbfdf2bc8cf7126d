package store

import (
	"time"

	"gskim/search/mail"
)

// undoDepth is how many finished actions are kept to be undone.
const undoDepth = 1000

// Queued is an action in the outbox.
type Queued struct {
	mail.Action
	Batches []mail.Batch
	// Sent counts the batches that Gmail has.
	Sent int
}

// Delivered reports whether Gmail has all of the action.
func (q Queued) Delivered() bool { return q.Sent == len(q.Batches) }

// batch is the stored form of a mail.Batch. Each message is its id and its thread's.
type batch struct {
	Add      mail.LabelSet `json:"add,omitempty"`
	Remove   mail.LabelSet `json:"remove,omitempty"`
	Messages [][2]string   `json:"messages"`
}

const selectActions = `SELECT id, verb, made, batches, sent, undoes != 0 FROM actions `

// Enqueue puts an action at the end of the outbox and gives it its id.
func (s *State) Enqueue(action mail.Action) (mail.Action, error) {
	err := s.write(func(t *txn) { action.ID = t.enqueue(action, 0) })
	return action, err
}

// LastUndoable finds the action that Undo would take back.
func (s *State) LastUndoable() (action mail.Action, found bool, err error) {
	err = s.read(func(t *txn) { action, found = t.lastUndoable() })
	return action, found, err
}

// Undo enqueues the inverse of the last action that has not been taken back.
func (s *State) Undo(now time.Time) (inverse mail.Action, found bool, err error) {
	err = s.write(func(t *txn) {
		var last mail.Action
		if last, found = t.lastUndoable(); !found {
			return
		}
		inverse = mail.Action{Verb: last.Verb, Edits: mail.Inverse(last.Edits), Undo: true, Time: now}
		inverse.ID = t.enqueue(inverse, last.ID)
		t.exec(`UPDATE actions SET undone = 1 WHERE id = ?`, last.ID)
	})
	return inverse, found, err
}

// Unsettled lists, in order, the actions that the cache may not show yet.
func (s *State) Unsettled() (queue []Queued, err error) {
	err = s.read(func(t *txn) { queue = t.actions(`WHERE stage < 2 ORDER BY id`) })
	return queue, err
}

// MarkSent notes that the next batch of each action has reached Gmail.
func (s *State) MarkSent(actions []Queued) error {
	return s.write(func(t *txn) {
		for _, q := range actions {
			t.exec(`UPDATE actions SET sent = ?, stage = ? WHERE id = ?`, q.Sent+1, q.Sent+1 == len(q.Batches), q.ID)
		}
	})
}

// Abandon drops what Gmail has not taken of an action. What it has taken can
// still be undone.
func (s *State) Abandon(q Queued, reason string) error {
	return s.write(func(t *txn) {
		t.exec(`INSERT OR REPLACE INTO refusals VALUES (?, ?)`, q.ID, reason)
		t.exec(`DELETE FROM refusals WHERE action <= ?`, q.ID-undoDepth)
		if q.Sent == 0 {
			t.exec(`DELETE FROM actions WHERE id = ?1 OR undoes = ?1`, q.ID)
			return
		}
		t.exec(`UPDATE actions SET batches = ?, sent = ?, stage = 1 WHERE id = ?`, t.encodeBatches(q.Batches[:q.Sent]), q.Sent, q.ID)
	})
}

// Refusals tells why recent actions were abandoned.
func (s *State) Refusals() (reasons map[mail.ActionID]string, err error) {
	reasons = make(map[mail.ActionID]string)
	err = s.read(func(t *txn) {
		t.each(`SELECT action, reason FROM refusals`, nil, func(scan scanner) {
			var id mail.ActionID
			var reason string
			scan(&id, &reason)
			reasons[id] = reason
		})
	})
	return reasons, err
}

// Settle notes that the cache shows these delivered actions.
func (s *State) Settle(ids []mail.ActionID) error {
	return s.write(func(t *txn) {
		t.exec(`UPDATE actions SET stage = 2 WHERE id IN (SELECT value FROM json_each(?))`, t.encode(ids))
		t.exec(`DELETE FROM actions WHERE stage = 2 AND (undoes OR undone OR verb = ?)`, mail.Open)
		t.exec(`DELETE FROM actions WHERE id IN (SELECT id FROM actions WHERE stage = 2 ORDER BY id DESC LIMIT -1 OFFSET ?)`, undoDepth)
	})
}

func (t *txn) enqueue(action mail.Action, undoes mail.ActionID) (id mail.ActionID) {
	t.row(`INSERT INTO actions (verb, made, batches, undoes) VALUES (?, ?, ?, ?) RETURNING id`,
		args{action.Verb, action.Time.UnixMilli(), t.encodeBatches(mail.Batches(action.Edits)), undoes}, &id)
	return id
}

func (t *txn) lastUndoable() (mail.Action, bool) {
	last := t.actions(`WHERE NOT undoes AND NOT undone AND verb != ? ORDER BY id DESC LIMIT 1`, mail.Open)
	if len(last) == 0 {
		return mail.Action{}, false
	}
	return last[0].Action, true
}

func (t *txn) actions(clause string, values ...any) (queue []Queued) {
	t.each(selectActions+clause, values, func(scan scanner) {
		var q Queued
		var made int64
		var data []byte
		var stored []batch
		scan(&q.ID, &q.Verb, &made, &data, &q.Sent, &q.Undo)
		t.decode(data, &stored)
		q.Time = time.UnixMilli(made)
		for _, b := range stored {
			refs := make([]mail.Ref, len(b.Messages))
			for i, ids := range b.Messages {
				refs[i] = mail.Ref{Message: mail.MessageID(ids[0]), Thread: mail.ThreadID(ids[1])}
				q.Edits = append(q.Edits, mail.Edit{Ref: refs[i], Add: b.Add, Remove: b.Remove})
			}
			q.Batches = append(q.Batches, mail.Batch{Add: b.Add, Remove: b.Remove, Messages: refs})
		}
		queue = append(queue, q)
	})
	return queue
}

func (t *txn) encodeBatches(batches []mail.Batch) string {
	stored := make([]batch, len(batches))
	for i, b := range batches {
		stored[i] = batch{Add: b.Add, Remove: b.Remove}
		for _, ref := range b.Messages {
			stored[i].Messages = append(stored[i].Messages, [2]string{string(ref.Message), string(ref.Thread)})
		}
	}
	return t.encode(stored)
}
