package search

import (
	"sync"
	"time"

	"gskim/search/internal/mirror"
	"gskim/search/internal/quota"
	"gskim/search/mail"
)

// SyncProgress counts the matching threads that are cached.
type SyncProgress struct {
	mail.Progress
	// Left is an estimate that allows for the quota.
	Left time.Duration
}

// syncMeter follows a sync's fetches, and tells report, which may be nil.
type syncMeter struct {
	now    func() time.Time
	quota  int
	report func(SyncProgress)

	mu sync.Mutex
	// open holds the price of each thread that is still to be fetched.
	open      map[mail.ThreadID]int
	total     int
	unitsLeft int
	fetched   int
	// busy is the time spent on fetching until latest, less the waits for quota.
	busy   time.Duration
	latest time.Time
}

// begin starts the count. Gaps in threads that do not match are no part of it.
func (m *syncMeter) begin(gaps []mirror.Gap, matching map[mail.ThreadID]bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total = len(matching)
	m.open, m.unitsLeft, m.latest = make(map[mail.ThreadID]int), 0, m.now()
	for _, gap := range gaps {
		if matching[gap.Thread] {
			m.open[gap.Thread] = gap.Units
			m.unitsLeft += gap.Units
		}
	}
	m.tell()
}

func (m *syncMeter) stored(gap mirror.Gap) {
	m.mu.Lock()
	defer m.mu.Unlock()
	const longestFetch = time.Second
	now := m.now()
	m.busy += min(now.Sub(m.latest).Abs(), longestFetch)
	m.fetched, m.latest = m.fetched+1, now
	m.unitsLeft -= m.open[gap.Thread]
	delete(m.open, gap.Thread)
	m.tell()
}

func (m *syncMeter) tell() {
	if m.report != nil {
		m.report(m.estimate())
	}
}

func (m *syncMeter) progress() SyncProgress {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.estimate()
}

// estimate takes the slower of the pace so far and the pace that the quota allows.
func (m *syncMeter) estimate() SyncProgress {
	p := SyncProgress{Progress: mail.Progress{Done: m.total - len(m.open), Total: m.total}}
	if m.fetched > 0 {
		p.Left = m.busy / time.Duration(m.fetched) * time.Duration(len(m.open))
	}
	if share := quota.Share(m.quota, mail.Bulk); share > 0 {
		// Units come free a minute's worth at a time, and the last lot goes at once.
		p.Left = max(p.Left, time.Duration(m.unitsLeft/share)*time.Minute)
	}
	return p
}
