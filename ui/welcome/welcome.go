// Package welcome is the screen of a first run: how to get an OAuth client, and
// a way into the demo.
package welcome

import (
	"context"
	"image/color"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"gskim/ui/theme"
)

// Choice is how the user left the screen.
type Choice int

// The choices.
const (
	Quit Choice = iota
	Demo
	SignIn
)

// Options is what the screen needs from outside.
type Options struct {
	Theme theme.Mode
	// OpenURL shows a page in the user's web browser.
	OpenURL func(url string) error
	// FindClient fails, in words for the user, while there is no client to sign in with.
	FindClient func() error
	In         io.Reader
	Out        io.Writer
}

// Run shows the screen until the user chooses or ctx ends.
func Run(ctx context.Context, o Options) (Choice, error) {
	program := tea.NewProgram(model{options: o}, tea.WithContext(ctx), tea.WithInput(o.In), tea.WithOutput(o.Out), tea.WithoutSignalHandler())
	last, err := program.Run()
	if ctx.Err() != nil {
		return Quit, nil //nolint:nilerr // A signal is a way to quit.
	}
	if err != nil {
		return Quit, err
	}
	return last.(model).choice, nil
}

type model struct {
	options       Options
	background    color.Color
	profile       colorprofile.Profile
	width, height int
	// top is the first line in view, on a screen too small for all of them.
	top    int
	notice notice
	choice Choice
}

// notice is the outcome of the last key.
type notice struct {
	text   string
	failed bool
}

type clientFound struct{}

func (m model) Init() tea.Cmd { return tea.RequestBackgroundColor }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.background = msg.Color
	case tea.ColorProfileMsg:
		m.profile = msg.Profile
	case notice:
		m.notice = msg
	case clientFound:
		m.choice, cmd = SignIn, tea.Quit
	case tea.KeyPressMsg:
		cmd = m.press(msg.String())
	}
	m.top = max(min(m.top, m.layout().hidden()), 0)
	return m, cmd
}

func (m *model) press(key string) tea.Cmd {
	switch key {
	case "d":
		m.choice = Demo
		return tea.Quit
	case "q", "esc", "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "enter":
		return attempt(m.options.FindClient, clientFound{})
	case "o":
		open := m.options.OpenURL
		return attempt(func() error { return open(ConsoleURL) }, notice{text: "The Console is opening in your web browser"})
	case "j", "down":
		m.top++
	case "k", "up":
		m.top--
	}
	return nil
}

func attempt(work func() error, success tea.Msg) tea.Cmd {
	return func() tea.Msg {
		if err := work(); err != nil {
			return notice{text: err.Error(), failed: true}
		}
		return success
	}
}
