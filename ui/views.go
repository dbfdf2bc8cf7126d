package ui

import (
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/keymap"
	"gskim/ui/listing"
)

// The built-in tabs. A search has none.
const (
	noTab = iota - 1
	inboxTab
	unreadTab
	starredTab
	sentTab
	allTab
)

func builtInViews() []View {
	return []View{
		inboxTab:   {"Inbox", "in:inbox"},
		unreadTab:  {"Unread", "is:unread in:inbox"},
		starredTab: {"Starred", "is:starred"},
		sentTab:    {"Sent", "in:sent"},
		allTab:     {"All", ""},
	}
}

// view is the list on the screen and the work of keeping it true.
type view struct {
	list *listing.List
	tab  int
	loader
	wish wish
	// resume is the thread to put the cursor on if the first rows hold it.
	resume mail.ThreadID
	// everything is set while every match is selected.
	everything *matches
}

// bookmark is a place to come back to.
type bookmark struct {
	tab    int
	thread mail.ThreadID
	row    int
}

func (m *model) runGo(command keymap.Command) bool {
	n, from := len(m.views), m.view.tab
	if from == noTab {
		from = m.left.tab
	}
	switch command {
	case keymap.NextView:
		m.showTab((from + 1) % n)
	case keymap.PreviousView:
		m.showTab((from + n - 1) % n)
	case keymap.GoInbox:
		m.showTab(inboxTab)
	case keymap.GoUnread:
		m.showTab(unreadTab)
	case keymap.GoStarred:
		m.showTab(starredTab)
	case keymap.GoSent:
		m.showTab(sentTab)
	case keymap.GoAll:
		m.showTab(allTab)
	case keymap.GoDrafts:
		m.showQuery(query.ForLabel(mail.Label{ID: mail.Draft}))
	case keymap.GoLabel:
		m.pickLabelToShow()
	default:
		tab, ok := command.Tab()
		if ok && tab < n {
			m.showTab(tab)
		}
		return ok
	}
	return true
}

func (m *model) showTab(tab int) { m.show(m.views[tab].Query, tab) }

// showQuery runs a search, and reports whether the query was a valid one.
func (m *model) showQuery(text string) bool {
	if text = strings.TrimSpace(text); text == "" {
		return m.show(text, allTab)
	}
	return m.show(text, noTab)
}

func (m *model) show(text string, tab int) bool {
	q, err := query.Parse(text, m.opts.Now())
	if err != nil {
		m.fail(err)
		return false
	}
	if old := m.view; old != nil {
		old.fetching.stop()
		old.recalling.stop()
		if old.tab != noTab {
			m.left = bookmark{old.tab, old.list.Current().ID, old.list.Index()}
		}
	}
	m.closeReader()
	m.leaveQuery()
	if m.notice.offer.Key == "" {
		m.notice = notice{}
	}
	m.view = &view{list: listing.New(text, q), tab: tab, loader: loader{stale: true}}
	m.hold(listPatience)
	return true
}

// cancel drops the selection, or else goes back from a search.
func (m *model) cancel() {
	if m.selectedCount() > 0 || m.view.everything != nil {
		m.selectNone()
	} else if back := m.left; m.view.tab == noTab {
		m.showTab(back.tab)
		m.view.resume, m.view.wish = back.thread, wish{row: back.row, moving: true}
	}
}

// showSender searches for the person who wrote, and passes over the user's own
// messages to find one.
func (m *model) showSender(t mail.Thread) {
	for _, message := range slices.Backward(append(slices.Clone(t.Messages), m.currentMessage(t))) {
		if text := query.ForSender(message.From.Email); text != "" && m.account.Sender(message) != "me" {
			m.showQuery(text)
			return
		}
	}
	m.say("Nobody else has written in this thread")
}

// refresh is the user's own request, which also clears away rows that only
// stayed because they had just been read or unstarred.
func (m *model) refresh() {
	m.view.list.Tidy(m.account.Labels)
	m.view.stale, m.view.failure, m.view.asked = true, nil, true
	m.loadLabels()
	m.poll()
	if m.reading != nil {
		m.loadBodies()
	}
}
