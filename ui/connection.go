package ui

import (
	"errors"
	"time"

	"gskim/search/mail"
)

// connection is the state of the line to Gmail.
type connection struct {
	offline bool
	// signedOut is why the sign-in no longer works.
	signedOut error
	// throttled is when Gmail will take requests again.
	throttled time.Time
	ticking   slot

	// polling is either the request or the wait for the next one.
	polling  slot
	revision string
	unread   int
	// counted is set once Gmail has given a count.
	counted bool
	// miscounted is set when a change reached beyond the list.
	miscounted bool
	counting   slot
}

const (
	pollFocused   = 10 * time.Second
	pollUnfocused = time.Minute
	pollOffline   = 4 * time.Second
	// pollSettled follows a delivery, once a run of keys has ended.
	pollSettled = 1500 * time.Millisecond
)

// reached notes what the outcome of a request says about the connection.
func (m *model) reached(err error) {
	switch {
	case errors.Is(err, mail.ErrSignIn):
		if m.signedOut == nil {
			m.notice = notice{}
		}
		m.offline, m.signedOut = false, err
	case errors.Is(err, mail.ErrUnreachable):
		if !m.offline {
			m.offline = true
			m.pollIn(pollOffline)
		}
	case err == nil && (m.offline || m.signedOut != nil):
		m.reconnect()
	}
}

// reconnect catches up on all that failed while Gmail could not be had.
func (m *model) reconnect() {
	if m.offline && !m.notice.alarm {
		m.say("Back online")
	}
	m.offline, m.signedOut = false, nil
	m.view.stale = true
	m.retryRows()
	m.loadAddress()
	m.loadLabels()
	m.deliver()
	if m.reading != nil {
		m.loadBodies()
	}
}

// startPolling waits for the first page, which has the first claim on Gmail.
func (m *model) startPolling() {
	if m.polling.ctx == nil {
		m.poll()
	}
}

func (m *model) pollIn(d time.Duration) { m.after(&m.polling, d, m.poll) }

func (m *model) poll() {
	asked, calm := m.journal.Now(), m.unsent == 0 || !m.delivering.busy()
	ask(m, &m.polling, m.mail.Poll, func(p mail.Pulse, err error) {
		if m.reached(err); err == nil {
			// A count made while changes were landing may hold some of them twice.
			if calm && m.disk.idle() && m.journal.Now() == asked || !m.counted {
				m.unread, m.counted = p.InboxUnread, true
			}
			m.takePulse(p)
		}
		switch {
		case m.unfocused || m.signedOut != nil:
			m.pollIn(pollUnfocused)
		case m.offline:
			m.pollIn(pollOffline)
		default:
			m.pollIn(pollFocused)
		}
	})
}

func (m *model) takePulse(p mail.Pulse) {
	if p.Revision != m.revision {
		m.revision, m.view.stale = p.Revision, true
	}
	m.retryRows()
	m.fillFailed = false
	if m.undelivered {
		m.deliver()
	}
}

func (m *model) regainFocus() {
	if m.unfocused && m.view != nil {
		m.poll()
	}
	m.unfocused = false
}

// recount asks the disk for an unread count that the list could not keep up.
func (m *model) recount() {
	if !m.miscounted {
		return
	}
	m.miscounted = false
	ask(m, &m.counting, m.mail.CachedPulse, func(p mail.Pulse, err error) {
		if err == nil {
			m.unread = p.InboxUnread
		}
	})
}

// countDown redraws once a second for as long as Gmail makes the user wait.
func (m *model) countDown(until time.Time) {
	m.throttled = until
	if left := until.Sub(m.opts.Now()); left > 0 {
		m.after(&m.ticking, min(left, time.Second), func() { m.countDown(until) })
	}
}
