package ui

import (
	"context"
	"maps"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/listing"
)

// visit is what lasts of an account while another is in view.
type visit struct {
	mail Mailbox
	// sending marks the threads whose reply is on its way.
	sending map[mail.ThreadID]bool
	// failed holds why a thread's reply did not go, until the user returns to it.
	failed map[mail.ThreadID]string
}

// session is all that belongs to the account in view. Ending it cancels its
// requests.
type session struct {
	*visit
	ctx     context.Context
	end     context.CancelFunc
	account *listing.Account

	// view is nil only until the size of the screen is known.
	view *view
	// left is the tab that a search returns to.
	left    bookmark
	journal listing.Journal
	undo    []*step

	connection
	delivery
	typing
	prefetch
	labelling slot
}

// enter starts a session on a mailbox, which may have been visited before.
func (m *model) enter(box Mailbox) {
	at := slices.IndexFunc(m.visits, func(v *visit) bool { return v.mail == box })
	if at < 0 {
		at = len(m.visits)
		m.visits = append(m.visits, &visit{mail: box, sending: make(map[mail.ThreadID]bool), failed: make(map[mail.ThreadID]string)})
	}
	ctx, end := context.WithCancel(m.ctx)
	m.session = &session{visit: m.visits[at], ctx: ctx, end: end, account: &listing.Account{}}
}

// begin opens the account: first what the disk has, then what Gmail says.
func (m *model) begin(search string) {
	if search == "" {
		m.showTab(inboxTab)
	} else {
		m.showQuery(search)
	}
	m.hold(launchPatience)
	watch(m.session.ctx, m, m.mail.Waits(), m.countDown)
	m.loadAddress()
	ask(m, new(slot), m.mail.CachedLabels, func(labels []mail.Label, err error) {
		if err == nil && m.account.Labels == nil {
			m.setLabels(labels)
		}
	})
	m.loadLabels()
	ask(m, new(slot), m.mail.CachedPulse, func(p mail.Pulse, err error) {
		if err == nil && m.revision == "" {
			m.revision, m.unread = p.Revision, p.InboxUnread
		}
	})
	ask(m, new(slot), m.mail.RecentQueries, func(queries []string, _ error) { m.history = append(m.history, queries...) })
	ask(m, new(slot), m.mail.UnsentReplies, m.noteUnsent)
	m.deliver()
}

// describe replaces the account's description by a changed copy.
func (m *model) describe(change func(*listing.Account)) {
	account := *m.account
	change(&account)
	m.account = &account
}

func (m *model) loadAddress() {
	ask(m, new(slot), m.mail.Account, func(address string, err error) {
		if err == nil {
			m.describe(func(a *listing.Account) { a.Address = mailtext.Line(address) })
		}
	})
}

// learnAliases takes the user's other addresses from sent mail, which costs no call.
func (m *model) learnAliases(page mail.Page) {
	for _, t := range page.Threads {
		for _, message := range t.Messages {
			if message.Labels.Has(mail.Sent) && message.From.Email != "" && !m.account.Owns(message.From) {
				m.describe(func(a *listing.Account) { a.Aliases = append(slices.Clip(a.Aliases), message.From.Email) })
			}
		}
	}
}

func (m *model) loadLabels() {
	ask(m, &m.labelling, m.mail.Labels, func(labels []mail.Label, err error) {
		if err == nil {
			m.setLabels(labels)
		}
	})
}

func (m *model) setLabels(labels []mail.Label) {
	labels = slices.SortedFunc(slices.Values(labels), func(a, b mail.Label) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	m.describe(func(a *listing.Account) { a.Labels = labels })
}

// setUnsent notes the text of a thread's unsent reply. Blank means none.
func (m *model) setUnsent(id mail.ThreadID, text string) {
	unsent := make(map[mail.ThreadID]string)
	maps.Copy(unsent, m.account.Unsent)
	if unsent[id] = text; blank(text) {
		delete(unsent, id)
	}
	m.describe(func(a *listing.Account) { a.Unsent = unsent })
}
