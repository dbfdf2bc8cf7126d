package store

import "gskim/search/mail"

// Attempt is a send whose outcome is not known, with what it takes to find out.
type Attempt struct {
	// MessageID is the Message-ID header that the message was given.
	MessageID string `json:"messageId"`
	Text      string `json:"text"`
	// Before are the thread's messages just before the send.
	Before []mail.MessageID `json:"before"`
}

// Reply is a reply that has not gone.
type Reply struct {
	mail.Outgoing
	Attempt *Attempt
}

// SaveReply keeps a reply's text. It leaves any attempt on record.
func (s *State) SaveReply(message mail.Outgoing) error {
	return s.write(func(t *txn) {
		t.exec(`INSERT INTO replies VALUES (?, ?, NULL) ON CONFLICT DO UPDATE SET message = excluded.message`, message.Thread, t.encode(message))
	})
}

// SetAttempt keeps a reply with its attempt. A nil attempt says that none is open.
func (s *State) SetAttempt(message mail.Outgoing, attempt *Attempt) error {
	return s.write(func(t *txn) {
		t.exec(`INSERT OR REPLACE INTO replies VALUES (?, ?, ?)`, message.Thread, t.encode(message), t.encode(attempt))
	})
}

// DiscardReply forgets a thread's reply.
func (s *State) DiscardReply(thread mail.ThreadID) error {
	return s.write(func(t *txn) { t.exec(`DELETE FROM replies WHERE thread = ?`, thread) })
}

// Replies gives the unsent replies by thread.
func (s *State) Replies() (replies map[mail.ThreadID]Reply, err error) {
	replies = make(map[mail.ThreadID]Reply)
	err = s.read(func(t *txn) {
		t.each(`SELECT message, coalesce(attempt, 'null') FROM replies`, nil, func(scan scanner) {
			var message, attempt []byte
			var reply Reply
			scan(&message, &attempt)
			t.decode(message, &reply.Outgoing)
			t.decode(attempt, &reply.Attempt)
			replies[reply.Thread] = reply
		})
	})
	return replies, err
}
