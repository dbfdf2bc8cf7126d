package mailtext

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"gskim/search/mail"
)

// unlimited is the width at which nothing wraps.
const unlimited = math.MaxInt32

// Text is all the text of a body: HTML converted, quotes kept and marked with
// ">", struck text between tildes, paragraphs not wrapped. It has no control
// characters but line feeds.
func Text(body mail.Body) string { return Framed(body, Frame{Quotes: true}) }

// Framed is Text laid out in a frame, whose width may be 0 for no limit. Folded
// text gives way to a marker that says how many lines it stands for. A word
// wider than the frame stays whole, so that a long URL can be copied.
func Framed(body mail.Body, frame Frame) string {
	frame.Width, frame.Measure = cmp.Or(frame.Width, unlimited), cmp.Or(frame.Measure, unlimited)
	lines := Parse(body, Options{unstyled: true}).Layout(frame)
	size := 0
	for _, line := range lines {
		size += line.End - line.Start + line.marginWidth() + 1
	}
	var out strings.Builder
	out.Grow(size)
	for i, line := range lines {
		if i > 0 && splitsWord(lines[i-1], line) {
			out.WriteString(line.Text())
			continue
		}
		if i > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(strings.Repeat(">", int(line.Quote)))
		if line.Quote > 0 && line.Paragraph != nil {
			out.WriteByte(' ')
		}
		out.WriteString(line.Margin())
		switch line.Kind {
		case Marker:
			out.WriteString("[" + line.Text() + " hidden]")
		case Title:
			out.WriteString("── " + line.Text() + " ──")
		default:
			out.WriteString(line.Text())
		}
	}
	return out.String()
}

// splitsWord leaves out the breaks between wide characters, which need no space.
func splitsWord(above, below ScreenLine) bool {
	p := below.Paragraph
	return p != nil && p == above.Paragraph && below.Start > 0 && below.Start == above.End && below.Start < below.End &&
		p.Text[below.Start-1] < utf8.RuneSelf && p.Text[below.Start] < utf8.RuneSelf
}
