package ui

import (
	"slices"

	"gskim/search/mail"
	"gskim/ui/keymap"
)

func (m *model) runTriage(command keymap.Command) bool {
	switch command {
	case keymap.Archive:
		m.triage(mail.Change{Verb: mail.Archive})
	case keymap.ToInbox:
		m.triage(mail.Change{Verb: mail.MoveToInbox})
	case keymap.Trash:
		m.triage(mail.Change{Verb: mail.MoveToTrash})
	case keymap.Spam:
		m.triage(mail.Change{Verb: mail.MarkSpam})
	case keymap.Star:
		m.triage(starChange(m.targets()))
	case keymap.MarkRead:
		m.triage(mail.Change{Verb: mail.MarkRead})
	case keymap.MarkUnread:
		m.triage(mail.Change{Verb: mail.MarkUnread})
	case keymap.ArchiveNext:
		m.archiveAndOpen(1)
	case keymap.ArchivePrevious:
		m.archiveAndOpen(-1)
	case keymap.Label, keymap.Move:
		m.pickLabelToApply(command == keymap.Move)
	case keymap.Undo:
		m.undoLast()
	default:
		return false
	}
	return true
}

func starChange(threads []mail.Thread) mail.Change {
	if allHave(threads, mail.Starred) {
		return mail.Change{Verb: mail.Unstar}
	}
	return mail.Change{Verb: mail.Star}
}

func allHave(threads []mail.Thread, label mail.LabelID) bool {
	return !slices.ContainsFunc(threads, func(t mail.Thread) bool { return !t.Has(label) })
}

// targets is the threads that a triage key acts on.
func (m *model) targets() []mail.Thread {
	if selection := m.view.list.Selection(); len(selection) > 0 && m.reading == nil {
		return selection
	}
	if t := m.current(); t.Loaded() {
		return []mail.Thread{t}
	}
	return nil
}

func (m *model) mayChange() bool {
	if m.mail.ReadOnly() {
		m.warn("This sign-in is read-only, so nothing can be changed or sent. Run `gskim login` without --read-only to allow it.")
	}
	return !m.mail.ReadOnly()
}

func (m *model) triage(c mail.Change) { m.triageThreads(c, m.targets()) }

// triageThreads does what a triage key does: the change, and the move onwards.
func (m *model) triageThreads(c mail.Change, threads []mail.Thread) {
	if len(threads) == 0 || !m.mayChange() {
		return
	}
	if m.view.everything != nil && m.reading == nil {
		m.confirmEverything(c)
		return
	}
	single := m.selectedCount() == 0 || m.reading != nil
	at := m.view.list.Find(threads[0].ID)
	m.change(c, threads)
	switch {
	case putsAway(c) && single:
		m.closeReader()
		m.movePast(threads[0].ID, at)
	case putsAway(c):
		m.selectNone()
	case c.Verb == mail.MarkUnread:
		m.closeReader()
	}
}

// putsAway reports whether the user is done with the threads. As in Gmail, a
// selection outlasts a mark or a label, so that it can be archived next.
func putsAway(c mail.Change) bool {
	return slices.Contains([]mail.Verb{mail.Archive, mail.MoveToTrash, mail.MarkSpam, mail.Move}, c.Verb)
}

// movePast goes to the row after a thread, which was at a place in the list and
// may have left it.
func (m *model) movePast(id mail.ThreadID, was int) {
	if at := m.view.list.Find(id); at >= 0 {
		m.moveTo(at + 1)
	} else if was >= 0 {
		m.moveTo(was)
	}
}

func (m *model) archiveAndOpen(step int) {
	if m.selectedCount() > 0 && m.reading == nil {
		m.triage(mail.Change{Verb: mail.Archive})
		return
	}
	t := m.current()
	if !t.Loaded() || !m.mayChange() {
		return
	}
	next, at := m.neighbour(step), m.view.list.Find(t.ID)
	m.change(mail.Change{Verb: mail.Archive}, []mail.Thread{t})
	m.closeReader()
	if next.Loaded() {
		m.read(next)
	} else if step > 0 {
		m.movePast(t.ID, at)
		m.view.wish.open = m.awaitsRow()
	}
}
