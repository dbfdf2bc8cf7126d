package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/threadlist"
)

// point handles the wheel and the left button.
func (m *model) point(msg tea.MouseMsg) {
	at := image.Pt(msg.Mouse().X, msg.Mouse().Y)
	list, summary := m.areas()
	m.chord = ""
	if wheel, ok := msg.(tea.MouseWheelMsg); ok {
		switch {
		case m.reading != nil:
			m.reading.pane.Scroll(notches(wheel) * scrollStep)
		case at.In(summary):
			m.summary.Scroll(notches(wheel) * scrollStep)
		case m.preview == nil:
			m.moveTo(m.view.list.Index() + notches(wheel))
		}
		return
	}
	switch {
	case msg.Mouse().Button != tea.MouseLeft || m.replying != nil:
	case m.reading != nil:
		if at.Y >= m.height-footLines {
			return
		}
		if url := m.reading.pane.Click(at.X, at.Y); url != "" {
			m.confirmLink(url)
		}
	case at.Y == 0:
		if tab := m.tabs.At(at.X); tab >= 0 {
			m.showTab(tab)
		}
	case at.Y == 1 && m.bar == nil:
		m.focusQuery()
	case at.In(list):
		m.clickRow(at.Sub(list.Min))
	}
}

// clickRow moves to a row, or opens it if the cursor is there already.
func (m *model) clickRow(at image.Point) {
	list := m.shown()
	start, end := list.Page(m.pageSize())
	if start+at.Y >= end {
		return
	}
	t, again := list.Threads()[start+at.Y], list.Index() == start+at.Y
	if m.preview != nil {
		// Gmail may not list the row, as it does not match half a word.
		m.submit(m.bar.Text())
		m.view.resume = t.ID
		m.leaveQuery()
		m.read(t)
		return
	}
	m.leaveQuery()
	m.moveTo(start + at.Y)
	switch {
	case at.X <= threadlist.SelectColumn:
		m.run(keymap.Select)
	case at.X == threadlist.StarColumn && t.Loaded():
		if m.mayChange() {
			m.change(starChange([]mail.Thread{t}), []mail.Thread{t})
		}
	case again:
		m.run(keymap.Open)
	}
}

func notches(wheel tea.MouseWheelMsg) int {
	switch wheel.Button {
	case tea.MouseWheelDown:
		return 1
	case tea.MouseWheelUp:
		return -1
	}
	return 0
}
