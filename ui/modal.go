package ui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/dialog"
	"gskim/ui/picker"
	"gskim/ui/theme"
)

// modal is a panel over the screen that takes all input.
type modal struct {
	view  func(th theme.Theme, width, height int) theme.Panel
	input func(tea.Msg)
	// work is cancelled when the modal closes.
	work slot
	// selectable leaves the mouse to the terminal, for copying text.
	selectable bool
	// area is where it was last drawn.
	area image.Rectangle
}

func (m *model) open(next *modal) {
	m.closeModal()
	m.modal = next
}

func (m *model) closeModal() {
	if m.modal != nil {
		m.modal.work.stop()
		m.modal = nil
	}
}

// answer is a key in a dialog and what it does.
type answer struct {
	theme.Hint
	do func()
}

func yes(does string, do func()) answer { return answer{theme.Hint{Key: "y", Does: does}, do} }

// confirm asks a question. Enter takes the first answer, and n or Esc none.
func (m *model) confirm(title string, text []string, answers ...answer) {
	d := dialog.Dialog{Title: title, Text: text}
	for _, a := range answers {
		d.Hints = append(d.Hints, a.Hint)
	}
	d.Hints = append(d.Hints, theme.Hint{Key: "Esc", Does: "cancel"})
	m.open(&modal{view: d.View, input: func(msg tea.Msg) {
		key := keyName(msg)
		if key == "esc" || key == "n" || key == "q" {
			m.closeModal()
		}
		for i, a := range answers {
			if key == a.Key || key == "enter" && i == 0 {
				m.closeModal()
				a.do()
			}
		}
	}})
}

// wait shows that something takes a moment, and gives the slot to run it in.
// Esc gives up.
func (m *model) wait(title, text string) *slot {
	m.confirm(title, []string{text})
	return &m.modal.work
}

// pick opens a picker. Enter, a click or one of the other keys closes it and
// calls chosen with the choice and that key.
func (m *model) pick(p *picker.Picker, chosen func(choice int, key string), otherKeys ...string) {
	m.open(&modal{view: p.View, input: func(msg tea.Msg) {
		key := keyName(msg)
		if click, ok := msg.(tea.MouseClickMsg); ok {
			if area := m.modal.area; !image.Pt(click.X, click.Y).In(area) {
				key = "esc"
			} else if p.Point(click.Y - area.Min.Y) {
				key = "enter"
			}
		}
		switch {
		case key == "esc":
			m.closeModal()
		case key != "enter" && !slices.Contains(otherKeys, key):
			p.Update(msg)
		case p.Choice() != picker.None:
			m.closeModal()
			chosen(p.Choice(), key)
		}
	}})
}

func pickerHints(enter string, more ...theme.Hint) []theme.Hint {
	return slices.Concat([]theme.Hint{{Key: "Enter", Does: enter}}, more, []theme.Hint{{Key: "Esc", Does: "close"}})
}
