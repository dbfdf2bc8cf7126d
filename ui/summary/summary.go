// Package summary draws every message of the selected thread in brief.
package summary

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"gskim/search/mail"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// Props is all that the summary depends on. It shows the list's current thread.
type Props struct {
	List          *listing.List
	Account       *listing.Account
	Theme         theme.Theme
	Dates         theme.Dates
	Width, Height int
	// Search makes a matching message count for more than an unread one.
	Search bool
}

// Pane draws a summary and keeps its place in it.
type Pane struct {
	drawn state
	head  []string
	body  []string
	// top is the first line of the body in view.
	top int
	// lastTop is the highest top, at which the last line is in view.
	lastTop  int
	scrolled bool
}

type state struct {
	Props
	thread  mail.ThreadID
	version int
}

const (
	margin = 2
	indent = 4
	// roomy is the height from which the summary can afford blank lines.
	roomy = 14
)

// Scroll moves the messages by so many lines.
func (p *Pane) Scroll(lines int) {
	p.scrolled = true
	p.top = min(max(p.top+lines, 0), p.lastTop)
}

// View gives exactly Height lines.
func (p *Pane) View(props Props) []string {
	t := props.List.Current()
	if now := (state{props, t.ID, props.List.Version()}); now != p.drawn {
		p.scrolled = p.scrolled && now.thread == p.drawn.thread
		p.drawn = now
		p.layOut(t)
	}
	lines := theme.Block(slices.Concat(p.head, p.body[p.top:min(p.top+props.Height, len(p.body))]), props.Width, props.Height)
	var above, below string
	if p.top > 0 {
		above = "↑"
	}
	if p.top < p.lastTop {
		below = "↓"
	}
	right := func(text string) string { return props.Theme.Line(props.Width).Right(props.Theme.Muted, text).String() }
	if len(p.head) == 1 && above+below != "" {
		// A low pane has no line to spare for saying that there is more.
		lines[0] = props.oneLineHeading(t, " "+above+below)
	}
	if len(p.head) > 1 && above != "" {
		lines[len(p.head)-1] = right(above + " earlier ")
	}
	if len(p.head) > 1 && below != "" {
		lines[len(lines)-1] = right(below + " more ")
	}
	return lines
}

func (p *Pane) layOut(t mail.Thread) {
	p.head, p.body = nil, nil
	if !t.Loaded() {
		p.top, p.lastTop = 0, 0
		return
	}
	p.head = p.drawn.heading(t)
	starts := make([]int, len(t.Messages))
	for i, m := range t.Messages {
		if i > 0 && p.drawn.Height >= roomy {
			p.body = append(p.body, p.drawn.Theme.Line(p.drawn.Width).String())
		}
		starts[i] = len(p.body)
		p.body = append(p.body, p.drawn.message(m, len(t.Messages) == 1)...)
	}
	// The last screenful starts with a sender, if it can.
	p.lastTop = max(len(p.head)+len(p.body)-p.drawn.Height, 0)
	if i, _ := slices.BinarySearch(starts, p.lastTop); i < len(starts) {
		p.lastTop = starts[i]
	}
	if !p.scrolled {
		p.top = starts[p.drawn.focus(t)]
	}
	p.top = min(p.top, p.lastTop)
}

// focus picks the message that has to be in view at first.
func (p Props) focus(t mail.Thread) int {
	matched := slices.IndexFunc(t.Messages, func(m mail.Message) bool { return m.Matched })
	unread := slices.IndexFunc(t.Messages, func(m mail.Message) bool { return m.Labels.Has(mail.Unread) })
	starred := slices.IndexFunc(t.Messages, func(m mail.Message) bool { return m.Matched && m.Labels.Has(mail.Starred) })
	switch {
	case p.Search && matched >= 0:
		return matched
	case unread >= 0:
		return unread
	case starred >= 0:
		return starred
	}
	return len(t.Messages) - 1
}

