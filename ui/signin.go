package ui

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mailtext"
	"gskim/ui/dialog"
	"gskim/ui/field"
	"gskim/ui/theme"
)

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
