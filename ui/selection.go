package ui

import (
	"slices"

	"gskim/search/mail"
	"gskim/ui/keymap"
)

func (m *model) runSelect(command keymap.Command) bool {
	list := m.view.list
	switch command {
	case keymap.Select:
		if m.view.everything != nil {
			m.warn("Every match is selected, so one cannot be left out. Narrow the search, or " + m.opts.Keys.Key(keymap.Cancel) + " to clear")
			return true
		}
		m.withThread(func(t mail.Thread) { list.Select(t.ID, !list.IsSelected(t.ID)) })
	case keymap.SelectAll:
		if m.pageSelected() {
			m.selectEverything()
			return true
		}
		m.selectOnPage(func(mail.Thread) bool { return true })
	case keymap.SelectNone:
		m.selectNone()
	case keymap.SelectUnread:
		m.selectOnPage(func(t mail.Thread) bool { return t.Has(mail.Unread) })
	case keymap.SelectRead:
		m.selectOnPage(func(t mail.Thread) bool { return !t.Has(mail.Unread) })
	case keymap.SelectStarred:
		m.selectOnPage(func(t mail.Thread) bool { return t.Has(mail.Starred) })
	default:
		return false
	}
	m.view.everything, m.notice = nil, notice{}
	return true
}

func (m *model) page() []mail.Thread {
	start, end := m.view.list.Page(m.pageSize())
	return m.view.list.Threads()[start:end]
}

func (m *model) pageSelected() bool {
	page := m.page()
	return len(page) > 0 && !slices.ContainsFunc(page, func(t mail.Thread) bool { return !m.view.list.IsSelected(t.ID) })
}

func (m *model) selectOnPage(wanted func(mail.Thread) bool) {
	m.selectNone()
	for _, t := range m.page() {
		m.view.list.Select(t.ID, t.Loaded() && wanted(t))
	}
}

func (m *model) selectNone() {
	m.view.list.SelectNone()
	m.view.everything = nil
}

func (m *model) selectedCount() int { return len(m.view.list.Selection()) }

func (m *model) selectionNotice() notice {
	n := notice{text: number(m.selectedCount()) + " selected", offer: m.hint(keymap.Cancel, "to clear")}
	if list := m.view.list; m.pageSelected() && (list.Token() != "" || list.Len() > m.selectedCount()) {
		n.offer = m.hint(keymap.SelectAll, "for every match")
	}
	return n
}
