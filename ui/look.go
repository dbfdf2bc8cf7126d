package ui

import (
	"image"
	"image/color"
	"io"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"gskim/search/mail"
	"gskim/ui/theme"
)

// look is what is known of the terminal, and how the screen is shared out.
type look struct {
	width, height int
	theme         theme.Theme
	background    color.Color
	profile       colorprofile.Profile
	method        ansi.Method
	unfocused     bool
	noSummary     bool
	// distinctEscape is set if the terminal tells Alt from Esc.
	distinctEscape bool
}

const (
	minWidth, minHeight = 40, 10
	// besideFrom is the width from which the summary sits beside the list.
	besideFrom = 110
	// headLines is the tabs, the query and a rule; footLines a rule and the status.
	headLines, footLines = 3, 2
	// stackedFrom is the least height that the list shares with the summary.
	stackedFrom = 14
)

func (m *model) learnTerminal(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BackgroundColorMsg:
		m.background = msg.Color
	case tea.ColorProfileMsg:
		m.profile = msg.Profile
	case tea.KeyboardEnhancementsMsg:
		m.distinctEscape = msg.SupportsKeyDisambiguation()
	case tea.ModeReportMsg:
		// On these answers Bubble Tea measures by grapheme, and so must the panes.
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			m.method = ansi.GraphemeWidth
		}
	default:
		return
	}
	m.restyle()
}

func (m *model) resize(width, height int) {
	if m.view != nil {
		// Bubble Tea ends a scroll by setting the margins to the height that it knows.
		// If the window had just grown, every later frame would scroll at that line.
		m.do(tea.Sequence(tea.Raw(ansi.SetTopBottomMargins(0, 0)), tea.ClearScreen))
	} else {
		m.do(recheckSize(m.opts.Out, width, height))
	}
	m.width, m.height = width, height
	if m.reading != nil {
		m.reading.pane.SetSize(width, height-footLines)
	}
}

// recheckSize catches a resize in the moment between Bubble Tea reading the size
// and listening for changes, which is just when a tiling window manager acts.
func recheckSize(out io.Writer, width, height int) tea.Cmd {
	terminal, ok := out.(*os.File)
	if !ok {
		return nil
	}
	return tea.Tick(500*time.Millisecond, func(time.Time) tea.Msg {
		if w, h, err := term.GetSize(int(terminal.Fd())); err == nil && (w != width || h != height) {
			return tea.RequestWindowSize()
		}
		return nil
	})
}

func (m *model) restyle() {
	m.theme = theme.For(m.profile, m.opts.Theme, m.background)
	m.theme.Method = m.method
}

// dates changes once a day, so that panes can keep their lines in between.
func (m *model) dates() theme.Dates {
	now := m.opts.Now()
	year, month, day := now.Date()
	return theme.Dates{Now: time.Date(year, month, day, 12, 0, 0, 0, now.Location()), Layout: m.opts.DateFormat}
}

func (l *look) tooSmall() bool { return l.width < minWidth || l.height < minHeight }

// areas gives the places of the list and of the summary, which may be empty.
func (l *look) areas() (list, summary image.Rectangle) {
	body := image.Rect(0, headLines, max(l.width, minWidth), max(l.height, minHeight)-footLines)
	list = body
	switch {
	case l.noSummary:
	case l.width >= besideFrom:
		summary = body
		summary.Min.X = l.width - min(l.width*34/100, 76)
		list.Max.X = summary.Min.X - 1
	case body.Dy() >= stackedFrom:
		summary = body
		summary.Min.Y = body.Max.Y - min(body.Dy()*2/5, 20)
		list.Max.Y = summary.Min.Y - 1
	}
	return list, summary
}

func (l *look) pageSize() int {
	list, _ := l.areas()
	return min(list.Dy(), mail.MaxPageSize)
}
