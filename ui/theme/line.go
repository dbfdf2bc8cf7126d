package theme

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const ellipsis = "…"

// Width is the number of columns that the text takes.
func (t Theme) Width(text string) int {
	// Most text is plain ASCII, which needs no search for graphemes.
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return t.Method.StringWidth(text)
		}
	}
	return len(text)
}

// Cut shortens unstyled text to the width at a grapheme, and marks the cut.
func (t Theme) Cut(text string, width int) string {
	if width <= 0 {
		return ""
	}
	if _, rest := t.Split(text, width); rest == "" {
		return text
	}
	head, _ := t.Split(text, width-1)
	return head + ellipsis
}

// Split parts unstyled text after the last grapheme that fits the width.
// ansi.TruncateWc will not do: it lets through a joined emoji that is too wide.
func (t Theme) Split(text string, width int) (head, rest string) {
	end := 0
	for end < len(text) {
		size, columns := 1, 1
		if text[end] >= utf8.RuneSelf || end+1 < len(text) && text[end+1] >= utf8.RuneSelf {
			grapheme, _ := ansi.FirstGraphemeCluster(text[end:], t.Method)
			size, columns = len(grapheme), t.Width(grapheme)
		}
		if width -= columns; width < 0 {
			break
		}
		end += size
	}
	return text[:end], text[end:]
}

// Wrap breaks unstyled text into lines of at most the width.
func (t Theme) Wrap(text string, width int) []string {
	return strings.Split(t.Method.Wrap(text, max(width, 2), ""), "\n")
}

// Line builds one line of an exact width from left to right. What does not fit
// is cut.
type Line struct {
	theme Theme
	base  Style
	text  strings.Builder
	width int
	used  int
}

// Line starts a line of the width.
func (t Theme) Line(width int) *Line { return &Line{theme: t, width: max(width, 0)} }

// On puts a style, such as a background, under all that is added from now on.
func (l *Line) On(base Style) *Line {
	l.base = base
	return l
}

// Column is the number of columns used so far.
func (l *Line) Column() int { return l.used }

// Room is the number of columns still free.
func (l *Line) Room() int { return l.width - l.used }

// Add appends text.
func (l *Line) Add(style Style, text string) *Line {
	width := l.theme.Width(text)
	if width > l.Room() {
		text = l.theme.Cut(text, l.Room())
		width = l.theme.Width(text)
	}
	l.write(style, text, width)
	return l
}

// Span is a range of bytes in a text.
type Span struct{ Start, End int }

// Marker finds the parts of a text to highlight, in order.
type Marker func(text string) []Span

// Marked appends text in at most so many columns, with the parts that mark
// finds in the Match style. A nil mark finds none.
func (l *Line) Marked(style Style, text string, columns int, mark Marker) *Line {
	shown := l.theme.Cut(text, min(columns, l.Room()))
	if mark == nil || shown == "" {
		return l.Add(style, shown)
	}
	kept := len(shown)
	if shown != text {
		kept -= len(ellipsis)
	}
	done := 0
	for _, span := range mark(text) {
		if end := min(span.End, kept); span.Start >= done && span.Start < end {
			l.Add(style, shown[done:span.Start]).Add(l.theme.Match, shown[span.Start:end])
			done = end
		}
	}
	return l.Add(style, shown[done:])
}

// PadTo appends spaces up to the column.
func (l *Line) PadTo(column int) *Line {
	if gap := min(column, l.width) - l.used; gap > 0 {
		l.write(Plain, strings.Repeat(" ", gap), gap)
	}
	return l
}

// Right appends text so that it ends at the right edge.
func (l *Line) Right(style Style, text string) *Line {
	return l.PadTo(l.width-l.theme.Width(text)).Add(style, text)
}

// Fill repeats a one-column glyph up to the column.
func (l *Line) Fill(style Style, glyph string, column int) *Line {
	if gap := min(column, l.width) - l.used; gap > 0 {
		l.write(style, strings.Repeat(glyph, gap), gap)
	}
	return l
}

// String pads the line to its width and returns it.
func (l *Line) String() string { return l.PadTo(l.width).text.String() }

func (l *Line) write(style Style, text string, width int) {
	if text == "" {
		return
	}
	l.used += width
	l.text.WriteString(string(l.base))
	l.text.WriteString(string(style))
	l.text.WriteString(text)
	if l.base != Plain || style != Plain {
		l.text.WriteString(ansi.ResetStyle)
	}
}
