package ui

import (
	"context"
	"strings"

	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/keymap"
)

// matches stands for every thread that a query finds, listed or not.
type matches struct {
	counted bool
	count   int
	// asked is a change that waits for the count before it can be confirmed.
	asked   *mail.Change
	waiting *modal
}

func (e *matches) String() string {
	if !e.counted {
		return "Counting every match…"
	}
	return "Every match selected: " + mail.Count(e.count, "thread")
}

func (m *model) selectEverything() {
	v, box, text := m.view, m.mail, m.view.list.Text()
	all := &matches{}
	v.everything, m.notice = all, notice{}
	ask(m, new(slot), func(ctx context.Context) (int, error) { return box.CountMatches(ctx, text) }, func(n int, err error) {
		if m.reached(err); m.view != v || v.everything != all {
			return
		}
		waited := all.asked != nil && m.modal == all.waiting
		if waited {
			m.closeModal()
		}
		if err != nil {
			v.everything = nil
			m.warn("Selecting every match needs Gmail. " + sentence(err))
			return
		}
		if all.counted, all.count = true, n; waited {
			m.confirmEverything(*all.asked)
		}
	})
}

func (m *model) confirmEverything(c mail.Change) {
	all := m.view.everything
	if !all.counted {
		m.wait("Every match", all.String())
		all.asked, all.waiting = &c, m.modal
		return
	}
	m.confirmMatches(c, m.view.list.Text(), all.count)
}

// confirmMatches asks before a change to every thread that a query finds.
func (m *model) confirmMatches(c mail.Change, text string, count int) {
	which := "Every thread that matches " + text + "."
	if text == "" {
		which = "Every thread in the mailbox."
	}
	if names := m.account.LabelNames(c.Add); len(names) > 0 {
		which += " The label to add is " + strings.Join(names, ", ") + "."
	}
	if names := m.account.LabelNames(c.Remove); len(names) > 0 {
		which += " The label to take off is " + strings.Join(names, ", ") + "."
	}
	verb, box := imperative(c), m.mail
	threads := mail.Count(count, "thread")
	m.confirm(verb+" "+threads+"?", []string{which, m.opts.Keys.Key(keymap.Undo) + " takes it all back."}, yes(strings.ToLower(verb), func() {
		earlier := m.disk.barrier()
		ask(m, m.wait(verb+" "+threads, "Asking Gmail for every match…"), func(ctx context.Context) (mail.Action, error) {
			earlier()
			return box.PlanMatches(ctx, c, text)
		}, func(plan mail.Action, err error) {
			m.closeModal()
			if m.reached(err); err != nil {
				m.warn("Nothing was changed. " + sentence(err))
				return
			}
			if grown := len(plan.Threads()); grown > count {
				m.warn("More mail matches by now, so nothing was changed yet")
				m.confirmMatches(c, text, grown)
				return
			}
			// After a change that the query asks about, its matches are other threads.
			add, remove := c.Labels()
			if putsAway(c) || m.view.list.Query().JudgeEdit(mail.Edit{Add: add, Remove: remove}, m.account.Labels) == query.No {
				m.selectNone()
			}
			m.commit(c.Verb, plan.Edits, func(context.Context) (mail.Action, error) { return plan, nil })
		})
	}))
}

func imperative(c mail.Change) string {
	switch c.Verb {
	case mail.Archive:
		return "Archive"
	case mail.MoveToInbox:
		return "Move to the inbox"
	case mail.MoveToTrash:
		return "Trash"
	case mail.MarkSpam:
		return "Mark as spam"
	case mail.Star:
		return "Star"
	case mail.Unstar:
		return "Unstar"
	case mail.MarkRead:
		return "Mark as read"
	case mail.MarkUnread:
		return "Mark as unread"
	case mail.Move:
		return "Move"
	}
	if len(c.Add) == 0 {
		return "Take the label off"
	}
	return "Label"
}
