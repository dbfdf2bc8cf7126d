package ui

import (
	"gskim/ui/keymap"
	"gskim/ui/listing"
)

// wish is what the user asked of a row before it had arrived.
type wish struct {
	// row is where the cursor is to go, if moving is set.
	row    int
	moving bool
	// open asks to read the thread that the cursor ends up on.
	open bool
}

// moveTo moves the cursor, or notes the wish if that row is still to come.
func (m *model) moveTo(index int) {
	v := m.view
	v.wish = wish{}
	switch {
	case index < v.list.Len():
		v.list.MoveTo(index)
	case v.mayGrow():
		v.wish = wish{row: index, moving: true}
		m.retryRows()
	}
}

func (v *view) mayGrow() bool { return v.list.Token() != "" || v.list.Source() != listing.Live }

// awaitsRow reports whether the row that the user means is still on its way.
// The cursor may then be on another, which no key must take for it.
func (m *model) awaitsRow() bool {
	v := m.view
	switch {
	case m.reading != nil || m.offline || v.failure != nil:
		return false
	case v.list.Len() == 0:
		return v.mayGrow()
	}
	return v.wish.moving || !v.list.Current().Loaded()
}

// runEarly deals with a command whose row is still on its way. Opening can wait
// for it, but nothing else is done to mail that the user has not seen.
func (m *model) runEarly(command keymap.Command) bool {
	if !m.awaitsRow() {
		return false
	}
	switch command {
	case keymap.Open:
		m.view.wish.open, m.notice = true, notice{}
		return true
	case keymap.Archive, keymap.ToInbox, keymap.Trash, keymap.Spam, keymap.Star,
		keymap.MarkRead, keymap.MarkUnread, keymap.Label, keymap.Move:
		if m.selectedCount() > 0 {
			return false
		}
	case keymap.ArchiveNext, keymap.ArchivePrevious, keymap.Select, keymap.Reply, keymap.ReplyAll, keymap.Forward,
		keymap.Unsubscribe, keymap.Links, keymap.Attachments, keymap.OpenInGmail, keymap.FromSender:
	default:
		return false
	}
	m.say("Nothing was done: that row had not arrived")
	return true
}

// openWished opens the thread that the user is waiting for, once it is there.
func (m *model) openWished() {
	v := m.view
	if !v.wish.open || m.awaitsRow() {
		return
	}
	arrived := !v.wish.moving
	if v.wish = (wish{}); arrived {
		m.withThread(m.read)
	}
}
