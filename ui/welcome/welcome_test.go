package welcome

import (
	"errors"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// drive feeds in messages, and those that their commands give.
func drive(m tea.Model, messages ...tea.Msg) model {
	for _, msg := range messages {
		for msg != nil {
			var cmd tea.Cmd
			if m, cmd = m.Update(msg); cmd == nil {
				break
			}
			msg = cmd()
		}
	}
	return m.(model)
}

func key(r rune) tea.Msg { return tea.KeyPressMsg{Code: r} }

func text(m model) string { return strings.Join(strings.Fields(ansi.Strip(m.View().Content)), " ") }

func TestEverythingFitsAt80By24(t *testing.T) {
	shown := text(drive(model{}, tea.WindowSizeMsg{Width: 80, Height: 24}))
	want := []string{Warning, "d try the demo", "gskim login --client FILE"}
	for _, step := range Steps() {
		want = append(want, step.What+" "+step.Where)
	}
	for _, phrase := range want {
		if !strings.Contains(shown, phrase) {
			t.Errorf("%q is missing from %q", phrase, shown)
		}
	}
}

func TestNothingOverflowsAScreenOfAnySize(t *testing.T) {
	for _, width := range []int{0, 1, 2, 5, 20, 40, 75, 76, 200} {
		for _, height := range []int{1, 2, 5, 12, 19, 50} {
			m := drive(model{}, tea.WindowSizeMsg{Width: width, Height: height}, key('j'), key('j'))
			lines := strings.Split(m.View().Content, "\n")
			if len(lines) > height {
				t.Errorf("%dx%d: %d lines", width, height, len(lines))
			}
			for _, line := range lines {
				if ansi.StringWidth(line) > width {
					t.Errorf("%dx%d: %q is too wide", width, height, line)
				}
			}
		}
	}
}

func TestSmallScreenScrollsToTheEnd(t *testing.T) {
	m := drive(model{}, tea.WindowSizeMsg{Width: 40, Height: 12})
	for range 50 {
		m = drive(m, key('j'))
	}
	if shown := text(m); !strings.Contains(shown, Warning) || !strings.Contains(shown, "j k scroll") {
		t.Errorf("got %q", shown)
	}
}

func TestEnterSignsInOnlyOnceThereIsAClient(t *testing.T) {
	missing := errors.New("no client yet")
	m := model{options: Options{FindClient: func() error { return missing }}}
	m = drive(m, tea.WindowSizeMsg{Width: 80, Height: 24}, key(tea.KeyEnter))
	if m.choice != Quit || !strings.Contains(text(m), "no client yet") {
		t.Errorf("got %v and %q", m.choice, text(m))
	}
	missing = nil
	if m = drive(m, key(tea.KeyEnter)); m.choice != SignIn {
		t.Errorf("got %v", m.choice)
	}
}
