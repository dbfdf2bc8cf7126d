// Package help shows the keys of the current screen, from the key table.
package help

import (
	"strings"

	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// Help is the open help screen.
type Help struct {
	groups []group
	top    int
}

type group struct {
	name    string
	entries []theme.Hint
}

// New lists the commands that work in a place.
func New(keys keymap.Map, where keymap.Place) *Help {
	h := &Help{}
	for _, b := range keys.Bindings(where) {
		if len(b.Keys) == 0 {
			continue
		}
		if n := len(h.groups); n == 0 || h.groups[n-1].name != b.Group {
			h.groups = append(h.groups, group{name: b.Group})
		}
		g := &h.groups[len(h.groups)-1]
		entry := theme.Hint{Key: keymap.Display(b.Keys[0]), Does: b.Help}
		switch tab, isTab := b.Command.Tab(); {
		case isTab && tab == 0:
			entry = theme.Hint{Key: entry.Key + " … " + keys.Key(keymap.View9), Does: "Tab by number"}
		case isTab:
			continue
		case len(b.Keys) > 1:
			entry.Key += "  " + keymap.Display(b.Keys[1])
		}
		g.entries = append(g.entries, entry)
	}
	return h
}

// Scroll moves by so many lines.
func (h *Help) Scroll(lines int) { h.top += lines }

const (
	keyWidth    = 12
	columnWidth = 36
	mostColumns = 4
)

// View draws the help to fit a screen.
func (h *Help) View(th theme.Theme, width, height int) theme.Panel {
	width -= theme.BoxMargin
	count := min(max(width/columnWidth, 1), mostColumns)
	each := min(columnWidth+4, width/count)
	columns := h.columns(th, count, each)
	tallest := 0
	for _, column := range columns {
		tallest = max(tallest, len(column)+1)
	}
	lines := make([]string, tallest)
	for _, column := range columns {
		for y, text := range theme.Block(column, each, tallest) {
			lines[y] += text
		}
	}
	rows := min(tallest, height-2)
	h.top = min(max(h.top, 0), tallest-rows)
	hints := []theme.Hint{{Key: "Esc", Does: "close"}}
	if rows < tallest {
		hints = append(hints, theme.Hint{Key: "↓ ↑", Does: "more"})
	}
	return th.Box("Keys", theme.Panel{Lines: lines[h.top : h.top+rows], Width: each * count}, hints...)
}

// columns deals whole groups, each into the column that is then the shortest.
func (h *Help) columns(th theme.Theme, count, width int) [][]string {
	columns := make([][]string, count)
	for _, g := range h.groups {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		lines := columns[shortest]
		lines = append(lines, strings.Repeat(" ", width), th.Line(width).PadTo(1).Add(theme.Bold, g.name).String())
		for _, e := range g.entries {
			lines = append(lines, th.Line(width).PadTo(1).Add(th.Accent, e.Key+" ").PadTo(keyWidth).Add(theme.Plain, e.Does).String())
		}
		columns[shortest] = lines
	}
	return columns
}
