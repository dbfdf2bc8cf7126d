package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
	"gskim/ui/keymap"
)

// The rig checks that every frame fits. At the end the list must be Gmail's.
func TestRandomInputBreaksNothing(t *testing.T) {
	keys := strings.Fields("enter enter enter esc esc esc esc esc y y backspace ctrl+u")
	for _, b := range keymap.Default().Bindings(keymap.InBoth | keymap.InEditor) {
		if b.Command != keymap.Quit && b.Command != keymap.Send {
			keys = append(keys, b.Keys[0])
		}
	}
	const awkward = "日本語 👨‍👩‍👧‍👦❤️🎉 e\u0301 مرحبا "
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				random := rand.New(rand.NewPCG(seed, 1))
				r.gmail.Generate(80, seed)
				r.gmail.Set(slow)
				r.start(120, 36)
				for range 350 {
					x, y := random.IntN(r.width), random.IntN(r.height)
					switch n := random.IntN(100); {
					case n < 4:
						r.update(tea.WindowSizeMsg{Width: 36 + random.IntN(110), Height: 8 + random.IntN(30)})
					case n < 8:
						r.update(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
					case n < 11:
						r.update(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp + tea.MouseButton(n%2)})
					case n < 13:
						r.update(tea.PasteMsg{Content: strings.Repeat(awkward, random.IntN(9))})
					case n < 15:
						r.gmail.Deliver(fakegmail.Mail{
							From: awkward + "<a@example.org>", Subject: strings.Repeat(awkward, 9), Text: strings.Repeat(awkward, 30) + "https://example.org/",
							Attachments: []fakegmail.Attachment{{Name: strings.Repeat(awkward, 5)}},
						})
					case n < 18:
						r.gmail.SetOffline(random.IntN(4) == 0)
					case n < 24:
						r.pass(time.Duration(random.IntN(4000)) * time.Millisecond)
					default:
						r.keys(keys[random.IntN(len(keys))])
					}
				}
				r.gmail.SetOffline(false)
				r.update(tea.WindowSizeMsg{Width: 120, Height: 36})
				r.pass(time.Second)
				r.keys("esc esc esc esc esc g i")
				r.pass(time.Minute)
				var shown []mail.ThreadID
				for _, thread := range r.page() {
					shown = append(shown, thread.ID)
				}
				want, unread := r.gmail.Threads("in:inbox"), len(r.gmail.Threads("in:inbox is:unread"))
				if !slices.Equal(shown, want[:min(len(want), r.pageSize())]) || r.unread != unread {
					r.Errorf("Gmail has %d unread of %v:\n%v\n%s", unread, want, shown, r.text())
				}
			})
		})
	}
}
