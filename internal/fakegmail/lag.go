package fakegmail

import "cmp"

// LagIndex makes listings answer as of now, whatever changes, until catchUp is
// called. Gets and history stay current.
func (s *Server) LagIndex() (catchUp func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.indexed = make([]*message, len(s.timeline))
	for i, m := range s.timeline {
		s.indexed[i] = new(*m)
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.indexed = nil
	}
}

// LagHistory makes history and the profile stop at this point, until catchUp
// is called. Gets and listings stay current.
func (s *Server) LagHistory() (catchUp func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history.stuckAt = s.history.latest
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.history.stuckAt = 0
	}
}

// searchable is the messages as listings see them, oldest first.
func (s *Server) searchable() []*message {
	if s.indexed != nil {
		return s.indexed
	}
	return s.timeline
}

// told is the latest point that clients hear of.
func (h *history) told() uint64 { return cmp.Or(h.stuckAt, h.latest) }
