package fakegmail

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"gskim/search/mail"
)

// message is a stored message. Its content is worked out when first needed.
type message struct {
	place
	thread    mail.ThreadID
	labels    mail.LabelSet
	historyID uint64

	// rawText, snippetText and detach are the Mail's Raw, Snippet and Detach.
	rawText, snippetText string
	detach               bool

	tree  func() *part
	index *index
}

// place orders messages by time of receipt, then by id.
type place struct {
	millis int64
	id     mail.MessageID
}

func (m *message) compare(p place) int {
	return cmp.Or(cmp.Compare(m.millis, p.millis), cmp.Compare(m.id, p.id))
}

func (m *message) ref() mail.Ref { return mail.Ref{Message: m.id, Thread: m.thread} }

// Deliver puts a message in the mailbox. Of two messages that are given no id
// and have the same time, the later delivered counts as the newer.
func (s *Server) Deliver(m Mail) mail.Ref {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.deliver(m).ref()
}

func (s *Server) deliver(m Mail) *message {
	if m.Time.IsZero() {
		m.Time = s.now()
	}
	if m.ID == "" {
		m.ID = s.newID(m.Time)
	}
	if !validID(string(m.ID)) || s.messages[m.ID] != nil {
		panic(fmt.Sprintf("fakegmail: message id %q is malformed or taken", m.ID))
	}
	if m.Labels == nil {
		m.Labels = []mail.LabelID{mail.Inbox, mail.Unread}
	}
	if m.To == "" && m.Cc == "" {
		m.To = s.address()
	}
	stored := &message{
		place:       place{m.Time.UnixMilli(), m.ID},
		thread:      cmp.Or(m.Thread, mail.ThreadID(m.ID)),
		labels:      s.labelsNamed(m.Labels),
		rawText:     m.Raw,
		snippetText: m.Snippet,
		detach:      m.Detach,
		tree:        sync.OnceValue(m.tree),
	}
	s.insert(stored)
	s.history.note(stored, change{kind: messageAdded})
	return stored
}

// newID puts the time in the high bits, where Gmail has it.
func (s *Server) newID(t time.Time) mail.MessageID {
	const lowBits = 20
	return mail.MessageID(fmt.Sprintf("%016x", uint64(t.UnixMilli())<<lowBits|uint64(s.next())%(1<<lowBits)))
}

func validID(id string) bool {
	_, err := strconv.ParseUint(id, 16, 64)
	return err == nil
}

func (s *Server) insert(m *message) {
	at, _ := slices.BinarySearchFunc(s.timeline, m.place, (*message).compare)
	s.timeline = slices.Insert(s.timeline, at, m)
	s.messages[m.id] = m
	s.threads[m.thread] = append(s.threads[m.thread], m)
}

// Modify changes a message's labels as another client would. Labels are ids or
// names, and a new name makes a label.
func (s *Server) Modify(id mail.MessageID, add, remove []mail.LabelID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.relabel(s.mustFind(id), s.labelsNamed(add), s.labelsNamed(remove))
}

func (s *Server) relabel(m *message, add, remove mail.LabelSet) {
	before := m.labels
	after := before.Without(remove...).With(add...)
	if add.Has(mail.Trash) || add.Has(mail.Spam) {
		after = after.Without(mail.Inbox)
	}
	if added := after.Without(before...); len(added) > 0 {
		m.labels = before.With(added...)
		s.history.note(m, change{kind: labelAdded, changed: added})
	}
	if removed := before.Without(after...); len(removed) > 0 {
		m.labels = after
		s.history.note(m, change{kind: labelRemoved, changed: removed})
	}
}

// Delete removes a message for good.
func (s *Server) Delete(id mail.MessageID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.mustFind(id)
	isGone := func(other *message) bool { return other == m }
	delete(s.messages, id)
	s.timeline = slices.DeleteFunc(s.timeline, isGone)
	if s.threads[m.thread] = slices.DeleteFunc(s.threads[m.thread], isGone); len(s.threads[m.thread]) == 0 {
		delete(s.threads, m.thread)
	}
	s.history.note(m, change{kind: messageDeleted})
}

func (s *Server) mustFind(id mail.MessageID) *message {
	m := s.messages[id]
	if m == nil {
		panic(fmt.Sprintf("fakegmail: no message %q", id))
	}
	return m
}
