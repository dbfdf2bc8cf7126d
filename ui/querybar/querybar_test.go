package querybar_test

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/querybar"
	"gskim/ui/theme"
)

func TestTabCompletesAnOperatorAndThenItsValue(t *testing.T) {
	bar := querybar.New("", nil, query.Vocabulary{Labels: []mail.Label{{ID: "Label_1", Name: "Receipts"}}})
	bar.Update(tea.PasteMsg{Content: "tea lab"})
	bar.Update(tea.KeyPressMsg{Code: tea.KeyTab})
	bar.Update(tea.PasteMsg{Content: "rec"})
	bar.Update(tea.KeyPressMsg{Code: tea.KeyTab})
	if got := strings.TrimSpace(bar.Text()); got != "tea label:receipts" {
		t.Errorf("got %q", got)
	}
}

func TestWalkingTheHistoryKeepsWhatWasTyped(t *testing.T) {
	bar := querybar.New("half", []string{"newer", "older"}, query.Vocabulary{})
	var seen []string
	for _, key := range []rune{tea.KeyUp, tea.KeyUp, tea.KeyUp, tea.KeyDown, tea.KeyDown, tea.KeyDown} {
		bar.Update(tea.KeyPressMsg{Code: key})
		seen = append(seen, bar.Text())
	}
	if got := strings.Join(seen, " "); got != "newer older older newer half half" {
		t.Errorf("got %q", got)
	}
}

func TestALongPasteStaysTextAndItsEndStaysInView(t *testing.T) {
	bar := querybar.New("", nil, query.Vocabulary{})
	if action := bar.Update(tea.PasteMsg{Content: strings.Repeat("日本語\n\x1b\u202e", 40) + "end"}); action != querybar.Changed {
		t.Fatalf("the paste asked for %v", action)
	}
	th := theme.For(colorprofile.ANSI256, theme.Mono, nil)
	line, caret := bar.View(th, 40, "cached")
	if th.Width(line) != 40 || caret >= 40 || !strings.Contains(line, "end") || strings.ContainsAny(ansi.Strip(line)+bar.Text(), "\n\x1b\u202e") {
		t.Errorf("the bar is %q with the caret at %d", line, caret)
	}
}
