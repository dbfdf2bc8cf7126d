package ui

import (
	"context"
	"slices"

	"gskim/search/mail"
)

// delivery is the state of the changes on their way from the disk to Gmail.
type delivery struct {
	delivering slot
	// undelivered is set while a change may be waiting for another delivery.
	undelivered bool
	// unsettled is set from a change until the poll after its delivery is arranged.
	unsettled bool
	progress  mail.Progress
	unsent    int
	tallying  slot
}

// deliver sends the changes that wait on disk.
func (m *model) deliver() {
	if m.mail.ReadOnly() {
		return
	}
	if m.undelivered = m.delivering.busy(); m.undelivered {
		m.countUnsent()
		return
	}
	box := m.mail
	reports, report := latest[mail.Progress]()
	ask(m, &m.delivering, func(ctx context.Context) ([]mail.Refusal, error) { return box.Deliver(ctx, report) }, m.delivered)
	watch(m.delivering.ctx, m, reports, func(p mail.Progress) { m.progress = p })
	m.countUnsent()
}

func (m *model) delivered(refusals []mail.Refusal, err error) {
	m.progress = mail.Progress{}
	for _, r := range refusals {
		m.undo = slices.DeleteFunc(m.undo, func(s *step) bool { return s.action() == r.Action.ID })
		m.showSettled(mail.Inverse(r.Action.Edits))
		m.view.stale = true
		m.recount()
		m.raise(refusalText(r))
	}
	switch {
	case err != nil:
		// The next poll that succeeds tries again.
		m.undelivered = true
		m.reached(err)
		m.countUnsent()
		if !m.offline && m.signedOut == nil && m.unsent > 0 {
			m.fail(err)
		}
	case m.undelivered:
		m.deliver()
	default:
		if m.unsettled {
			m.pollIn(pollSettled)
		}
		m.tallying.stop()
		m.unsent, m.unsettled = 0, false
	}
}

func (m *model) countUnsent() {
	ask(m, &m.tallying, m.mail.Waiting, func(n int, _ error) { m.unsent = n })
}

func refusalText(r mail.Refusal) string {
	return "Gmail refused a change, so it is taken back (" + r.Action.String() + "): " + r.Reason
}
