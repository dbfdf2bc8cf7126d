package ui

import (
	"cmp"
	"context"
	"errors"
	"net/url"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/picker"
	"gskim/ui/reader"
	"gskim/ui/theme"
)

const widePicker = 84

// pickFromBodies opens a picker at once, and fills it when the bodies are there.
// find runs beside the screen, as a large thread takes it many frames.
func pickFromBodies[T any](m *model, p *picker.Picker, t mail.Thread, find func(mail.Thread, mail.MessageID) []T, into *[]T, item func(T) picker.Item) {
	box, first, none := m.mail, m.currentMessage(t).ID, p.Empty
	p.Empty = "Loading…"
	m.hold(readerPatience)
	ask(m, &m.modal.work, func(ctx context.Context) ([]T, error) {
		t, err := box.Bodies(ctx, t, mail.Foreground)
		return find(t, first), err
	}, func(found []T, err error) {
		m.holding.stop()
		items := make([]picker.Item, len(found))
		for i, f := range found {
			items[i] = item(f)
		}
		*into, p.Empty = found, none
		p.SetItems(items)
		if err != nil {
			p.Empty = sentence(err)
			m.reached(err)
			m.fail(err)
		}
	})
}

func (m *model) pickLink(t mail.Thread) {
	const copyKey = "ctrl+y"
	var links []reader.Link
	hints := pickerHints("open", theme.Hint{Key: "Ctrl+y", Does: "copy"})
	p := picker.New(picker.Config{Title: "Links", Width: widePicker, Hints: hints, Empty: "This thread has no links"}, nil)
	m.pick(p, func(choice int, key string) {
		if key == copyKey {
			m.do(tea.SetClipboard(links[choice].URL))
			m.say("Copied the link")
		} else {
			m.openURL(links[choice].URL)
		}
	}, copyKey)
	pickFromBodies(m, p, t, reader.Links, &links, func(l reader.Link) picker.Item {
		return picker.Item{Text: cmp.Or(l.Text, l.URL), Note: destination(l.URL), Detail: l.URL}
	})
}

// destination is the part of a link that says who gets the click.
func destination(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return link
	}
	return mailtext.Line(cmp.Or(u.Host, u.Opaque))
}

// confirmLink shows a clicked link's true target, which its text may hide.
func (m *model) confirmLink(link string) {
	m.confirm("Open "+destination(link)+"?", []string{link}, yes("open", func() { m.openURL(link) }))
}

// openURL falls back on the clipboard, which also works over SSH.
func (m *model) openURL(link string) {
	open := m.opts.OpenURL
	m.say("Opening " + destination(link))
	m.try(new(slot), func(context.Context) error {
		if open == nil {
			return errors.New("no browser can be opened from here")
		}
		return open(link)
	}, func(err error) {
		if err != nil {
			m.do(tea.SetClipboard(link))
			m.warn(sentence(err) + ", so the link is copied: " + link)
		}
	})
}

func (m *model) openInGmail(t mail.Thread) {
	m.openURL(m.gmailPage(url.Values{}, "all/"+string(t.ID)))
}

func (m *model) composeInGmail() { m.openURL(m.gmailPage(url.Values{"view": {"cm"}, "fs": {"1"}}, "")) }

func (m *model) gmailPage(values url.Values, fragment string) string {
	if m.account.Address != "" {
		values.Set("authuser", m.account.Address)
	}
	page := url.URL{Scheme: "https", Host: "mail.google.com", Path: "/mail/", RawQuery: values.Encode(), Fragment: fragment}
	return page.String()
}
