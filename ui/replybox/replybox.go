// Package replybox is the small editor in which a reply is written.
package replybox

import (
	"image"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/ui/field"
	"gskim/ui/theme"
)

// Box is a reply being written.
type Box struct {
	// Envelope is who gets the reply. It is nil until that is known.
	Envelope *mail.Outgoing

	// all is the kind of reply that was asked for, until the envelope tells.
	all bool

	// text is kept apart from the area, which rewrites tabs, so that what an
	// outside editor wrote is sent as it is, but for the lines edited here.
	text string
	area textarea.Model

	// The area draws all its text each time, so the last lines are kept.
	version int
	memo    theme.Memo[state]
	caret   image.Point
}

type state struct {
	theme                               theme.Theme
	envelope                            *mail.Outgoing
	version, width, height, left, right int
}

// New starts a reply, or a reply to all, with a text.
func New(all bool, text string) *Box {
	b := &Box{all: all, area: textarea.New()}
	b.area.Prompt, b.area.ShowLineNumbers = "", false
	b.area.MaxHeight, b.area.MaxWidth = 0, 0
	styles := textarea.Styles{}
	styles.Focused.Selection = styles.Focused.Selection.Reverse(true)
	b.area.SetStyles(styles)
	b.area.SetVirtualCursor(false)
	b.area.Focus()
	b.SetText(text)
	return b
}

// Text is what has been written.
func (b *Box) Text() string { return b.text }

// SetText replaces what has been written.
func (b *Box) SetText(text string) {
	b.version++
	b.text = text
	b.area.SetValue(text)
}

// Update takes a key or a paste, and reports whether the text changed.
func (b *Box) Update(msg tea.Msg) bool {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: strings.ReplaceAll(paste.Content, "\r\n", "\n")}
	}
	b.version++
	before := b.area.Value()
	b.area, _ = b.area.Update(msg)
	after := b.area.Value()
	if after != before {
		b.text = keepUntouched(b.text, before, after)
	}
	return after != before
}

// keepUntouched gives the text after an edit, with the lines around the edit as
// they were written. before is the written text as the area held it.
func keepUntouched(written, before, after string) string {
	original, old, lines := strings.Split(written, "\n"), strings.Split(before, "\n"), strings.Split(after, "\n")
	if len(original) != len(old) {
		return after
	}
	shared, head := min(len(old), len(lines)), 0
	for ; head < shared && lines[head] == old[head]; head++ {
		lines[head] = original[head]
	}
	for tail := 1; head+tail <= shared && lines[len(lines)-tail] == old[len(old)-tail]; tail++ {
		lines[len(lines)-tail] = original[len(old)-tail]
	}
	return strings.Join(lines, "\n")
}

// View draws the editor on exactly so many lines, with its text between two
// columns.
func (b *Box) View(th theme.Theme, width, height, left, right int) theme.Panel {
	lines := b.memo.Get(state{th, b.Envelope, b.version, width, height, left, right}, func() []string {
		return b.draw(th, width, height, left, right)
	})
	return theme.Panel{Lines: lines, Width: width, Caret: new(b.caret)}
}

func (b *Box) draw(th theme.Theme, width, height, left, right int) []string {
	kind := "Reply "
	if o := b.Envelope; o == nil && b.all || o != nil && (o.All || len(o.Cc) > 0) {
		kind = "Reply to all "
	}
	title := th.Line(width).Fill(th.Accent, "─", left-1).PadTo(left).Add(theme.Bold, kind).Fill(th.Accent, "─", width)
	lines := append([]string{title.String()}, b.envelope(th, width, height, left, right)...)
	lines = append(lines, th.Line(width).String())
	lines = lines[:min(len(lines), height-1)]

	columns, rows := right-left, height-len(lines)
	if b.area.Width() != columns || b.area.Height() != rows {
		b.area.SetWidth(columns)
		b.area.SetHeight(rows)
	}
	// The area scrolls to its cursor only in Update, and not for a new text or size.
	b.area, _ = b.area.Update(nil)
	text := field.WithoutBidi(b.area.View())
	cursor := b.area.Cursor()
	b.caret = image.Pt(left+cursor.X, len(lines)+cursor.Y)
	for line := range strings.SplitSeq(text, "\n") {
		if th.Width(line) > width-left {
			// The area measures by grapheme, which not every terminal does.
			line = th.Cut(strings.TrimRight(ansi.Strip(line), " "), width-left)
		}
		line = strings.Repeat(" ", left) + line
		lines = append(lines, line+strings.Repeat(" ", max(width-th.Width(line), 0)))
	}
	return theme.Block(lines, width, height)
}
