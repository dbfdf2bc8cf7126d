package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/querybar"
	"gskim/ui/statusline"
	"gskim/ui/summary"
	"gskim/ui/tabs"
	"gskim/ui/threadlist"
)

// model is the root. Update and View do no I/O: see ask and enqueue.
type model struct {
	opts Options
	ctx  context.Context
	// commands collects what this Update hands to Bubble Tea.
	commands []tea.Cmd
	// disk orders all that must not be lost, and sends orders outgoing mail.
	disk, sends queue
	closing     bool

	*session
	// visits is every account that may have changes or replies waiting.
	visits []*visit
	views  []View

	look
	input
	notices

	// What has the focus: the first of these that is set, or else the list.
	modal    *modal
	replying *replying
	reading  *reading
	bar      *querybar.Bar

	outgoing *outgoing

	tabs    *tabs.Bar
	rows    threadlist.Pane
	summary summary.Pane
	status  statusline.Line
	frame   tea.View
}

func newModel(ctx context.Context, o Options) *model {
	m := &model{opts: o, ctx: ctx, views: slices.Concat(builtInViews(), o.Views)}
	names := make([]string, len(m.views))
	for i, v := range m.views {
		names[i] = v.Name
	}
	m.tabs = tabs.New(names)
	m.enter(o.Mail)
	m.restyle()
	m.frame = tea.View{AltScreen: true, ReportFocus: true}
	return m
}

// Init asks for the background colour. The rest waits for the screen's size,
// which decides how many threads to ask for.
func (m *model) Init() tea.Cmd { return tea.RequestBackgroundColor }

// Update handles one message, and then starts whatever the screen now needs.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case event:
		msg()
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		m.accept(msg)
	case tea.WindowSizeMsg:
		m.resize(msg.Width, msg.Height)
		if m.view == nil {
			watch(m.ctx, m, m.opts.Notices, m.warn)
			m.begin(m.opts.Query)
		}
	case tea.BlurMsg:
		m.unfocused = true
	case tea.ResumeMsg:
		m.unfocused = true
		m.regainFocus()
	case tea.FocusMsg:
		m.regainFocus()
	default:
		m.learnTerminal(msg)
	}
	if m.view != nil {
		m.replayInput()
		m.openWished()
		m.loadRows()
		m.prefetchBodies()
	}
	commands := m.commands
	m.commands = nil
	return m, tea.Batch(commands...)
}
