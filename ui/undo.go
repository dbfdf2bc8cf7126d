package ui

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"gskim/search/mail"
)

// step is an action of this run, which can be taken back without a question.
type step struct {
	edits []mail.Edit
	// inReader marks an action on a thread that was open.
	inReader bool
	// id is set by the queue, as an undo may be queued before the action has one.
	id atomic.Int64
}

func (s *step) action() mail.ActionID { return mail.ActionID(s.id.Load()) }

var errNotLatest = errors.New("another process has changed something since")

func (m *model) undoLast() {
	switch {
	case m.outgoing != nil:
		m.cancelSend()
	case !m.mayChange():
	case len(m.undo) == 0:
		m.offerOlderUndo()
	default:
		s := m.undo[len(m.undo)-1]
		m.undo = m.undo[:len(m.undo)-1]
		m.takeBack(s)
	}
}

// takeBack undoes a step, unless it turns out not to be the newest action.
func (m *model) takeBack(s *step) {
	box, entry := m.mail, m.showEdits(mail.Inverse(s.edits))
	restored := m.revisit(s)
	enqueue(m, &m.disk, func(ctx context.Context) (mail.Action, error) {
		if s.action() == 0 {
			// It was never saved, so the screen was all that had to go back.
			return mail.Action{}, nil
		}
		switch last, err := box.LastAction(ctx); {
		case errors.Is(err, mail.ErrNotFound) || err == nil && last.ID != s.action():
			return last, errNotLatest
		case err != nil:
			return last, err
		}
		return box.Undo(ctx)
	}, func(undone mail.Action, err error) {
		m.journal.Settle(entry)
		if !restored || err != nil {
			m.reload()
		}
		switch {
		case errors.Is(err, errNotLatest):
			m.showSettled(s.edits)
			m.undo = nil
			m.offerOlderUndo()
		case err != nil:
			m.showSettled(s.edits)
			m.raise("Not undone. " + sentence(err))
		case undone.Undo:
			m.say(undone.String())
			m.committed()
		}
	})
}

// revisit puts the cursor on the first thread that a step touched, and reports
// whether the list shows them all.
func (m *model) revisit(s *step) bool {
	list, touched := m.view.list, mail.Action{Edits: s.edits}.Threads()
	first := slices.IndexFunc(list.Threads(), func(t mail.Thread) bool { return slices.Contains(touched, t.ID) })
	if first < 0 {
		return false
	}
	switch t := list.Threads()[first]; {
	case m.reading == nil:
		list.MoveTo(first)
	case s.inReader && m.current().ID != t.ID:
		// Any other thread stays shut, as opening it would mark it read.
		m.read(t)
	}
	return !slices.ContainsFunc(touched, func(id mail.ThreadID) bool { return list.Find(id) < 0 })
}

// offerOlderUndo asks first, since the user may not remember that action.
func (m *model) offerOlderUndo() {
	m.hold(listPatience)
	enqueue(m, &m.disk, m.mail.LastAction, func(last mail.Action, err error) {
		m.holding.stop()
		switch {
		case errors.Is(err, mail.ErrNotFound):
			m.say("Nothing to undo")
		case err != nil:
			m.fail(err)
		case m.modal != nil || m.replying != nil || m.bar != nil:
			// Text that is being typed must not answer the question.
			m.say("Nothing was undone")
		default:
			when := last.Time.In(m.opts.Now().Location()).Format("Mon Jan 2 at 15:04")
			m.confirm("Undo an earlier action?", []string{last.String() + " on " + when + ", outside this run of the browser."},
				yes("undo it", func() {
					s := &step{edits: last.Edits}
					s.id.Store(int64(last.ID))
					m.takeBack(s)
				}))
		}
	})
}
