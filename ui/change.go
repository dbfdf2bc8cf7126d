package ui

import (
	"context"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/listing"
)

// change shows a change at once, and confirms it when it is on disk.
func (m *model) change(c mail.Change, seen []mail.Thread) {
	var edits []mail.Edit
	for _, t := range seen {
		edits = append(edits, c.Edits(t)...)
	}
	if len(edits) == 0 {
		if c.Verb != mail.Open {
			m.say("Nothing to change")
		}
		return
	}
	if m.view.everything != nil {
		m.selectNone() // Its count may no longer be true.
	}
	box := m.mail
	m.commit(c.Verb, edits, func(ctx context.Context) (mail.Action, error) { return box.Plan(ctx, c, seen) })
}

// commit shows edits, and queues the plan that makes them last.
func (m *model) commit(verb mail.Verb, edits []mail.Edit, plan func(context.Context) (mail.Action, error)) {
	box, s, entry := m.mail, &step{edits: edits, inReader: m.reading != nil}, m.showEdits(edits)
	if verb != mail.Open {
		m.undo = append(m.undo, s)
		m.yieldToTriage()
	}
	enqueue(m, &m.disk, func(ctx context.Context) (mail.Action, error) {
		action, err := plan(ctx)
		if err != nil {
			return action, err
		}
		action, err = box.Commit(ctx, action)
		s.id.Store(int64(action.ID))
		return action, err
	}, func(action mail.Action, err error) {
		m.journal.Settle(entry)
		if err != nil || action.ID == 0 {
			m.undo = slices.DeleteFunc(m.undo, func(other *step) bool { return other == s })
		}
		switch {
		case err != nil:
			m.showSettled(mail.Inverse(edits))
			m.raise("Not saved, so nothing changed. " + sentence(err))
			return
		case verb == mail.Open:
		case action.ID == 0:
			m.say("Nothing to change")
		default:
			m.notify(notice{text: m.report(action), offer: m.hint(keymap.Undo, "to undo")})
		}
		m.committed()
	})
}

// report says what an action did. It names the label, since the picker's best
// match for a few quick letters may not be the one that was meant.
func (m *model) report(a mail.Action) string {
	var added, removed mail.LabelSet
	for _, e := range a.Edits {
		added, removed = added.With(e.Add...), removed.With(e.Remove...)
	}
	on, off := strings.Join(m.account.LabelNames(added), ", "), strings.Join(m.account.LabelNames(removed), ", ")
	switch threads := mail.Count(len(a.Threads()), "thread"); {
	case a.Verb == mail.Move && on != "":
		return a.String() + " to " + on
	case a.Verb == mail.Relabel && on != "":
		return "Added " + on + " to " + threads
	case a.Verb == mail.Relabel && off != "":
		return "Took " + off + " off " + threads
	}
	return a.String()
}

func (m *model) committed() {
	m.unsettled = true
	m.recount()
	m.deliver()
}

// showEdits puts edits on the screen ahead of the service.
func (m *model) showEdits(edits []mail.Edit) *listing.Entry {
	grouped := listing.Group(edits)
	shift, known := m.view.list.UnreadShift(grouped)
	m.unread, m.miscounted = max(m.unread+shift, 0), m.miscounted || !known
	m.view.list.Apply(grouped, m.account.Labels)
	if m.reading != nil {
		m.reading.pane.SetThread(m.reading.pane.Thread().Edited(edits))
	}
	return m.journal.Record(edits)
}

// showSettled puts edits on the screen that the service knows of already.
func (m *model) showSettled(edits []mail.Edit) { m.journal.Settle(m.showEdits(edits)) }
