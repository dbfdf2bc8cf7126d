package ui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/picker"
)

func (m *model) pickAccount() {
	list := m.opts.Accounts
	const alone = "There is no other account here. `gskim login` adds one."
	if list == nil || m.opts.Switch == nil {
		m.say(alone)
		return
	}
	var addresses []string
	p := picker.New(picker.Config{Title: "Accounts", Width: 52, Hints: pickerHints("switch"), Empty: "`gskim login` adds an account"}, nil)
	m.pick(p, func(choice int, _ string) {
		if !strings.EqualFold(addresses[choice], m.account.Address) {
			m.switchTo(addresses[choice])
		}
	})
	m.hold(listPatience)
	ask(m, &m.modal.work, func(context.Context) ([]string, error) { return list() }, func(found []string, err error) {
		m.holding.stop()
		if addresses = found; err != nil {
			m.closeModal()
			m.fail(err)
		} else if len(found) == 1 && strings.EqualFold(found[0], m.account.Address) {
			m.closeModal()
			m.say(alone)
		}
		items := make([]picker.Item, len(found))
		for i, address := range found {
			if items[i].Text = mailtext.Line(address); strings.EqualFold(address, m.account.Address) {
				items[i].Mark = "✓"
			}
		}
		p.SetItems(items)
	})
}

// switchTo goes through the disk queue, so that the account being left has
// heard the end of all its changes.
func (m *model) switchTo(address string) {
	m.sendNow()
	open := m.opts.Switch
	m.wait("Accounts", "Opening "+mailtext.Line(address)+"…")
	waiting := m.modal
	m.hold(listPatience)
	enqueue(m, &m.disk, func(ctx context.Context) (Mailbox, error) { return open(ctx, address) }, func(box Mailbox, err error) {
		if m.holding.stop(); m.modal != waiting || m.closing {
			return
		}
		if m.closeModal(); err != nil {
			m.fail(err)
			return
		}
		m.closeReader()
		m.leaveAccount()
		m.notice = notice{}
		m.enter(box)
		m.begin("")
	})
}

// leaveAccount ends the session, but lets its waiting changes go out. What
// fails here is tried again, and reported, on quitting.
func (m *model) leaveAccount() {
	box, ctx, waiting := m.mail, m.ctx, m.delivering.busy()
	if m.end(); !waiting {
		return
	}
	m.do(func() tea.Msg {
		refusals, _ := box.Deliver(ctx, func(mail.Progress) {})
		return event(func() {
			for _, r := range refusals {
				m.raise(refusalText(r))
			}
		})
	})
}
