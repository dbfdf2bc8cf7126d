package reader

import (
	"slices"
	"strings"
	"sync"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const (
	// gutter is the columns left of the text, for the cursor.
	gutter = 2
	// measure is the widest that prose gets.
	measure = 92
	// A body of more than twice previewBytes opens on that much of its source,
	// while the whole is wrapped in the background.
	previewBytes      = 96 << 10
	maxRecipientLines = 3
)

// item is one message with its state in the pane.
type item struct {
	mail.Message
	// unread is whether it was when the pane first saw it.
	unread   bool
	expanded bool
	// peeked opens a collapsed message for as long as a search needs it.
	peeked    bool
	quotes    bool
	otherPart bool

	text wrapped
	// whole is set while text is only a preview. It waits for all of the text.
	whole func() wrapped
	// recipients and files are wrapped for headWidth.
	recipients []string
	files      []fileLine
	headWidth  int
}

// wrapped is a body as lines, with what they were made for.
type wrapped struct {
	document *mailtext.Document
	options  mailtext.Options
	frame    mailtext.Frame
	lines    []mailtext.ScreenLine
}

func wrapBody(body mail.Body, options mailtext.Options, frame mailtext.Frame) wrapped {
	document := mailtext.Parse(body, options)
	return wrapped{document: document, options: options, frame: frame, lines: document.Layout(frame)}
}

func (it *item) isOpen() bool { return it.expanded || it.peeked }

// left is the empty columns that centre the text on a wide screen.
func (p *Pane) left() int { return max((p.width-measure)/2-gutter, 0) }

// right is the column at which headers and rules end.
func (p *Pane) right() int { return min(p.left()+gutter+measure, p.width-1) }

// Margins are the columns at which text starts and rules end.
func (p *Pane) Margins() (left, right int) { return p.left() + gutter, p.right() }

// prepare brings an item's lines up to date with the pane.
func (p *Pane) prepare(it *item) {
	room := max(p.width-p.left()-gutter, 1)
	frame := mailtext.Frame{Width: room, Measure: p.right() - p.left() - gutter, Quotes: it.quotes, Method: p.theme.Method}
	options := mailtext.Options{OtherPart: it.otherPart, Zone: p.dates.Now.Location()}
	if it.headWidth != p.width {
		it.recipients, it.headWidth = p.recipientLines(it.Message), p.width
	}
	switch {
	case it.Body == nil:
		return
	case it.text.document == nil || it.text.options != options:
		it.load(options, frame)
	case it.text.frame != frame:
		it.text.frame, it.text.lines = frame, it.text.document.Layout(frame)
	}
}

func (it *item) load(options mailtext.Options, frame mailtext.Frame) {
	body := *it.Body
	it.whole, it.files = nil, fileLines(body.Attachments)
	if sourceBytes(body) <= 2*previewBytes {
		it.text = wrapBody(body, options, frame)
		return
	}
	it.whole = sync.OnceValue(func() wrapped { return wrapBody(body, options, frame) })
	it.text = wrapBody(preview(body), options, frame)
	go it.whole()
}

// complete replaces a preview by the whole text.
func (p *Pane) complete(it *item) {
	p.prepare(it)
	if it.whole != nil {
		it.text, it.whole = it.whole(), nil
		p.prepare(it)
	}
}

func sourceBytes(body mail.Body) int {
	size := 0
	for _, section := range body.Sections {
		size += len(section.Plain) + len(section.HTML)
	}
	return size
}

func preview(body mail.Body) mail.Body {
	body.Sections = slices.Clone(body.Sections)
	room := previewBytes
	for i := range body.Sections {
		s := &body.Sections[i]
		s.Plain, s.HTML = s.Plain[:min(len(s.Plain), room)], s.HTML[:min(len(s.HTML), room)]
		if room -= max(len(s.Plain), len(s.HTML)); room == 0 {
			body.Sections = body.Sections[:i+1]
			break
		}
	}
	return body
}

func (p *Pane) recipientLines(m mail.Message) []string {
	var parts []string
	add := func(label string, addresses []mail.Address) {
		if len(addresses) == 0 {
			return
		}
		names := make([]string, len(addresses))
		for i, address := range addresses {
			names[i] = p.options.Account.Name(address)
		}
		parts = append(parts, label+" "+strings.Join(names, ", "))
	}
	add("to", m.To)
	add("cc", m.Cc)
	add("bcc", m.Bcc)
	// An answer would not go where it seems to, which is worth knowing.
	if len(m.ReplyTo) > 0 && !strings.EqualFold(m.ReplyTo[0].Email, m.From.Email) {
		add("reply to", []mail.Address{{Email: m.ReplyTo[0].Email}})
	}
	if len(parts) == 0 {
		return nil
	}
	return p.wrapShort(strings.Join(parts, " · "), maxRecipientLines)
}

// wrapShort wraps a header to the measure, and cuts it at so many lines.
func (p *Pane) wrapShort(text string, limit int) []string {
	width := p.right() - p.left() - gutter
	lines := p.theme.Wrap(text, width)
	if len(lines) > limit {
		lines[limit-1] = p.theme.Cut(lines[limit-1]+" "+lines[limit], width-1)
		if lines = lines[:limit]; !strings.HasSuffix(lines[limit-1], "…") {
			lines[limit-1] += "…"
		}
	}
	return lines
}
