// Package field is a one-line text input that draws itself on a theme.Line.
package field

import (
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"gskim/ui/theme"
)

// Field is a line of text being edited.
type Field struct{ input textinput.Model }

// New makes a field with the caret at the end of the text.
func New(text string) *Field {
	f := &Field{input: textinput.New()}
	f.input.SetVirtualCursor(false)
	f.input.Focus()
	f.SetText(text)
	return f
}

// Text is what the field holds.
func (f *Field) Text() string { return f.input.Value() }

// SetText replaces the text and puts the caret at its end.
func (f *Field) SetText(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// AtEnd reports whether the caret is after the last character.
func (f *Field) AtEnd() bool { return f.input.Position() == len([]rune(f.Text())) }

// Update takes a key or a paste, and reports whether the text changed.
func (f *Field) Update(msg tea.Msg) bool {
	if paste, ok := msg.(tea.PasteMsg); ok {
		// The input drops control characters itself, but not these.
		msg = tea.PasteMsg{Content: WithoutBidi(paste.Content)}
	}
	before := f.Text()
	f.input, _ = f.input.Update(msg)
	return f.Text() != before
}

// WithoutBidi drops the controls that would reorder the rest of a screen line.
func WithoutBidi(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
}

// Draw appends the text, scrolled so that the caret is within so many columns,
// and gives the caret's column.
func (f *Field) Draw(t theme.Theme, line *theme.Line, columns int) int {
	text, caret := []rune(f.Text()), f.input.Position()
	start := max(caret-columns, 0)
	for start < caret && t.Width(string(text[start:caret])) >= columns {
		start++
	}
	column := line.Column() + t.Width(string(text[start:caret]))
	line.Add(theme.Plain, t.Cut(string(text[start:]), columns))
	return column
}
