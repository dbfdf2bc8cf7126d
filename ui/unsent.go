package ui

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/keymap"
	"gskim/ui/picker"
	"gskim/ui/theme"
)

// noteUnsent marks the threads whose replies an earlier run left, and tells of them.
func (m *model) noteUnsent(replies []mail.Outgoing, _ error) {
	for _, o := range replies {
		m.setUnsent(o.Thread, o.Text)
	}
	replies = slices.DeleteFunc(replies, func(o mail.Outgoing) bool { return m.onItsWay(o.Thread) })
	if len(replies) == 0 || m.notice.text != "" {
		return
	}
	text := "Unsent reply: " + replies[0].Subject
	if len(replies) > 1 {
		text = number(len(replies)) + " unsent replies"
	}
	m.notify(notice{text: text, offer: m.hint(keymap.UnsentReplies, "to list")})
}

// pickUnsent lists the kept replies, whatever has become of their threads.
func (m *model) pickUnsent() {
	const copyKey, discardKey = "ctrl+y", "ctrl+x"
	var replies []mail.Outgoing
	hints := pickerHints("open", theme.Hint{Key: "Ctrl+y", Does: "copy"}, theme.Hint{Key: "Ctrl+x", Does: "discard"})
	p := picker.New(picker.Config{Title: "Unsent replies", Width: widePicker, Hints: hints, Empty: "Loading…"}, nil)
	m.pick(p, func(choice int, key string) {
		switch o := replies[choice]; key {
		case copyKey:
			m.do(tea.SetClipboard(o.Text))
			m.say("Copied the reply")
		case discardKey:
			m.confirmDiscard("“"+unsentName(o)+"”", func() { m.discardUnsent(o.Thread) })
		default:
			m.openUnsent(o)
		}
	}, copyKey, discardKey)

	box, saves := m.mail, m.disk.barrier()
	m.hold(listPatience)
	ask(m, &m.modal.work, func(ctx context.Context) ([]mail.Outgoing, error) {
		saves()
		return box.UnsentReplies(ctx)
	}, func(found []mail.Outgoing, err error) {
		m.holding.stop()
		if p.Empty = "There are none"; err != nil {
			p.Empty = sentence(err)
		}
		replies = slices.DeleteFunc(found, func(o mail.Outgoing) bool { return m.onItsWay(o.Thread) })
		items := make([]picker.Item, len(replies))
		for i, o := range replies {
			items[i] = picker.Item{Text: unsentName(o), Note: mail.JoinAddresses(o.To), Detail: mailtext.Line(o.Text)}
		}
		p.SetItems(items)
	})
}

func unsentName(o mail.Outgoing) string { return cmp.Or(mailtext.Line(o.Subject), "(no subject)") }

// openUnsent goes on with a reply. If its thread is not in the cache, the editor
// opens over an empty reader, which asks Gmail for it.
func (m *model) openUnsent(o mail.Outgoing) {
	box := m.mail
	m.hold(listPatience)
	opening := m.wait("Unsent replies", "Opening…")
	ask(m, opening, func(ctx context.Context) (mail.Thread, error) { return box.ReadOffline(ctx, o.Thread) }, func(t mail.Thread, err error) {
		m.holding.stop()
		m.closeModal()
		t.ID = o.Thread
		m.setUnsent(o.Thread, o.Text)
		if m.startReply(t, false); err != nil && !m.notice.trouble {
			m.say("This reply's thread is not in the cache, and may have been deleted")
		}
	})
}

func (m *model) discardUnsent(id mail.ThreadID) {
	box := m.mail
	m.setUnsent(id, "")
	delete(m.failed, id)
	m.push(&m.disk, func(ctx context.Context) error { return box.DiscardReply(ctx, id) }, func(err error) {
		if err != nil {
			m.fail(err)
		} else {
			m.say("Reply discarded")
		}
	})
}
