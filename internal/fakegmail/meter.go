package fakegmail

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"gskim/search/mail"
)

// Stats is what the server has seen since it was made or reset.
type Stats struct {
	// Units is the quota charged. Injected faults are charged; calls turned
	// away for their token, the quota or concurrency are not.
	Units int
	// PeakUnits is the most charged in one minute of the clock.
	PeakUnits int
	// Calls counts requests, failed ones too, and Log lists them in order.
	Calls map[Method]int
	Log   []Call
	// Throttled counts the calls turned away for quota or concurrency.
	Throttled    int
	PeakInFlight int
	// Fetched counts how often each message was in the reply to a get.
	Fetched map[mail.MessageID]int
}

type meter struct {
	Stats
	inFlight    int
	window      time.Time
	windowUnits int
}

func (m *meter) reset() {
	*m = meter{inFlight: m.inFlight, Stats: Stats{Calls: make(map[Method]int), Fetched: make(map[mail.MessageID]int)}}
}

// Stats gives a copy of the figures.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.meter.Stats
	stats.Calls, stats.Log, stats.Fetched = maps.Clone(stats.Calls), slices.Clone(stats.Log), maps.Clone(stats.Fetched)
	return stats
}

// ResetStats zeroes the figures and the minute's spent quota.
func (s *Server) ResetStats() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meter.reset()
}

// ticket is what is decided about a call as it arrives.
type ticket struct {
	time     time.Time
	latency  time.Duration
	offline  bool
	inFlight bool
	fault    Fault
	// refusal, if it has a status, is the answer.
	refusal reply
}

func (s *Server) admit(call Call) ticket {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := ticket{time: s.now(), latency: s.settings.Latency, offline: s.settings.Offline}
	if t.offline {
		return t
	}
	if call.handle == nil {
		t.refusal = failure(http.StatusNotImplemented, "notImplemented", "This server has no such method")
		return t
	}
	if latency, ok := s.settings.MethodLatency[call.Method]; ok {
		t.latency = latency
	}
	s.meter.Calls[call.Method]++
	s.meter.Log = append(s.meter.Log, call)
	if !call.Method.isOAuth() {
		if t.refusal = s.grants.check(call, t.time); t.refusal.status != 0 {
			return t
		}
		if t.refusal = s.meter.charge(call, s.settings, t.time); t.refusal.status != 0 {
			s.meter.Throttled++
			return t
		}
		t.inFlight = true
	}
	if t.fault = s.takeFault(call); t.fault.Status != 0 {
		t.refusal = t.fault.reply(call.Method)
	}
	return t
}

// charge puts a call in flight and on the bill, or gives the refusal.
func (m *meter) charge(call Call, limits Settings, now time.Time) reply {
	if window := now.Truncate(time.Minute); !window.Equal(m.window) {
		m.window, m.windowUnits = window, 0
	}
	if limits.Concurrency > 0 && m.inFlight >= limits.Concurrency {
		return failure(http.StatusTooManyRequests, "rateLimitExceeded", "Too many concurrent requests for user.")
	}
	if limits.Quota > 0 && m.windowUnits+call.Units > limits.Quota {
		return quotaExceeded(limits.Quota, m.window)
	}
	m.inFlight++
	m.Units += call.Units
	m.windowUnits += call.Units
	m.PeakInFlight, m.PeakUnits = max(m.PeakInFlight, m.inFlight), max(m.PeakUnits, m.windowUnits)
	return reply{}
}

func (s *Server) land() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meter.inFlight--
}
