package ui

import (
	"gskim/search/mail"
	"gskim/ui/keymap"
)

// run carries out a command, whether it came from a key or from the palette.
func (m *model) run(command keymap.Command) {
	if m.runEarly(command) {
		return
	}
	m.view.wish = wish{}
	if m.notice.trouble {
		m.notice = notice{}
	}
	if m.reading != nil && m.runInReader(command) || m.reading == nil && m.runInList(command) {
		return
	}
	if m.runTriage(command) || m.runGo(command) {
		return
	}
	switch command {
	case keymap.Refresh:
		m.refresh()
	case keymap.FromSender:
		m.withThread(m.showSender)
	case keymap.Links:
		m.withThread(m.pickLink)
	case keymap.Attachments:
		m.withThread(m.pickAttachment)
	case keymap.OpenInGmail, keymap.Forward:
		m.withThread(m.openInGmail)
	case keymap.Compose:
		m.composeInGmail()
	case keymap.Reply, keymap.ReplyAll:
		m.withThread(func(t mail.Thread) { m.startReply(t, command == keymap.ReplyAll) })
	case keymap.UnsentReplies:
		m.pickUnsent()
	case keymap.Unsubscribe:
		m.withThread(m.offerUnsubscribe)
	case keymap.Help:
		m.showHelp()
	case keymap.Palette:
		m.showPalette()
	case keymap.SwitchAccount:
		m.pickAccount()
	case keymap.SignIn:
		m.signIn()
	case keymap.Quit:
		m.quit()
	}
}

func (m *model) runInList(command keymap.Command) bool {
	list, size := m.view.list, m.pageSize()
	start, _ := list.Page(size)
	switch command {
	case keymap.Down:
		m.moveTo(list.Index() + 1)
	case keymap.Up:
		m.moveTo(list.Index() - 1)
	case keymap.First:
		m.moveTo(0)
	case keymap.Last:
		list.MoveTo(start + size - 1)
	case keymap.NextPage:
		m.moveTo(start + size)
	case keymap.PreviousPage:
		m.moveTo(start - size)
	case keymap.SummaryDown:
		m.summary.Scroll(scrollStep)
	case keymap.SummaryUp:
		m.summary.Scroll(-scrollStep)
	case keymap.ToggleSummary:
		m.noSummary = !m.noSummary
	case keymap.Search:
		m.focusQuery()
	case keymap.Cancel:
		m.cancel()
	case keymap.Open:
		if list.Len() == 0 && m.view.suggestion != "" {
			m.submit(m.view.suggestion)
		} else {
			m.withThread(m.read)
		}
	default:
		return m.runSelect(command)
	}
	return true
}

// scrollStep is the lines that one notch of the wheel or one key scrolls.
const scrollStep = 3

// withThread runs an action on the thread being read or under the cursor.
func (m *model) withThread(action func(mail.Thread)) {
	if t := m.current(); t.Loaded() {
		action(t)
	}
}

func (m *model) current() mail.Thread {
	if m.reading != nil {
		return m.reading.pane.Thread()
	}
	return m.view.list.Current()
}

// currentMessage is the message being read, or in the list the thread's newest.
func (m *model) currentMessage(t mail.Thread) mail.Message {
	if m.reading != nil {
		return m.reading.pane.Current()
	}
	return t.Messages[len(t.Messages)-1]
}
