package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/querybar"
	"gskim/ui/summary"
	"gskim/ui/tabs"
	"gskim/ui/theme"
	"gskim/ui/threadlist"
)

// View joins the lines that the panes keep.
func (m *model) View() tea.View {
	if m.view == nil || m.holding.busy() {
		return m.frame
	}
	screen := m.screen()
	m.frame.Content, m.frame.Cursor, m.frame.MouseMode = strings.Join(screen.Lines, "\n"), nil, tea.MouseModeCellMotion
	if screen.Caret != nil {
		m.frame.Cursor = tea.NewCursor(screen.Caret.X, screen.Caret.Y)
	}
	if m.modal != nil && m.modal.selectable {
		m.frame.MouseMode = tea.MouseModeNone
	}
	return m.frame
}

func (m *model) screen() theme.Panel {
	var screen theme.Panel
	switch {
	case m.tooSmall():
		text := fmt.Sprintf("Terminal too small: gskim needs %dx%d. %s quits.", minWidth, minHeight, m.opts.Keys.Key(keymap.Quit))
		for _, line := range m.theme.Wrap(text, m.width) {
			screen.Lines = append(screen.Lines, m.theme.Cut(line, m.width))
		}
		screen.Lines = screen.Lines[:min(len(screen.Lines), m.height)]
		return screen
	case m.reading != nil:
		screen = m.readerScreen()
	default:
		screen = m.listScreen()
	}
	if m.modal != nil {
		panel := m.modal.view(m.theme, m.width, m.height)
		corner := image.Pt((m.width-panel.Width)/2, (m.height-len(panel.Lines))/3)
		m.modal.area = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(panel.Width, len(panel.Lines)))}
		lit := screen.Lines
		screen.Lines, screen.Caret = m.theme.Over(lit, m.width, panel, corner), nil
		if m.notice.trouble {
			// It may be the answer to what was done in the panel, so it is not dimmed.
			from := max(m.height-len(m.statusLines()), m.modal.area.Max.Y)
			copy(screen.Lines[from:], lit[from:])
		}
		if panel.Caret != nil {
			screen.Caret = new(panel.Caret.Add(corner))
		}
	}
	return screen
}

func (m *model) listScreen() theme.Panel {
	th, list := m.theme, m.shown()
	active := m.view.tab
	if m.preview != nil {
		active = noTab
	}
	head := m.tabs.View(tabs.Props{Theme: th, Width: m.width, Active: active, Unread: m.unread, Account: m.account.Address})

	var screen theme.Panel
	var bar, note string
	if list.Source() == listing.Cached {
		note = "cached"
	}
	if m.bar != nil {
		screen.Caret = &image.Point{Y: 1}
		bar, screen.Caret.X = m.bar.View(th, m.width, note)
	} else {
		bar = querybar.Resting(th, m.width, list.Text(), m.view.tab == noTab, note)
	}

	body, divider := m.body(list)
	screen.Lines = m.withStatus(slices.Concat([]string{head, bar, m.rule("┬", divider)}, body), m.statusLines(), divider)
	return screen
}

// body draws the list and the summary, and gives the column between them, or 0.
func (m *model) body(list *listing.List) (lines []string, divider int) {
	th, height := m.theme, m.height-headLines-footLines
	if list.Len() == 0 {
		return m.emptyScreen().Centred(th, m.width, height), 0
	}
	listArea, summaryArea := m.areas()
	dates := m.dates()
	lines = theme.Block(m.rows.View(threadlist.Props{
		List: list, Account: m.account, Theme: th, Dates: dates,
		Width: listArea.Dx(), Rows: m.pageSize(), AllSelected: m.view.everything != nil && m.preview == nil,
	}), listArea.Dx(), listArea.Dy())
	if summaryArea.Empty() {
		return lines, 0
	}
	brief := m.summary.View(summary.Props{
		List: list, Account: m.account, Theme: th, Dates: dates,
		Width: summaryArea.Dx(), Height: summaryArea.Dy(), Search: m.preview != nil || m.view.tab == noTab || m.view.tab > allTab,
	})
	if summaryArea.Min.X == 0 {
		return slices.Concat(lines, []string{m.rule("", 0)}, brief), 0
	}
	bar := th.Faint.Render("│")
	for y := range lines {
		lines[y] += bar + brief[y]
	}
	return lines, listArea.Max.X
}

// withStatus ends a screen. A status of several lines covers what is above it,
// so that nothing else has to move.
func (m *model) withStatus(lines, status []string, divider int) []string {
	return slices.Concat(lines[:m.height-len(status)-1], []string{m.rule("┴", divider)}, status)
}

// rule is a line across the screen, with a joint at a column other than 0.
func (m *model) rule(joint string, column int) string {
	if column == 0 {
		joint = "─"
	}
	return m.theme.Faint.Render(strings.Repeat("─", column) + joint + strings.Repeat("─", m.width-column-1))
}

func (m *model) readerScreen() theme.Panel {
	var editor theme.Panel
	height := m.height - footLines
	pane := m.reading.pane
	if m.replying != nil {
		left, right := pane.Margins()
		editor = m.replying.box.View(m.theme, m.width, min(max(height*2/5, 9), 15, height-1), left, right)
		height -= len(editor.Lines)
	}
	pane.SetLook(m.theme, m.dates())
	pane.SetSize(m.width, height)

	var screen theme.Panel
	status := m.statusLines()
	if editor.Caret != nil {
		screen.Caret = new(editor.Caret.Add(image.Pt(0, height)))
	}
	if find := m.reading.find; find != nil {
		line := m.theme.Line(m.width).PadTo(2).Add(m.theme.Accent+theme.Bold, "Find ")
		screen.Caret = &image.Point{X: find.Draw(m.theme, line, line.Room()/2), Y: m.height - 1}
		status = []string{line.Right(m.theme.Muted, pane.Status()+" ").String()}
	}
	screen.Lines = m.withStatus(slices.Concat(pane.View(), editor.Lines), status, 0)
	return screen
}
