package mailtext

import (
	"math"
	"strings"

	"gskim/search/mail"
)

// unlimited is the width at which nothing wraps.
const unlimited = math.MaxInt32

// Text is all the text of a body: HTML converted, quotes kept and marked with
// ">", struck text between tildes, paragraphs not wrapped. It has no control
// characters but line feeds.
func Text(body mail.Body) string { return plainText(body, true) }

// Folded is Text with quoted history and signatures replaced by a marker that
// says how many lines it stands for.
func Folded(body mail.Body) string { return plainText(body, false) }

func plainText(body mail.Body, quotes bool) string {
	lines := Parse(body, Options{unstyled: true}).Layout(Frame{Width: unlimited, Measure: unlimited, Quotes: quotes})
	size := 0
	for _, line := range lines {
		size += line.End - line.Start + line.marginWidth() + 1
	}
	var out strings.Builder
	out.Grow(size)
	for i, line := range lines {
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
