// Package tabs draws the row of views at the top of the screen.
package tabs

import (
	"github.com/dustin/go-humanize"

	"gskim/ui/theme"
)

// Props is what the row depends on besides its names.
type Props struct {
	Theme theme.Theme
	Width int
	// Active is the current tab, or -1 during a search.
	Active int
	// Unread is shown on the first tab.
	Unread  int
	Account string
}

// Bar is the row of tabs.
type Bar struct {
	names []string
	// ends holds the column after each tab, as last drawn.
	ends []int
	memo theme.Memo[Props]
}

// New makes a bar of the names.
func New(names []string) *Bar { return &Bar{names: names, ends: make([]int, len(names))} }

// At gives the tab that is drawn at a column, or -1.
func (b *Bar) At(column int) int {
	for i, end := range b.ends {
		if column < end {
			return i
		}
	}
	return -1
}

// View draws the bar.
func (b *Bar) View(p Props) string {
	return b.memo.Get(p, func() []string { return []string{b.draw(p)} })[0]
}

func (b *Bar) draw(p Props) string {
	th := p.Theme
	var unread string
	if p.Unread > 0 {
		unread = " " + humanize.Comma(int64(p.Unread))
	}
	// Earlier tabs give way until the current one is in view.
	first, width := 0, 2+len(unread)
	for _, name := range b.names[:p.Active+1] {
		width += th.Width(name) + 3
	}
	for ; width > p.Width && first < p.Active; first++ {
		width -= th.Width(b.names[first]) + 3
	}
	clear(b.ends)
	line := th.Line(p.Width)
	if first > 0 {
		line.Add(th.Muted, "‹")
	}
	for i := first; i < len(b.names); i++ {
		style := th.Muted
		if i == p.Active {
			style = th.Accent + theme.Bold + theme.Underline
		}
		line.PadTo(max(line.Column()+1, 2)).Add(style, b.names[i])
		if i == 0 {
			line.Add(th.Accent, unread)
		}
		b.ends[i] = line.PadTo(line.Column() + 2).Column()
	}
	if th.Width(p.Account) < line.Room() {
		line.Right(th.Muted, p.Account+" ")
	}
	return line.String()
}
