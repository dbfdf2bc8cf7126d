package ui

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/dialog"
	"gskim/ui/field"
	"gskim/ui/picker"
	"gskim/ui/theme"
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
		if !slices.Contains(m.opened, box) {
			m.opened = append(m.opened, box)
		}
		m.closeReader()
		m.leaveAccount()
		m.session, m.notice = newSession(m.ctx, box), notice{}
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

// signIn renews the sign-in and leaves everything else as it is.
func (m *model) signIn() {
	renew := m.opts.SignIn
	if renew == nil {
		m.warn("This run has no stored sign-in to renew. Quit and run `gskim login`.")
		return
	}
	urls, show := latest[string]()
	pasted, paste := io.Pipe()
	sheet := &dialog.SignIn{Address: m.account.Address, Pasted: field.New(""), Hints: []theme.Hint{
		{Key: "Enter", Does: "use the pasted address"}, {Key: "Ctrl+y", Does: "copy the link"}, {Key: "Esc", Does: "cancel"},
	}}
	m.open(&modal{view: sheet.View, selectable: true, input: func(msg tea.Msg) {
		switch line := sheet.Pasted.Text(); keyName(msg) {
		case "esc":
			m.closeModal()
		case "ctrl+y":
			m.do(tea.SetClipboard(sheet.URL))
		case "enter":
			sheet.Pasted.SetText("")
			m.do(func() tea.Msg {
				// This fails only if the attempt is over, which is told elsewhere.
				_, _ = io.WriteString(paste, line+"\n")
				return nil
			})
		default:
			sheet.Pasted.Update(msg)
		}
	}})
	attempt := SignIn{Address: m.account.Address, Show: show, Pasted: pasted}
	m.try(&m.modal.work, func(ctx context.Context) error {
		return errors.Join(renew(ctx, attempt), pasted.Close())
	}, func(err error) {
		if m.closeModal(); err != nil {
			m.fail(err)
			return
		}
		m.reconnect()
		m.poll()
		m.say("Signed in")
	})
	open := m.opts.OpenURL
	watch(m.modal.work.ctx, m, urls, func(url string) {
		if sheet.URL = mailtext.Line(url); open != nil {
			// With no browser here, the sheet says what to do instead.
			m.try(new(slot), func(context.Context) error { return open(url) }, func(error) {})
		}
	})
}
