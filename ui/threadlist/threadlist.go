// Package threadlist draws one page of a list of threads.
package threadlist

import (
	"slices"
	"strconv"
	"strings"

	"gskim/search/mail"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// Props is all that the page depends on.
type Props struct {
	List    *listing.List
	Account *listing.Account
	Theme   theme.Theme
	Dates   theme.Dates
	Width   int
	// Rows is the size of a page.
	Rows int
	// AllSelected ticks every row.
	AllSelected bool
}

// Pane draws pages and keeps the last one, so that moving the cursor draws only
// its own row.
type Pane struct {
	resting theme.Memo[state]
	current theme.Memo[state]
	page    page
}

type state struct {
	Props
	version, row int
}

// View gives the cursor's page, one line a thread.
func (p *Pane) View(props Props) []string {
	list := props.List
	start, end := list.Page(props.Rows)
	threads, cursor := list.Threads()[start:end], list.Index()
	resting := p.resting.Get(state{props, list.Version(), start}, func() []string {
		p.page = newPage(props, threads)
		lines := make([]string, len(threads))
		for i, t := range threads {
			lines[i] = p.page.row(t, false)
		}
		return lines
	})
	return p.current.Get(state{props, list.Version(), cursor}, func() []string {
		lines := slices.Clone(resting)
		if len(lines) > 0 {
			lines[cursor-start] = p.page.row(threads[cursor-start], true)
		}
		return lines
	})
}

// The columns that the mouse can act on.
const (
	SelectColumn = 1
	StarColumn   = 4
)

const (
	namesColumn = 6
	gap         = 2
	// The columns that tags may take. With fewer, the subject needs them all.
	leastTags, mostTags = 8, 32
)

// page holds the column widths that the rows share.
type page struct {
	Props
	names, date int
	// clip is 0 unless a thread on the page has an attachment.
	clip int
}

func newPage(props Props, threads []mail.Thread) page {
	p := page{Props: props, names: min(max(props.Width/4-2, 10), 22), date: len("Dec 28")}
	for _, t := range threads {
		if t.Loaded() {
			p.date = max(p.date, p.Theme.Width(p.Dates.Short(listing.Lead(t).Time)))
		}
		if hasAttachment(t) {
			p.clip = 2
		}
	}
	p.date = min(p.date, props.Width/3)
	return p
}

func (p page) row(t mail.Thread, current bool) string {
	th := p.Theme
	line := th.Line(p.Width)
	if current {
		line.On(th.Cursor).Add(th.Accent, "▌")
	}
	selected := p.AllSelected || p.List.IsSelected(t.ID)
	if selected {
		line.PadTo(SelectColumn).Add(th.Accent+theme.Bold, "✓")
	}
	subjectColumn := namesColumn + p.names + gap
	if !t.Loaded() {
		return line.PadTo(namesColumn).Fill(th.Faint, "╌", namesColumn+p.names*2/3).
			PadTo(subjectColumn).Fill(th.Faint, "╌", (subjectColumn+p.Width)/2).String()
	}
	weight, dateStyle := theme.Plain, th.Muted
	if t.Has(mail.Unread) {
		weight, dateStyle = theme.Bold, theme.Bold
		line.PadTo(SelectColumn+1).Add(th.Accent, "●")
	}
	if selected {
		weight += th.Accent
	}
	if t.Has(mail.Starred) {
		line.PadTo(StarColumn).Add(th.Star, "★")
	}
	p.participants(line.PadTo(namesColumn), t, weight)

	dateColumn := p.Width - 1 - p.date
	p.topic(line.PadTo(subjectColumn), t, weight, dateColumn-gap-p.clip)
	if hasAttachment(t) {
		line.PadTo(dateColumn-gap-1).Add(th.Muted, theme.FileMark)
	}
	date := th.Cut(p.Dates.Short(listing.Lead(t).Time), p.date)
	return line.PadTo(p.Width-1-th.Width(date)).Add(dateStyle, date).String()
}

// topic draws the subject, the snippet and, against the end, the thread's tags.
func (p page) topic(line *theme.Line, t mail.Thread, weight theme.Style, end int) {
	th := p.Theme
	var tags string
	if room := (end - line.Column()) / 3; room >= leastTags {
		tags = p.fit(p.tags(t), min(room, mostTags))
	}
	textEnd := end
	if tags != "" {
		textEnd -= th.Width(tags) + gap
	}
	line.Marked(weight, listing.Subject(t), textEnd-line.Column(), p.List.Highlights)
	const separator, shortest = " · ", 8
	if snippet := listing.Lead(t).Snippet; snippet != "" && textEnd-line.Column() >= th.Width(separator)+shortest {
		line.Add(th.Muted, separator)
		line.Marked(th.Muted, snippet, textEnd-line.Column(), p.List.Highlights)
	}
	line.PadTo(end-th.Width(tags)).Add(th.Muted+theme.Italic, tags)
}

// fit joins as many tags as there is room for, and counts the rest.
func (p page) fit(tags []string, room int) string {
	text := strings.Join(tags, ", ")
	for n := len(tags) - 1; n > 0 && p.Theme.Width(text) > room; n-- {
		rest := " +" + strconv.Itoa(len(tags)-n)
		if text = strings.Join(tags[:n], ", ") + rest; n == 1 {
			text = p.Theme.Cut(tags[0], room-len(rest)) + rest
		}
	}
	return p.Theme.Cut(text, room)
}

func (p page) tags(t mail.Thread) []string {
	labels := t.Labels()
	var tags []string
	if labels.Has(mail.Trash) {
		tags = append(tags, "Trash")
	}
	if labels.Has(mail.Spam) {
		tags = append(tags, "Spam")
	}
	for _, name := range p.Account.LabelNames(labels) {
		tags = append(tags, name[strings.LastIndex(strings.TrimRight(name, "/"), "/")+1:])
	}
	return tags
}

func hasAttachment(t mail.Thread) bool {
	return slices.ContainsFunc(t.Messages, func(m mail.Message) bool { return m.HasAttachment })
}
