package picker_test

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/picker"
)

func TestWhatIsSpeltOutComesFirst(t *testing.T) {
	items := []picker.Item{{Text: "Add or remove"}, {Text: "Archive old"}, {Text: "Archive"}, {Text: "Homework"}, {Text: "We owe Rick"}}
	for typed, want := range map[string]int{"ar": 2, "ARCHIVE": 2, "wor": 3, "aor": 0, "zz": picker.Typed} {
		p := picker.New(picker.Config{Create: "Create"}, items)
		if p.Update(tea.PasteMsg{Content: typed}); p.Choice() != want {
			t.Errorf("%q chooses %d, want %d", typed, p.Choice(), want)
		}
	}
}
