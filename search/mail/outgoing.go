package mail

import "slices"

// Outgoing is a message to send: a reply, or a request to leave a list. Unsent
// replies are stored as JSON, so the field names are a stored format.
type Outgoing struct {
	// Thread is empty for a message that starts a conversation.
	Thread ThreadID `json:"thread,omitempty"`
	// Answers is the message that a reply answers, and All marks a reply to all.
	Answers    MessageID `json:"answers,omitempty"`
	All        bool      `json:"all,omitempty"`
	From       Address   `json:"from"`
	To         []Address `json:"to"`
	Cc         []Address `json:"cc,omitempty"`
	Subject    string    `json:"subject"`
	InReplyTo  string    `json:"inReplyTo,omitempty"`
	References string    `json:"references,omitempty"`
	// Text is what the user typed.
	Text string `json:"text"`
	// Quote is the quoted original with its attribution, which follows Text.
	// If it is empty, it is made when the reply is sent.
	Quote string `json:"quote,omitempty"`
}

// Addressed is false for a reply whose recipients have yet to be worked out.
func (o Outgoing) Addressed() bool { return len(o.To) > 0 }

// Original finds the message that the reply answers.
func (o Outgoing) Original(t Thread) (Message, bool) {
	if i := t.Find(o.Answers); i >= 0 && o.Answers != "" {
		return t.Messages[i], true
	}
	return Message{}, false
}

// ToAnswer is the message that a new reply answers: the newest that is no draft,
// and that the user has not thrown away unless all are.
func (t Thread) ToAnswer() (Message, bool) {
	kept := slices.DeleteFunc(slices.Clone(t.Messages), func(m Message) bool { return Scope{}.Hides(m.Labels) })
	if m, ok := (Thread{Messages: kept}).Newest(); ok {
		return m, true
	}
	return t.Newest()
}
