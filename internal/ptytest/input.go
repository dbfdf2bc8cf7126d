package ptytest

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// Press presses keys. Each is one character, "ctrl+" and a letter, or one of
// enter, esc, tab, shift+tab, space, backspace, delete, up, down, left, right,
// home, end, pgup and pgdown.
func (s *Screen) Press(keys ...string) {
	s.t.Helper()
	for _, key := range keys {
		sequence := sequenceOf(key)
		if sequence == "" {
			s.t.Fatalf("%q is no key; Type sends text", key)
		}
		s.Type(sequence)
	}
}

func sequenceOf(key string) string {
	if utf8.RuneCountInString(key) == 1 {
		return key
	}
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok && len(letter) == 1 {
		return string(rune(letter[0] & 0x1f))
	}
	return map[string]string{
		"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "space": " ", "backspace": "\x7f", "delete": "\x1b[3~",
		"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
		"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdown": "\x1b[6~",
		// A bare escape would join the next key as Alt, so this is the CSI u form.
		"esc": "\x1b[27u",
	}[key]
}

// Type sends text as if it were typed.
func (s *Screen) Type(text string) {
	s.t.Helper()
	_, err := s.terminal.WriteString(text)
	s.check("typing", err)
}

// Paste sends text as a paste, bracketed if the process asked for that.
func (s *Screen) Paste(text string) {
	s.t.Helper()
	if s.wants(ansi.ModeBracketedPaste) {
		text = ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd
	}
	s.Type(text)
}

// Focus tells the process, if it asked, that the terminal has or lost the focus.
func (s *Screen) Focus(has bool) {
	s.t.Helper()
	switch {
	case !s.wants(ansi.ModeFocusEvent):
	case has:
		s.Type(ansi.Focus)
	default:
		s.Type(ansi.Blur)
	}
}

// Click clicks the left button on a cell. Find gives the cell of a text.
func (s *Screen) Click(x, y int) {
	s.t.Helper()
	s.mouse(vt.MouseLeft, x, y, false)
	s.mouse(vt.MouseLeft, x, y, true)
}

// Wheel turns the wheel over a cell: down by so many notches, or up if negative.
func (s *Screen) Wheel(x, y, notches int) {
	s.t.Helper()
	button := vt.MouseWheelDown
	if notches < 0 {
		button, notches = vt.MouseWheelUp, -notches
	}
	for range notches {
		s.mouse(button, x, y, false)
	}
}

func (s *Screen) mouse(button vt.MouseButton, x, y int, release bool) {
	s.t.Helper()
	if !s.wants(ansi.ModeMouseExtSgr) {
		s.t.Fatalf("the process has not turned the mouse on:\n%s", s.Text())
	}
	s.Type(ansi.MouseSgr(ansi.EncodeMouseButton(button, false, false, false, false), x, y, release))
}

func (s *Screen) wants(mode ansi.Mode) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.modes[mode]
}
