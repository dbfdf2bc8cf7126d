// Package querybar is the line on which a search is typed, with its completions
// and its history.
package querybar

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"gskim/search/query"
	"gskim/ui/field"
	"gskim/ui/theme"
)

// Action is what a key in the bar asks of the browser.
type Action int

// The actions.
const (
	Nothing Action = iota
	Changed
	Submit
	Leave
)

// Bar is a query being edited.
type Bar struct {
	field      *field.Field
	vocabulary query.Vocabulary

	completions []string
	// chosen is the completion that Tab put in, or -1.
	chosen int

	// history is newest first, after the text that was being typed.
	history  []string
	recalled int
}

// New starts editing a text. The history is newest first.
func New(text string, history []string, v query.Vocabulary) *Bar {
	earlier := slices.DeleteFunc(slices.Clone(history), func(q string) bool { return q == text })
	return &Bar{field: field.New(text), vocabulary: v, chosen: -1, history: slices.Insert(earlier, 0, text)}
}

// Text is the query so far.
func (b *Bar) Text() string { return b.field.Text() }

// SetVocabulary gives the bar the labels and people to complete.
func (b *Bar) SetVocabulary(v query.Vocabulary) {
	b.vocabulary = v
	if b.chosen < 0 {
		b.complete()
	}
}

// Update takes a key or a paste.
func (b *Bar) Update(msg tea.Msg) Action {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		switch key.String() {
		case "enter":
			return Submit
		case "esc":
			return Leave
		case "tab":
			return b.cycle(1)
		case "shift+tab":
			return b.cycle(-1)
		case "up", "ctrl+p":
			return b.recall(1)
		case "down", "ctrl+n":
			return b.recall(-1)
		case "ctrl+u":
			b.field.SetText("")
			b.complete()
			return Changed
		}
	}
	if !b.field.Update(msg) {
		return Nothing
	}
	b.complete()
	return Changed
}

func (b *Bar) complete() {
	b.completions, b.chosen = nil, -1
	if b.Text() != "" {
		b.completions = query.Complete(b.Text(), b.vocabulary)
	}
}

func (b *Bar) cycle(step int) Action {
	if b.completions == nil {
		b.completions = query.Complete(b.Text(), b.vocabulary)
	}
	n := len(b.completions)
	if n == 0 {
		return Nothing
	}
	b.chosen = (max(b.chosen+step, -1) + n) % n
	b.field.SetText(b.completions[b.chosen])
	if n == 1 {
		// The only choice is taken, so the next Tab can go on to its value.
		b.complete()
	}
	return Changed
}

func (b *Bar) recall(step int) Action {
	next := b.recalled + step
	if next < 0 || next >= len(b.history) {
		return Nothing
	}
	b.history[b.recalled] = b.Text()
	b.recalled = next
	b.field.SetText(b.history[next])
	b.completions, b.chosen = nil, -1
	return Changed
}

// View draws the bar with a note at its right, and gives the caret's column.
func (b *Bar) View(th theme.Theme, width int, note string) (line string, caret int) {
	l := th.Line(width).PadTo(2).Add(th.Accent+theme.Bold, "/ ")
	caret = b.field.Draw(th, l, l.Room()-1)
	switch text := b.Text(); {
	case text == "":
		l.Add(th.Muted, "Search all mail: words, from:, has:attachment, newer_than:7d …")
	case b.chosen < 0 && len(b.completions) > 0 && b.field.AtEnd():
		if rest, ok := strings.CutPrefix(b.completions[0], text); ok {
			l.Add(th.Muted, rest)
		}
	}
	return withNote(th, l, note), caret
}

// Completions draws what Tab offers, or gives "" if there is nothing.
func (b *Bar) Completions(th theme.Theme, width int) string {
	if len(b.completions) == 0 {
		return ""
	}
	l := th.Line(width).PadTo(2).Add(th.Accent, "Tab")
	for i := max(b.chosen-1, 0); i < len(b.completions) && l.Room() > 4; i++ {
		style := th.Muted
		if i == b.chosen {
			style = th.Match
		}
		text := strings.TrimSpace(b.completions[i])
		l.Add(theme.Plain, "  ").Add(style, text[strings.LastIndex(text, " ")+1:])
	}
	return l.String()
}

// Resting draws the bar while it has no focus. A view's query is muted, since
// typing starts afresh from there.
func Resting(th theme.Theme, width int, text string, search bool, note string) string {
	prompt, style := th.Muted, th.Muted
	if search {
		prompt, style = th.Accent, theme.Plain
	}
	return withNote(th, th.Line(width).PadTo(2).Add(prompt, "/ ").Add(style, text), note)
}

func withNote(th theme.Theme, l *theme.Line, note string) string {
	if th.Width(note)+2 < l.Room() {
		l.Right(th.Muted+theme.Italic, note+" ")
	}
	return l.String()
}