func (p Props) oneLineHeading(t mail.Thread, more string) string {
	th := p.Theme
	facts := th.Cut(p.facts(t), p.Width/2) + more + " "
	line := th.Line(p.Width).PadTo(margin).Marked(theme.Bold, listing.Subject(t), p.Width-2*margin-th.Width(facts), p.List.Highlights)
	return line.Right(th.Muted, facts).String()
}

func (p Props) heading(t mail.Thread) []string {
	if p.Height < roomy {
		return []string{p.oneLineHeading(t, "")}
	}
	th, facts := p.Theme, p.facts(t)
	lines := p.paragraph(theme.Bold, listing.Subject(t), margin, 3)
	return append(lines, th.Line(p.Width).PadTo(margin).Add(th.Muted, th.Cut(facts, p.Width-margin-1)).String(), th.Line(p.Width).String())
}

func (p Props) facts(t mail.Thread) string {
	count, unread := mail.Count(len(t.Messages), "message"), 0
	for _, m := range t.Messages {
		if m.Labels.Has(mail.Unread) {
			unread++
		}
	}
	if unread > 0 {
		count += fmt.Sprintf(", %d unread", unread)
	}
	return strings.Join(append(p.Account.LabelNames(t.Labels()), count), " · ")
}

// message draws one message. A lone one always shows its sender's address,
// since anyone can use any name.
func (p Props) message(m mail.Message, lone bool) []string {
	th := p.Theme
	from := th.Line(p.Width).PadTo(margin)
	if m.Labels.Has(mail.Unread) {
		from.Add(th.Accent, "●")
	}
	var draft, star string
	if m.Labels.Has(mail.Draft) {
		draft = " Draft"
	}
	if m.Labels.Has(mail.Starred) {
		star = " ★"
	}
	date := p.Dates.Long(m.Time) + " "
	room := p.Width - indent - 2 - th.Width(draft+star+date)
	name := p.Account.Sender(m)
	from.PadTo(indent).Marked(theme.Bold, name, room, p.List.Highlights).Add(th.Warning, draft).Add(th.Star, star)
	var address []string
	switch {
	case name != m.From.Name:
	case th.Width(name+"  "+m.From.Email) <= room:
		from.Add(theme.Plain, "  ").Marked(th.Muted, m.From.Email, room, p.List.Highlights)
	case lone:
		address = p.paragraph(th.Muted, m.From.Email, indent, 2)
	}
	return slices.Concat([]string{from.Right(th.Muted, date).String()}, address,
		p.paragraph(th.Muted, p.recipients(m), indent, 3), p.paragraph(theme.Plain, trailOff(m.Snippet), indent, 8))
}

// trailOff marks a snippet that Gmail has cut, which it does near 200 characters.
func trailOff(snippet string) string {
	const long = 195
	last, _ := utf8.DecodeLastRuneInString(snippet)
	if utf8.RuneCountInString(snippet) < long || strings.ContainsRune(".!?…。", last) {
		return snippet
	}
	return snippet + "…"
}

func (p Props) recipients(m mail.Message) string {
	var parts []string
	list := func(field string, addresses []mail.Address) {
		names := make([]string, len(addresses))
		for i, a := range addresses {
			if names[i] = p.Account.Name(a); len(addresses) > 1 && a.Name != "" {
				names[i] = listing.FirstName(names[i])
			}
		}
		if len(names) > 0 {
			parts = append(parts, field+" "+strings.Join(names, ", "))
		}
	}
	list("to", m.To)
	list("cc", m.Cc)
	list("bcc", m.Bcc)
	return strings.Join(parts, " · ")
}

// paragraph wraps text from a column on, into at most so many lines.
func (p Props) paragraph(style theme.Style, text string, column, most int) []string {
	if text == "" {
		return nil
	}
	width := p.Width - column - 1
	lines := p.Theme.Wrap(text, width)
	if len(lines) > most {
		lines[most-1] += " " + lines[most]
		lines = lines[:most]
	}
	for i, line := range lines {
		lines[i] = p.Theme.Line(p.Width).PadTo(column).Marked(style, line, width, p.List.Highlights).String()
	}
	return lines
}
