package welcome

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"gskim/ui/theme"
)

const (
	fullWidth = 74
	// whereColumn is where a step's second half starts, if it fits beside the first.
	whereColumn = 27
)

// layout is the screen's text. The body scrolls if it must, and the foot stays.
type layout struct {
	theme      theme.Theme
	width      int
	height     int
	body, foot []string
}

func (l layout) hidden() int { return len(l.body) + len(l.foot) - l.height }

func (m model) View() tea.View {
	l := m.layout()
	lines := slices.Concat(l.body, l.foot)
	if hidden := l.hidden(); hidden > 0 {
		shown := max(len(l.body)-hidden, 0)
		top := min(m.top, len(l.body)-shown)
		lines = slices.Concat(l.body[top:top+shown], l.foot[max(len(l.foot)-m.height, 0):])
	} else {
		lines = append(make([]string, -hidden*2/5), lines...)
	}
	margin := strings.Repeat(" ", max(m.width-l.width, 0)/2)
	for i, line := range lines {
		lines[i] = margin + ansi.Truncate(line, l.width, "")
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	return view
}

func (m model) layout() layout {
	l := layout{theme: theme.For(m.profile, m.options.Theme, m.background), width: max(min(m.width-2, fullWidth), 0), height: m.height}
	t := l.theme
	l.body = slices.Concat(
		[]string{(t.Accent + theme.Bold).Render("gskim") + t.Muted.Render("  Gmail at the speed of the keyboard"), l.rule(), ""},
		l.paragraph(theme.Plain, "gskim talks to Gmail through an OAuth client of your own, so your mail passes through nobody else. "+
			"You make it once, in the Google Cloud Console:"),
		[]string{""},
	)
	steps := append(Steps(), Step{"Sign in", "press Enter, or: gskim login --client FILE"})
	for i, step := range steps {
		l.body = append(l.body, l.step(i+1, step)...)
	}
	l.body = slices.Concat(l.body, []string{""}, l.paragraph(theme.Plain, Warning))

	style := t.Muted
	if m.notice.failed {
		style = t.Warning
	}
	l.foot = slices.Concat(l.paragraph(style, m.notice.text), []string{l.rule()}, l.keys(false))
	if l.hidden() > 0 {
		l.foot = append(l.foot[:len(l.foot)-len(l.keys(false))], l.keys(true)...)
	}
	return l
}

func (l layout) rule() string { return l.theme.Faint.Render(strings.Repeat("─", l.width)) }

func (l layout) paragraph(style theme.Style, text string) []string {
	lines := l.theme.Wrap(text, l.width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

func (l layout) step(number int, step Step) []string {
	t := l.theme
	line := t.Line(l.width).Add(t.Accent, " "+strconv.Itoa(number)+"  ").Add(theme.Bold, step.What)
	if l.width == fullWidth {
		return []string{line.PadTo(whereColumn).Add(t.Muted, step.Where).String()}
	}
	lines := []string{line.String()}
	for _, part := range t.Wrap(step.Where, l.width-4) {
		lines = append(lines, "    "+t.Muted.Render(part))
	}
	return lines
}

func (l layout) keys(scrolls bool) []string {
	hints := [][2]string{{"d", "try the demo"}, {"o", "open the Console"}, {"Enter", "sign in"}, {"q", "quit"}}
	if scrolls {
		hints = append(hints, [2]string{"j k", "scroll"})
	}
	var lines []string
	for _, hint := range hints {
		text := (l.theme.Accent + theme.Bold).Render(hint[0]) + " " + hint[1]
		if last := len(lines) - 1; last >= 0 && l.theme.Width(lines[last]+"    "+text) <= l.width {
			lines[last] += "    " + text
		} else {
			lines = append(lines, text)
		}
	}
	return lines
}
