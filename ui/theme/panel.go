package theme

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Block makes the lines exactly so many, by dropping the last or adding blank
// ones of the width.
func Block(lines []string, width, height int) []string {
	block := make([]string, max(height, 0))
	blank := strings.Repeat(" ", max(width, 0))
	for i := copy(block, lines); i < len(block); i++ {
		block[i] = blank
	}
	return block
}

// Panel is lines of one width, to be laid over the screen.
type Panel struct {
	Lines []string
	Width int
	// Caret is where typing goes, or nil.
	Caret *image.Point
}

// BoxMargin is the number of columns that a box adds to its content.
const BoxMargin = 4

// Box frames a panel, with a title in the top border and hints in the bottom one.
func (t Theme) Box(title string, content Panel, hints ...Hint) Panel {
	box := Panel{Width: content.Width + BoxMargin}
	side := t.Muted.Render("│")
	top := t.Line(box.Width-1).Add(t.Muted, "╭─ ").Add(Bold, t.Cut(title, content.Width-2)).Add(Plain, " ")
	box.Lines = append(box.Lines, top.Fill(t.Muted, "─", box.Width).String()+t.Muted.Render("╮"))
	for _, line := range content.Lines {
		box.Lines = append(box.Lines, side+" "+line+" "+side)
	}
	bottom := t.Line(box.Width-1).Add(t.Muted, "╰─")
	if len(hints) > 0 {
		bottom.Add(Plain, " ").Hints(hints...).Add(Plain, " ")
	}
	box.Lines = append(box.Lines, bottom.Fill(t.Muted, "─", box.Width).String()+t.Muted.Render("╯"))
	if content.Caret != nil {
		box.Caret = new(content.Caret.Add(image.Pt(BoxMargin/2, 1)))
	}
	return box
}

// Hint is a key and what it does.
type Hint struct{ Key, Does string }

const hintGap = "   "

// HintsWidth is the number of columns that Line.Hints takes.
func (t Theme) HintsWidth(hints ...Hint) int {
	width := -len(hintGap)
	for _, h := range hints {
		width += len(hintGap) + t.Width(h.Key) + 1 + t.Width(h.Does)
	}
	return max(width, 0)
}

// Hints appends as many whole hints as fit.
func (l *Line) Hints(hints ...Hint) *Line {
	gap := ""
	for _, h := range hints {
		if len(gap)+l.theme.HintsWidth(h) > l.Room() {
			break
		}
		l.Add(Plain, gap).Add(l.theme.Accent, h.Key).Add(l.theme.Muted, " "+h.Does)
		gap = hintGap
	}
	return l
}

// Over lays a panel on the screen with its top left corner at a point, and dims
// what stays visible around it.
func (t Theme) Over(screen []string, width int, p Panel, at image.Point) []string {
	lines := make([]string, len(screen))
	for y, line := range screen {
		behind := ansi.Strip(line)
		if y < at.Y || y >= at.Y+len(p.Lines) {
			lines[y] = t.Faint.Render(behind)
			continue
		}
		// A blank column on each side sets the panel off.
		left, _ := t.Split(behind, at.X-1)
		covered, right := t.Split(behind, at.X+p.Width+1)
		if t.Width(covered) <= at.X+p.Width {
			// A wide character straddles the edge.
			half, _ := ansi.FirstGraphemeCluster(right, t.Method)
			right = right[len(half):]
		}
		lines[y] = t.Line(at.X).Add(t.Faint, left).String() + p.Lines[y-at.Y] +
			t.Line(width-at.X-p.Width).Right(t.Faint, right).String()
	}
	return lines
}

// Memo keeps a pane's last lines, since Bubble Tea asks for a frame after every
// message. The key holds all that the lines depend on.
type Memo[Key comparable] struct {
	key   Key
	lines []string
}

// Get gives the lines for the key, and draws them only if the key has changed.
func (m *Memo[Key]) Get(key Key, draw func() []string) []string {
	if m.lines == nil || key != m.key {
		m.key, m.lines = key, draw()
	}
	return m.lines
}
