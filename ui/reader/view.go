package reader

import (
	"cmp"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// nameColumn is the width of the sender's name in a collapsed message.
const nameColumn = 18

// View is exactly as many lines as the pane is high, each as wide as the pane.
// The caller must not change them.
func (p *Pane) View() []string {
	if p.view != nil {
		return p.view
	}
	var lines []string
	if p.ready() {
		lines = slices.Clone(p.titleLines())
		for at, short := p.top, 0; short == 0 && len(lines) < p.height; {
			if lines = append(lines, p.drawLine(at)); len(lines) < p.height {
				at, short = p.advance(at, 1)
			}
		}
	}
	p.view = theme.Block(lines, p.width, p.height)
	return p.view
}

// newLine starts a line at the left edge of the text.
func (p *Pane) newLine() *theme.Line { return p.theme.Line(p.width).PadTo(p.left() + gutter) }

func (p *Pane) rule() string { return p.newLine().Fill(p.theme.Faint, "─", p.right()).String() }

// titleLines is the subject and the labels, which stay in view if there is room.
func (p *Pane) titleLines() []string {
	if p.title != nil || p.height < 8 {
		return p.title
	}
	subject := p.wrapShort(cmp.Or(p.thread.Subject(), "(no subject)"), 2)
	for i, text := range subject {
		line := p.newLine().Marked(theme.Bold, text, p.width, p.options.Mark)
		if i == len(subject)-1 {
			p.drawLabels(line)
		}
		p.title = append(p.title, line.String())
	}
	p.title = append(p.title, p.rule())
	return p.title
}

func (p *Pane) drawLabels(line *theme.Line) {
	labels := p.thread.Labels()
	if labels.Has(mail.Starred) {
		line.Add(p.theme.Star, " ★")
	}
	text := p.theme.Cut(strings.Join(p.options.Account.LabelNames(labels), " · "), p.right()-line.Column()-2)
	line.PadTo(p.right()-p.theme.Width(text)).Add(p.theme.Muted, text)
}

func (p *Pane) drawLine(at place) string {
	it, s := p.items[at.item], p.shape(at.item)
	switch n := at.line; {
	case n < s.header:
		return p.rule()
	case n == s.header:
		return p.drawHeader(at.item)
	case n <= s.header+len(it.recipients):
		return p.cursorLine(at.item).Add(p.theme.Muted, it.recipients[n-s.header-1]).String()
	case n >= s.body && n-s.body < len(it.text.lines):
		return p.drawText(at.item, n-s.body)
	case n >= s.body && n < s.files && len(it.text.lines) == 0:
		return p.newLine().Add(p.theme.Muted, p.standIn(it)[n-s.body]).String()
	case n >= s.files && n-s.files < len(it.files):
		return p.drawFile(it.files, n-s.files)
	}
	return p.theme.Line(p.width).String()
}

// standIn is shown where there is no text. The snippet gives something to read
// while the body is on its way.
func (p *Pane) standIn(it *item) []string {
	if it.Body != nil {
		return p.wrapShort("This message has no text. "+p.options.Keys.Key(keymap.OpenInGmail)+" opens it in Gmail.", 4)
	}
	state := p.wrapShort(cmp.Or(mailtext.Line(p.failure), "Loading…"), 4)
	if it.Snippet == "" {
		return state
	}
	return slices.Concat(p.wrapShort(it.Snippet, 4), []string{""}, state)
}

func (p *Pane) cursorLine(i int) *theme.Line {
	line := p.theme.Line(p.width).PadTo(p.left())
	if i == p.current && len(p.items) > 1 {
		line.Add(p.theme.Accent, "▌")
	}
	return line.PadTo(p.left() + gutter)
}

func (p *Pane) drawHeader(i int) string {
	it, line := p.items[i], p.cursorLine(i)
	date := p.dates.Long(it.Time)
	if !it.isOpen() && (it.HasAttachment || it.Body != nil && slices.ContainsFunc(it.Body.Attachments, isAttached)) {
		date = theme.FileMark + " " + date
	}
	end := p.right() - p.theme.Width(date) - 2
	add := func(style theme.Style, text string, until int) {
		line.Marked(style, text, min(until, end)-line.Column(), p.options.Mark)
	}
	if it.unread {
		line.Add(p.theme.Accent, "● ")
	}
	if state := stateOf(it.Labels); state != "" {
		line.Add(p.theme.Warning, state+" ")
	}
	if name := p.options.Account.Sender(it.Message); it.isOpen() {
		// A long name must not push the true address out of sight.
		add(theme.Bold, name, end-min(p.theme.Width(it.From.Email)+2, (end-line.Column())*2/3))
		if name != it.From.Email {
			add(p.theme.Muted, "  "+it.From.Email, end)
		}
	} else {
		column := p.left() + gutter + nameColumn
		add(theme.Plain, name, column)
		line.PadTo(min(column+2, end))
		add(p.theme.Muted, it.Snippet, end)
	}
	return line.PadTo(end+2).Add(p.theme.Muted, date).String()
}

func stateOf(labels mail.LabelSet) string {
	switch {
	case labels.Has(mail.Draft):
		return "Draft"
	case labels.Has(mail.Trash):
		return "Trash"
	case labels.Has(mail.Spam):
		return "Spam"
	}
	return ""
}
