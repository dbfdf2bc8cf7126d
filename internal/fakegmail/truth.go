package fakegmail

import (
	"fmt"
	"slices"

	"gskim/search/mail"
	"gskim/search/query"
)

// LabelsOf gives the labels that a message has now.
func (s *Server) LabelsOf(id mail.MessageID) mail.LabelSet {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mustFind(id).labels
}

// Snapshot gives the labels of every message, spam and trash included.
func (s *Server) Snapshot() map[mail.MessageID]mail.LabelSet {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make(map[mail.MessageID]mail.LabelSet, len(s.messages))
	for id, m := range s.messages {
		all[id] = m.labels
	}
	return all
}

// Messages gives the matches of a query, newest first, as a user means it:
// without spam and trash unless it names them, and with dates in the zone of
// the server's clock.
func (s *Server) Messages(text string) []mail.Ref {
	s.mu.Lock()
	defer s.mu.Unlock()
	parsed, err := query.Parse(text, s.now())
	if err != nil {
		panic(fmt.Errorf("fakegmail: %w", err))
	}
	matches, scope := s.matcher(parsed.Root), parsed.Scope()
	var refs []mail.Ref
	for _, m := range slices.Backward(s.timeline) {
		if !scope.Hides(m.labels) && matches(m) {
			refs = append(refs, m.ref())
		}
	}
	return refs
}

// Threads gives the threads of Messages, newest matching message first.
func (s *Server) Threads(text string) []mail.ThreadID {
	var ids []mail.ThreadID
	seen := make(map[mail.ThreadID]bool)
	for _, ref := range s.Messages(text) {
		if !seen[ref.Thread] {
			seen[ref.Thread] = true
			ids = append(ids, ref.Thread)
		}
	}
	return ids
}

// Members gives all of a thread's messages, oldest first.
func (s *Server) Members(thread mail.ThreadID) []mail.MessageID {
	s.mu.Lock()
	defer s.mu.Unlock()
	var ids []mail.MessageID
	for _, m := range slices.SortedFunc(slices.Values(s.threads[thread]), func(a, b *message) int { return a.compare(b.place) }) {
		ids = append(ids, m.id)
	}
	return ids
}

// Header gives a message's decoded header, or "".
func (s *Server) Header(id mail.MessageID, name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mustFind(id).tree().headers.get(name)
}

// Raw gives a message as RFC 822.
func (s *Server) Raw(id mail.MessageID) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mustFind(id).raw()
}

func (m *message) raw() []byte {
	if m.rawText != "" {
		return []byte(m.rawText)
	}
	return m.tree().encode()
}

// SentMail is a message that messages.send accepted.
type SentMail struct {
	mail.Ref
	Raw string
	// Text is the decoded text of its first body part.
	Text string
}

// Sent gives what was sent through the API, oldest first.
func (s *Server) Sent() []SentMail {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sent)
}
