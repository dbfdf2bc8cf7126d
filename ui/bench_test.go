package ui

import (
	"image/color"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// BenchmarkKey times Update and View for one key, on a screen of 200 by 50.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct{ name, setUp, keys string }{
		{"move", "", "j k"},
		{"page", "", "right left"},
		{"select", "", "x"},
		{"archive", "", "e z"},
		{"type", "/ p r", "o backspace"},
		{"read", "enter ;", "j k"},
		{"palette", "ctrl+k", "down"},
		{"reply", "r", "a backspace"},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := newRig(b, 0, func() {})
			r.gmail.Generate(600, 1)
			r.update(tea.BackgroundColorMsg{Color: color.Black})
			r.start(200, 50)
			r.keys(c.setUp)
			if r.replying != nil {
				r.update(tea.PasteMsg{Content: strings.Repeat(strings.Repeat("many words ", 30)+"\n\n", 20)})
			}
			var presses []tea.Msg
			for name := range strings.FieldsSeq(c.keys) {
				presses = append(presses, keyPress(name))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				// The commands are left out: they run beside the screen, not before it.
				r.Update(presses[i%len(presses)])
				r.View()
			}
		})
	}
}
