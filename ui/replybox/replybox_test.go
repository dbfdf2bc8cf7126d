package replybox

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/theme"
)

func TestTextFromAnEditorShowsItsEndAndKeepsItsTabs(t *testing.T) {
	written := strings.Repeat("tea\t3.00\n", 40) + "Regards"
	b := New(false, "")
	b.View(theme.Theme{}, 80, 12, 2, 78)
	b.SetText(written)
	if shown := strings.Join(b.View(theme.Theme{}, 80, 12, 2, 78).Lines, "\n"); !strings.Contains(shown, "Regards") {
		t.Errorf("the cursor's line is not in view:\n%s", shown)
	}
	b.Update(tea.PasteMsg{Content: ",\nAda"})
	b.Update(tea.KeyPressMsg{Code: tea.KeyHome, Mod: tea.ModCtrl})
	b.Update(tea.PasteMsg{Content: "Hello\n"})
	if want := "Hello\n" + written + ",\nAda"; b.Text() != want {
		t.Errorf("got %q, want %q", b.Text(), want)
	}
}
