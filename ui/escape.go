package ui

import (
	"slices"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// afterEscape gives the second key if msg is really Esc and another key. Most
// terminals send Alt+j as Esc and j, so the two look alike when they arrive
// within 50 ms, as they do from a quick hand or over a slow link.
func (m *model) afterEscape(msg tea.Msg) (second tea.KeyPressMsg, ok bool) {
	key, isKey := msg.(tea.KeyPressMsg)
	if !isKey || !key.Mod.Contains(tea.ModAlt) || key.Text != "" || m.distinctEscape || m.usesAlt(key) {
		return key, false
	}
	key.Mod &^= tea.ModAlt
	switch {
	case !unicode.IsPrint(key.Code):
	case key.Mod == 0:
		key.Text = string(key.Code)
	case key.Mod == tea.ModShift:
		key.Text = string(unicode.ToUpper(key.Code))
	}
	return key, true
}

// usesAlt reports whether whatever has the focus takes an Alt key as it is.
func (m *model) usesAlt(key tea.KeyPressMsg) bool {
	switch {
	case m.modal == nil && m.replying != nil:
		// A slip onto Alt must not turn the rest of a sentence into commands.
		return key.Code != tea.KeyEscape
	case m.modal != nil || m.bar != nil || m.reading != nil && m.reading.find != nil:
		byWord := []rune{'b', 'f', 'd', tea.KeyLeft, tea.KeyRight, tea.KeyBackspace, tea.KeyDelete}
		return slices.Contains(byWord, key.Code)
	}
	command, more := m.lookup(key.String())
	return command != "" || more
}
