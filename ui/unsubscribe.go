package ui

import (
	"context"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/unsubscribe"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// offerUnsubscribe shows each way off the list, and where it would go.
func (m *model) offerUnsubscribe(t mail.Thread) {
	offer, ok := unsubscribe.Find(t)
	if !ok {
		m.say("This thread offers no way to unsubscribe")
		return
	}
	var text []string
	var answers []answer
	add := func(key, does, explanation string, do func()) {
		if len(answers) == 0 {
			key = "y"
		}
		text = append(text, mailtext.Line(explanation))
		answers = append(answers, answer{theme.Hint{Key: key, Does: does}, do})
	}
	if offer.OneClick != "" && m.opts.Unsubscribe != nil {
		add("y", "send the request", "A one-click request goes to "+offer.OneClick, func() { m.unsubscribeByPost(offer) })
	}
	if offer.Mail != nil && !m.mail.ReadOnly() {
		mailed := "A mail goes to " + offer.Mail.To[0].Email + " with the subject “" + offer.Mail.Subject + "”"
		if offer.Mail.Text != "" {
			mailed += " and the text “" + m.theme.Cut(mailtext.Line(offer.Mail.Text), 160) + "”"
		}
		add("m", "send the mail", mailed, func() { m.unsubscribeByMail(offer) })
	}
	if offer.Page != "" {
		add("o", "open the page", "The list's page is "+offer.Page, func() {
			m.openURL(offer.Page)
			m.offerArchive(offer.Query)
		})
	}
	if len(answers) == 0 {
		m.mayChange()
		return
	}
	m.confirm("Unsubscribe from "+m.account.Name(listing.Lead(t).From)+"?", text, answers...)
}

func (m *model) unsubscribeByPost(offer unsubscribe.Offer) {
	post := m.opts.Unsubscribe
	waiting := m.wait("Unsubscribe", "Asking "+destination(offer.OneClick)+"…")
	m.try(waiting, func(ctx context.Context) error { return post(ctx, offer.OneClick) }, func(err error) {
		m.closeModal()
		m.unsubscribed(offer, err)
	})
}

func (m *model) unsubscribeByMail(offer unsubscribe.Offer) {
	m.wait("Unsubscribe", "Sending the request…")
	waiting := m.modal
	m.send(*offer.Mail, func(err error) {
		if m.modal != waiting {
			// The user has moved on, so no question may pop up.
			offer.Query = ""
		} else {
			m.closeModal()
		}
		m.unsubscribed(offer, err)
	})
}

func (m *model) unsubscribed(offer unsubscribe.Offer, err error) {
	if err != nil {
		m.warn("Not unsubscribed. " + sentence(err))
		return
	}
	m.say("Asked to unsubscribe")
	m.offerArchive(offer.Query)
}

// offerArchive offers to clear the inbox of a list's mail.
func (m *model) offerArchive(list string) {
	if list == "" || m.mail.ReadOnly() {
		return
	}
	box, text := m.mail, list+" in:inbox"
	count := func(ctx context.Context) (int, error) { return box.CountMatches(ctx, text) }
	ask(m, m.wait("Unsubscribe", "Looking for this list's mail in the inbox…"), count, func(n int, err error) {
		if m.closeModal(); err == nil && n > 0 {
			m.confirmMatches(mail.Change{Verb: mail.Archive}, text, n)
		}
	})
}
