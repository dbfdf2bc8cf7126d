// Package summary draws every message of the selected thread in brief.
package summary

import (
	"fmt"
	"slices"
	"strings"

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
	top      int
	scrolled bool
}

type state struct {
	Props
	thread  mail.ThreadID
	version int
}

const (
	indent = 3
	// roomy is the height from which the summary can afford blank lines.
	roomy = 14
)

// Scroll moves the messages by so many lines.
func (p *Pane) Scroll(lines int) {
	p.scrolled = true
	p.top = min(max(p.top+lines, 0), p.lastTop())
}

func (p *Pane) lastTop() int { return max(len(p.body)-(p.drawn.Height-len(p.head)), 0) }

// View gives exactly Height lines.
func (p *Pane) View(props Props) []string {
	t := props.List.Current()
	if now := (state{props, t.ID, props.List.Version()}); now != p.drawn {
		p.scrolled = p.scrolled && now.thread == p.drawn.thread
		p.drawn = now
		p.layOut(t)
	}
	lines := theme.Block(slices.Concat(p.head, p.body[p.top:min(p.top+props.Height, len(p.body))]), props.Width, props.Height)
	if len(p.head) > 1 && len(p.head) < len(lines) {
		more := func(text string) string {
			return props.Theme.Line(props.Width).Right(props.Theme.Muted, text).String()
		}
		if p.top > 0 {
			lines[len(p.head)-1] = more("↑ earlier ")
		}
		if p.top < p.lastTop() {
			lines[len(lines)-1] = more("↓ more ")
		}
	}
	return lines
}

func (p *Pane) layOut(t mail.Thread) {
	p.head, p.body = nil, nil
	if !t.Loaded() {
		p.top = 0
		return
	}
	p.head = p.drawn.heading(t)
	focus := p.drawn.focus(t)
	for i, m := range t.Messages {
		if i > 0 && p.drawn.Height >= roomy {
			p.body = append(p.body, p.drawn.Theme.Line(p.drawn.Width).String())
		}
		start := len(p.body)
		p.body = append(p.body, p.drawn.message(m)...)
		if i == focus && !p.scrolled {
			p.top = start
			if len(p.head)+len(p.body) < p.drawn.Height {
				p.top = 0
			}
		}
	}
	p.top = min(p.top, p.lastTop())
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

func (p Props) heading(t mail.Thread) []string {
	th, facts := p.Theme, p.facts(t)
	if p.Height < roomy {
		facts = th.Cut(facts, p.Width/2) + " "
		line := th.Line(p.Width).PadTo(1).Marked(theme.Bold, listing.Subject(t), p.Width-3-th.Width(facts), p.List.Highlights)
		return []string{line.Right(th.Muted, facts).String()}
	}
	lines := p.paragraph(theme.Bold, listing.Subject(t), 1, 3)
	return append(lines, th.Line(p.Width).PadTo(1).Add(th.Muted, th.Cut(facts, p.Width-2)).String(), th.Line(p.Width).String())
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

func (p Props) message(m mail.Message) []string {
	th := p.Theme
	from := th.Line(p.Width).PadTo(1)
	weight := theme.Plain
	if m.Labels.Has(mail.Unread) {
		from.Add(th.Accent, "●")
		weight = theme.Bold
	}
	var draft, star string
	if m.Labels.Has(mail.Draft) {
		draft = " Draft"
	}
	if m.Labels.Has(mail.Starred) {
		star = " ★"
	}
	date := p.Dates.Long(m.Time) + " "
	room := p.Width - indent - 1 - th.Width(draft+star+date)
	name := p.Account.Sender(m)
	from.PadTo(indent).Marked(th.Accent+weight, name, room, p.List.Highlights).Add(th.Warning, draft).Add(th.Star, star)
	if name == m.From.Name && th.Width(name+"  "+m.From.Email) <= room {
		from.Add(theme.Plain, "  ").Marked(th.Muted, m.From.Email, room, p.List.Highlights)
	}
	return slices.Concat([]string{from.Right(th.Muted, date).String()},
		p.paragraph(th.Muted, p.recipients(m), indent, 3), p.paragraph(theme.Plain, m.Snippet, indent, 8))
}

func (p Props) recipients(m mail.Message) string {
	var parts []string
	list := func(field string, addresses []mail.Address) {
		names := make([]string, len(addresses))
		for i, a := range addresses {
			names[i] = p.Account.Name(a)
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
