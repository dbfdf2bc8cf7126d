// Package picker is a list that narrows as one types: labels, links,
// attachments, accounts and the command palette.
package picker

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/sahilm/fuzzy"

	"gskim/ui/field"
	"gskim/ui/theme"
)

// Item is one choice.
type Item struct {
	Text string
	// Note stands at the right, and Mark at the left.
	Note string
	Mark string
	// Detail is searched too, and shown whole while the item is current.
	Detail string
}

// Config describes a picker.
type Config struct {
	Title string
	Hints []theme.Hint
	// Empty is shown while there are no items.
	Empty string
	// Create, if set, offers the typed text as a new item under this name.
	Create string
	// Width is that of the content, if the screen allows.
	Width int
}

// Picker is an open picker.
type Picker struct {
	Config
	items   []Item
	filter  *field.Field
	matches fuzzy.Matches
	current int
	// top is the first match in view, as last drawn.
	top, rows int
}

// The choices that are no item.
const (
	None = -1
	// Typed is the text in the filter, to be created.
	Typed = -2
)

// New opens a picker.
func New(c Config, items []Item) *Picker {
	p := &Picker{Config: c, filter: field.New("")}
	p.SetItems(items)
	return p
}

// SetItems replaces the items.
func (p *Picker) SetItems(items []Item) {
	p.items = items
	p.narrow()
}

// Typed is the text in the filter.
func (p *Picker) Typed() string { return strings.TrimSpace(p.filter.Text()) }

// Choice is the current item's place among the items, or None or Typed.
func (p *Picker) Choice() int {
	if len(p.matches) == 0 {
		return None
	}
	return p.matches[p.current].Index
}

// Update takes a key, a paste or a turn of the wheel.
func (p *Picker) Update(msg tea.Msg) {
	var name string
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		name = msg.String()
	case tea.MouseWheelMsg:
		name = msg.String()
	}
	n := max(len(p.matches), 1)
	switch name {
	case "down", "ctrl+n", "tab":
		p.current = (p.current + 1) % n
	case "up", "ctrl+p", "shift+tab":
		p.current = (p.current + n - 1) % n
	case "wheeldown":
		p.current = min(p.current+1, n-1)
	case "wheelup":
		p.current = max(p.current-1, 0)
	case "pgdown":
		p.current = min(p.current+p.rows, n-1)
	case "pgup":
		p.current = max(p.current-p.rows, 0)
	default:
		if p.filter.Update(msg) {
			p.narrow()
		}
	}
}

// Point makes the item on a line of the panel current, if there is one.
func (p *Picker) Point(line int) bool {
	row := line - linesAbove
	if row < 0 || row >= p.rows || p.top+row >= len(p.matches) {
		return false
	}
	p.current = p.top + row
	return true
}

func (p *Picker) narrow() {
	typed := p.Typed()
	texts := make([]string, len(p.items))
	p.matches, p.current = nil, 0
	for i, item := range p.items {
		texts[i] = strings.TrimSpace(item.Text + " " + item.Detail)
		p.matches = append(p.matches, fuzzy.Match{Index: i})
	}
	if typed == "" {
		return
	}
	p.matches = fuzzy.Find(typed, texts)
	slices.SortStableFunc(p.matches, func(a, b fuzzy.Match) int {
		return distance(p.items[a.Index].Text, typed) - distance(p.items[b.Index].Text, typed)
	})
	if p.Create != "" && (len(p.matches) == 0 || !strings.EqualFold(p.items[p.matches[0].Index].Text, typed)) {
		p.matches = append(p.matches, fuzzy.Match{Index: Typed})
	}
}

// distance puts what is spelt out before scattered letters, which the fuzzy
// score favours if they begin words: "ar" is Archive, not "Add or remove".
func distance(text, typed string) int {
	text, typed = strings.ToLower(text), strings.ToLower(typed)
	switch {
	case text == typed:
		return 0
	case strings.HasPrefix(text, typed):
		return 1
	case strings.Contains(text, typed):
		return 2
	}
	return 3
}

const (
	// linesAbove is the border, the filter and the rule under it.
	linesAbove  = 3
	mostRows    = 12
	detailLines = 3
)

// View draws the picker to fit a screen.
func (p *Picker) View(th theme.Theme, width, height int) theme.Panel {
	width = min(p.Width, width-theme.BoxMargin)
	filter := th.Line(width).Add(th.Accent+theme.Bold, "› ")
	caret := p.filter.Draw(th, filter, filter.Room())
	if p.filter.Text() == "" && len(p.items) > 1 {
		filter.Add(th.Muted, "Type to narrow")
	}
	rule := th.Line(width).Fill(th.Faint, "─", width).String()
	detail := p.detail(th, width, rule)

	offered := len(p.items)
	if p.Create != "" {
		offered++
	}
	p.rows = max(min(offered, mostRows, height-linesAbove-1-len(detail)), 1)
	p.top = min(max(p.top, p.current-p.rows+1), p.current)
	var rows []string
	for i := p.top; i < min(p.top+p.rows, len(p.matches)); i++ {
		rows = append(rows, p.row(th, width, i))
	}
	switch {
	case len(rows) > 0:
	case len(p.items) == 0:
		rows = append(rows, th.Line(width).PadTo(2).Add(th.Muted, p.Empty).String())
	default:
		rows = append(rows, th.Line(width).PadTo(2).Add(th.Muted, "Nothing matches").String())
	}
	lines := slices.Concat([]string{filter.String(), rule}, theme.Block(rows, width, p.rows), detail)
	return th.Box(p.Title, theme.Panel{Lines: lines, Width: width, Caret: &image.Point{X: caret}}, p.Hints...)
}

func (p *Picker) detail(th theme.Theme, width int, rule string) []string {
	if !slices.ContainsFunc(p.items, func(item Item) bool { return item.Detail != "" }) {
		return nil
	}
	var rest, part string
	if choice := p.Choice(); choice >= 0 {
		rest = p.items[choice].Detail
	}
	lines := []string{rule}
	for range detailLines - 1 {
		part, rest = th.Split(rest, width)
		lines = append(lines, th.Line(width).Add(th.Muted, part).String())
	}
	return append(lines, th.Line(width).Add(th.Muted, rest).String())
}

func (p *Picker) row(th theme.Theme, width, i int) string {
	match := p.matches[i]
	item := Item{Text: p.Create + " “" + p.Typed() + "”", Mark: "+"}
	if match.Index != Typed {
		item = p.items[match.Index]
	}
	line := th.Line(width)
	if i == p.current {
		line.On(th.Cursor).Add(th.Accent, "▌")
	}
	note := th.Cut(item.Note, width/2) + " "
	line.PadTo(1).Add(th.Accent, item.Mark).PadTo(3)
	line.Marked(theme.Plain, item.Text, line.Room()-th.Width(note)-1, func(text string) []theme.Span {
		var spans []theme.Span
		for _, at := range match.MatchedIndexes {
			// Only plain letters are marked, so that no grapheme is split.
			if at < len(text) && text[at] < utf8.RuneSelf && (at+1 == len(text) || text[at+1] < utf8.RuneSelf) {
				spans = append(spans, theme.Span{Start: at, End: at + 1})
			}
		}
		return spans
	})
	return line.Right(th.Muted, note).String()
}
