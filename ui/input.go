package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/keymap"
)

// input is keys on their way to becoming commands.
type input struct {
	// chord is the first key of a pair such as "g i".
	chord string
	// holding is busy while the screen waits for the disk. Keys wait with it.
	holding slot
	waiting []tea.Msg
	// quitting drops the keys that arrive before Bubble Tea has stopped.
	quitting bool
}

// How long the old frame stays up for the disk to answer.
const (
	launchPatience = 150 * time.Millisecond
	listPatience   = 50 * time.Millisecond
	readerPatience = 8 * time.Millisecond
)

// hold keeps the last frame and defers input until holding is stopped or the
// time is up. A read from disk is quicker than a frame, so this spares the eye
// an empty screen, and keys typed ahead act on the right rows.
func (m *model) hold(patience time.Duration) { m.after(&m.holding, patience, func() {}) }

func (m *model) accept(msg tea.Msg) {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		// An Esc just before these must not hide them.
		key.Mod &^= tea.ModAlt
		switch key.Keystroke() {
		case "ctrl+c":
			m.quit()
			return
		case "ctrl+z":
			m.do(tea.Suspend)
			return
		}
	}
	m.waiting = append(m.waiting, msg)
}

func (m *model) quit() {
	m.quitting = true
	m.do(tea.Quit)
}

func (m *model) replayInput() {
	for len(m.waiting) > 0 && !m.holding.busy() && !m.quitting {
		msg := m.waiting[0]
		if second, ok := m.afterEscape(msg); ok {
			msg, m.waiting[0] = tea.KeyPressMsg{Code: tea.KeyEscape}, second
		} else {
			m.waiting = m.waiting[1:]
		}
		m.route(msg)
	}
}

// route hands a key, a paste or a mouse event to whatever has the focus.
func (m *model) route(msg tea.Msg) {
	key, isKey := msg.(tea.KeyPressMsg)
	mouse, isMouse := msg.(tea.MouseMsg)
	switch {
	case m.tooSmall():
		// Nothing may act on mail that cannot be seen.
		if command, _ := m.opts.Keys.Lookup(keymap.InList, key.String()); isKey && command == keymap.Quit {
			m.quit()
		}
	case m.modal != nil:
		m.modal.input(msg)
	case isMouse:
		m.point(mouse)
	case m.replying != nil:
		m.editReply(msg)
	case m.reading != nil && m.reading.find != nil:
		m.editFind(msg)
	case m.bar != nil:
		m.editQuery(msg)
	case isKey:
		m.press(key.String())
	}
}

func (m *model) place() keymap.Place {
	if m.reading != nil {
		return keymap.InReader
	}
	return keymap.InList
}

// press looks a key up. A pair that means nothing is dropped whole, so that a
// slip such as "g e" archives nothing.
func (m *model) press(key string) {
	command, more := m.lookup(key)
	switch m.chord = ""; {
	case more:
		m.chord = key
	case command != "":
		m.run(command)
	}
}

// lookup finds what a key means after the chord that has been begun, if any.
func (m *model) lookup(key string) (command keymap.Command, more bool) {
	if m.chord != "" {
		key = m.chord + " " + key
	}
	return m.opts.Keys.Lookup(m.place(), key)
}

// keyName is the name of a pressed key, or "" for any other input.
func keyName(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}
