// Package threadlist draws one page of a list of threads.
package threadlist

import (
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

// Pane draws pages and keeps the last one.
type Pane struct{ memo theme.Memo[state] }

type state struct {
	Props
	version, cursor int
}

// View gives the cursor's page, one line a thread.
func (p *Pane) View(props Props) []string {
	cursor := props.List.Index()
	return p.memo.Get(state{props, props.List.Version(), cursor}, func() []string {
		start, end := props.List.Page(props.Rows)
		threads := props.List.Threads()[start:end]
		page := newPage(props, threads)
		lines := make([]string, len(threads))
		for i, t := range threads {
			lines[i] = page.row(t, start+i == cursor)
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
	clip        = "⊕"
)

// page holds the column widths that the rows share.
type page struct {
	Props
	names, date int
}

func newPage(props Props, threads []mail.Thread) page {
	p := page{Props: props, names: min(max(props.Width/4-1, 10), 24), date: len("Dec 28")}
	for _, t := range threads {
		if t.Loaded() {
			p.date = max(p.date, p.Theme.Width(p.Dates.Short(listing.Lead(t).Time)))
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
	if p.AllSelected || p.List.IsSelected(t.ID) {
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
	if t.Has(mail.Starred) {
		line.PadTo(StarColumn).Add(th.Star, "★")
	}
	p.participants(line.PadTo(namesColumn), t, weight)

	dateColumn := p.Width - 1 - p.date
	p.topic(line.PadTo(subjectColumn), t, weight, dateColumn-gap)
	date := th.Cut(p.Dates.Short(listing.Lead(t).Time), p.date)
	return line.PadTo(p.Width-1-th.Width(date)).Add(dateStyle, date).String()
}

// topic draws the subject, the snippet and, against the end, the thread's tags.
func (p page) topic(line *theme.Line, t mail.Thread, weight theme.Style, end int) {
	th := p.Theme
	tags := th.Cut(strings.Join(p.tags(t), ", "), min((end-line.Column())/4, 28))
	if hasAttachment(t) {
		tags = strings.TrimSpace(tags + " " + clip)
	}
	textEnd := end
	if tags != "" {
		textEnd -= th.Width(tags) + 1
	}
	line.Marked(weight, listing.Subject(t), textEnd-line.Column(), p.List.Highlights)
	const separator, shortest = " · ", 5
	if snippet := listing.Lead(t).Snippet; snippet != "" && textEnd-line.Column() >= th.Width(separator)+shortest {
		line.Add(th.Muted, separator)
		line.Marked(th.Muted, snippet, textEnd-line.Column(), p.List.Highlights)
	}
	line.PadTo(end-th.Width(tags)).Add(th.Muted+theme.Italic, tags)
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
	for _, m := range t.Messages {
		if m.HasAttachment {
			return true
		}
	}
	return false
}
