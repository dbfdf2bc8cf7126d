package reader

import (
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"gskim/search/mailtext"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// highlight is a range of a paragraph that a search picks out.
type highlight struct {
	start, end int
	style      theme.Style
}

// drawText draws line n of a message's body.
func (p *Pane) drawText(item, n int) string {
	text := p.items[item].text.lines[n]
	line := p.newLine().Add(p.theme.Faint, strings.Repeat("│ ", int(text.Quote))).Add(p.theme.Muted, text.Margin())
	switch {
	case text.Paragraph == nil:
	case text.Kind == mailtext.Marker:
		line.Add(p.theme.Muted, "··· "+text.Text())
		p.hint(line, keymap.Quotes, "to show")
	case text.Kind == mailtext.Title:
		line.Add(p.theme.Faint, "── ").Add(theme.Bold, text.Text()).Add(theme.Plain, " ").Fill(p.theme.Faint, "─", p.right())
	default:
		p.drawParagraph(line, text, p.highlights(item, n))
	}
	return line.String()
}

func (p *Pane) hint(line *theme.Line, command keymap.Command, effect string) {
	if hint := " · " + p.options.Keys.Key(command) + " " + effect; p.theme.Width(hint) <= line.Room() {
		line.Add(p.theme.Muted, hint)
	}
}

func (p *Pane) drawParagraph(line *theme.Line, text mailtext.ScreenLine, highlights []highlight) {
	draw := func(start, end int, emphasis theme.Style) {
		for piece := range text.Paragraph.Pieces(start, end) {
			line.Add(p.style(text, piece)+emphasis, hyperlink(piece.Link, text.Paragraph.Text[piece.Start:piece.End]))
		}
	}
	done := text.Start
	for _, h := range highlights {
		if start, end := max(h.start, done), min(h.end, text.End); start < end {
			draw(done, start, theme.Plain)
			draw(start, end, h.style)
			done = end
		}
	}
	draw(done, text.End, theme.Plain)
}

// highlights are the matches of a search in the thread if there is one, and
// else the terms of the query.
func (p *Pane) highlights(item, n int) []highlight {
	var found []highlight
	for _, m := range p.find.marks[p.find.firstMark(item, n):p.find.firstMark(item, n+1)] {
		style := p.theme.Match
		if m.match == p.find.current {
			style = p.theme.Found
		}
		found = append(found, highlight{m.start, m.end, style})
	}
	if text := p.items[item].text.lines[n]; !p.Finding() && p.options.Mark != nil {
		for _, span := range p.options.Mark(text.Text()) {
			found = append(found, highlight{text.Start + span.Start, text.Start + span.End, p.theme.Match})
		}
	}
	return found
}

func (p *Pane) style(line mailtext.ScreenLine, run mailtext.Run) theme.Style {
	var style theme.Style
	switch {
	case run.Style&mailtext.Border != 0:
		return p.theme.Faint
	case run.Style&mailtext.Picture != 0:
		return p.theme.Muted
	case run.Link != "":
		style = p.theme.Accent + theme.Underline
	case line.Kind == mailtext.Notice:
		style = p.theme.Warning
	case line.Quote > 0:
		style = p.theme.Muted
	case run.Style&mailtext.Heading != 0:
		style = p.theme.Accent
	}
	add := func(has mailtext.Style, look theme.Style) {
		if run.Style&has != 0 {
			style += look
		}
	}
	add(mailtext.Bold|mailtext.Heading, theme.Bold)
	add(mailtext.Italic, theme.Italic)
	add(mailtext.Underline, theme.Underline)
	add(mailtext.Strike, theme.Strike)
	if line.Kind != mailtext.Preformatted {
		add(mailtext.Code, p.theme.Cursor)
	}
	return style
}

// hyperlink gives each line of a wrapped link the whole target, and one id so
// that the terminal treats them as one.
func hyperlink(url, text string) string {
	if url == "" {
		return text
	}
	id := strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(url))), 36)
	return ansi.SetHyperlink(url, "id="+id) + text + ansi.ResetHyperlink()
}
