// Package mail holds the plain types and error kinds that every other package
// shares. It knows no backend, database or terminal.
package mail

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ThreadID names a thread. Gmail gives a thread the id of its first message,
// so the two kinds of id are separate types to keep them from being mixed up.
type ThreadID string

// ParseThreadID reads an id in either case, and reports whether it is one: up to 16 hex digits.
func ParseThreadID(text string) (ThreadID, bool) {
	_, err := strconv.ParseUint(text, 16, 64)
	return ThreadID(strings.ToLower(text)), err == nil
}

// MessageID names one message in Gmail. It is not the Message-ID header.
type MessageID string

// Ref names a message and its thread, which is all that a listing tells.
type Ref struct {
	Message MessageID
	Thread  ThreadID
}

// Address is one mailbox from an address header.
type Address struct {
	Name  string
	Email string
}

// String gives the address for people to read. It is not fit for a header.
func (a Address) String() string {
	if a.Name == "" || a.Email == "" {
		return a.Name + a.Email
	}
	return a.Name + " <" + a.Email + ">"
}

// JoinAddresses gives a list for people to read. It is not fit for a header.
func JoinAddresses(list []Address) string {
	texts := make([]string, len(list))
	for i, a := range list {
		texts[i] = a.String()
	}
	return strings.Join(texts, ", ")
}

// Message is the summary of one message. Its text is decoded, on one line and
// free of control characters. Only Labels can ever change.
type Message struct {
	ID     MessageID
	Thread ThreadID
	// Time is when Gmail received the message.
	Time    time.Time
	Labels  LabelSet
	Size    int64
	Subject string
	Snippet string
	From    Address
	To      []Address
	Cc      []Address
	Bcc     []Address
	ReplyTo []Address
	Headers Headers
	// HasAttachment is false both when there is none and when it is not known.
	HasAttachment bool
	// Matched marks the messages that the search which returned them hit.
	Matched bool
	// Body is nil unless the thread was read.
	Body *Body
}

// Headers are the header values that replies, unsubscribing and searches need.
type Headers struct {
	MessageID           string
	InReplyTo           string
	References          string
	DeliveredTo         string
	ListID              string
	ListUnsubscribe     string
	ListUnsubscribePost string
}

// Thread is a conversation, oldest message first.
type Thread struct {
	ID       ThreadID
	Messages []Message
}

// Find gives the place of a message in the thread, or -1.
func (t Thread) Find(id MessageID) int {
	return slices.IndexFunc(t.Messages, func(m Message) bool { return m.ID == id })
}

// Loaded is false for a row whose place is known but whose messages are still
// on their way.
func (t Thread) Loaded() bool { return len(t.Messages) > 0 }

// Subject is the first subject in the thread.
func (t Thread) Subject() string {
	for _, m := range t.Messages {
		if m.Subject != "" {
			return m.Subject
		}
	}
	return ""
}

// Has reports whether any message carries the label.
func (t Thread) Has(label LabelID) bool {
	return slices.ContainsFunc(t.Messages, func(m Message) bool { return m.Labels.Has(label) })
}

// Labels is every label that some message carries.
func (t Thread) Labels() LabelSet {
	var all LabelSet
	for _, m := range t.Messages {
		all = all.With(m.Labels...)
	}
	return all
}

// Newest is the last message that is no draft, if there is one.
func (t Thread) Newest() (Message, bool) {
	for _, m := range slices.Backward(t.Messages) {
		if !m.Labels.Has(Draft) {
			return m, true
		}
	}
	return Message{}, false
}

// UnreadInInbox reports whether the thread counts towards the inbox's unread number.
func (t Thread) UnreadInInbox() bool {
	return slices.ContainsFunc(t.Messages, func(m Message) bool { return m.Labels.Has(Inbox) && m.Labels.Has(Unread) })
}

// UnreadShift tells by how much that number changes when the thread becomes after.
func (t Thread) UnreadShift(after Thread) int {
	switch was, is := t.UnreadInInbox(), after.UnreadInInbox(); {
	case is && !was:
		return 1
	case was && !is:
		return -1
	}
	return 0
}
