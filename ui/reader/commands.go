package reader

import (
	"slices"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/keymap"
)

// Do runs a command if it is one of the pane's. The notice, if any, is for the
// status line.
func (p *Pane) Do(command keymap.Command) (notice string, handled bool) {
	action := p.action(command)
	if action == nil || !p.ready() {
		return "", action != nil
	}
	p.moved = true
	return action(), true
}

func (p *Pane) action(command keymap.Command) func() (notice string) {
	quietly := func(action func()) func() string {
		return func() string { action(); return "" }
	}
	switch command {
	case keymap.Down:
		return quietly(func() { p.step(1) })
	case keymap.Up:
		return quietly(func() { p.step(-1) })
	case keymap.PageDown:
		return quietly(func() { p.Scroll(max(p.rows()-2, 1)) })
	case keymap.PageUp:
		return quietly(func() { p.Scroll(-max(p.rows()-2, 1)) })
	case keymap.First:
		return quietly(func() { p.jump(place{}) })
	case keymap.Last:
		return quietly(func() { p.jump(place{len(p.items) - 1, everyLine}) })
	case keymap.NextMessage:
		return func() string { return p.next(1, p.Finding()) }
	case keymap.PreviousMessage:
		return func() string { return p.next(-1, false) }
	case keymap.PreviousMatch:
		return func() string { return p.next(-1, true) }
	case keymap.ToggleMessage:
		return quietly(func() { p.toggle(p.current) })
	case keymap.ExpandAll:
		return quietly(func() { p.expandAll(true) })
	case keymap.CollapseAll:
		return quietly(func() { p.expandAll(false) })
	case keymap.Quotes:
		return p.toggleQuotes
	case keymap.Alternative:
		return p.togglePart
	}
	return nil
}

// step scrolls a line. At either end it moves the cursor instead, so that the
// same two keys reach every message.
func (p *Pane) step(direction int) {
	before := p.top
	if p.Scroll(direction); p.top == before {
		p.current += direction
		p.clamp()
	}
}

func (p *Pane) jump(to place) {
	p.top, p.current = to, to.item
	p.clamp()
}

func (p *Pane) next(direction int, match bool) (notice string) {
	switch to := p.current + direction; {
	case match:
		return p.nextMatch(direction)
	case to == len(p.items):
		return "This is the last message"
	case to < 0:
		p.jump(place{})
		return "This is the first message"
	default:
		p.goTo(to)
		return ""
	}
}

// Show goes to a message.
func (p *Pane) Show(id mail.MessageID) {
	if i := slices.IndexFunc(p.items, func(it *item) bool { return it.ID == id }); i >= 0 && p.ready() {
		p.moved, p.view = true, nil
		p.goTo(i)
	}
}

func (p *Pane) toggle(i int) {
	it := p.items[i]
	it.expanded, it.peeked = !it.isOpen(), false
	if p.top.item == i {
		p.top.line = 0
	}
	p.current = i
	p.goTo(i)
}

func (p *Pane) expandAll(expanded bool) {
	for _, it := range p.items {
		it.expanded, it.peeked = expanded, false
	}
	if !expanded {
		p.top.line = 0
	}
	if !expanded || p.top.item != p.current {
		p.goTo(p.current)
	}
	p.clamp()
}

func (p *Pane) toggleQuotes() (notice string) {
	show := !slices.ContainsFunc(p.items, func(it *item) bool { return it.quotes })
	p.rearrange(func() {
		for _, it := range p.items {
			it.quotes = show
		}
	})
	if show {
		return "Showing quotes and signatures"
	}
	return "Quotes and signatures are folded"
}

func (p *Pane) togglePart() (notice string) {
	it := p.items[p.current]
	if it.Body == nil {
		return "The message is not here yet"
	}
	p.prepare(it)
	has := "This message has only "
	if it.text.document.Alternatives() {
		has = "Showing "
		p.rearrange(func() { it.otherPart, it.expanded = !it.otherPart, true })
		p.goTo(slices.Index(p.items, it))
	}
	if it.text.document.FromHTML() {
		return has + "the HTML part"
	}
	return has + "the plain part"
}

// Click acts on a cell of the pane. A header expands or collapses its message
// and a marker unfolds its quotes. For a link, Click returns the target.
func (p *Pane) Click(x, y int) (url string) {
	if !p.ready() || y < p.height-p.rows() || y >= p.height {
		return ""
	}
	at, short := p.advance(p.top, y-(p.height-p.rows()))
	if short > 0 {
		return ""
	}
	it, s := p.items[at.item], p.shape(at.item)
	p.moved, p.current, p.view = true, at.item, nil
	if at.line == s.header {
		p.toggle(at.item)
	}
	if !it.isOpen() || at.line < s.body || at.line-s.body >= len(it.text.lines) {
		return ""
	}
	line := it.text.lines[at.line-s.body]
	if line.Kind == mailtext.Marker {
		p.rearrange(func() { it.quotes = true })
		return ""
	}
	return p.linkAt(line, x-p.left()-gutter-mailtext.QuoteWidth*int(line.Quote)-int(line.Indent))
}

func (p *Pane) linkAt(line mailtext.ScreenLine, column int) string {
	if line.Paragraph == nil || column < 0 {
		return ""
	}
	for piece := range line.Paragraph.Pieces(line.Start, line.End) {
		if column -= p.theme.Width(line.Paragraph.Text[piece.Start:piece.End]); column < 0 {
			return piece.Link
		}
	}
	return ""
}
