package ui

import (
	"context"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
	"gskim/ui/keymap"
)

func crawl(s *fakegmail.Settings) { s.Latency = 250 * time.Millisecond }

func TestEnterOpensARowOnceItArrives(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.gmail.Set(crawl)
		r.update(tea.WindowSizeMsg{Width: 80, Height: 24})
		r.keys("e enter")
		r.pass(150 * time.Millisecond)
		r.see("opens when it arrives")
		r.pass(3 * time.Second)
		if r.see("Text 1."); len(r.gmail.Threads("in:inbox")) != 3 {
			r.Error("a thread was archived before it was seen")
		}
	})
}

// laggard takes a minute over every page but the first.
type laggard struct{ Mailbox }

func (l laggard) Browse(ctx context.Context, w mail.Window, partial func(mail.Page)) (mail.Page, error) {
	if w.PageToken != "" || w.Rows > 10 {
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
		}
	}
	return l.Mailbox.Browse(ctx, w, partial)
}

func TestKeysForARowOnItsWayDoNotHitAnother(t *testing.T) {
	for name, c := range map[string]struct {
		keys     string
		archived int
	}{
		"past the page's end":       {"G j e e", 0},
		"on the next page":          {"right e", 0},
		"after the last row left":   {"G e e e e", 1},
		"archive and open the next": {"G ] ] ]", 1},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				refs := r.fill(60)
				r.mail = laggard{r.mail}
				r.start(80, 15)
				r.keys(c.keys)
				r.see("had not arrived")
				r.pass(4 * time.Minute)
				if inbox := r.gmail.Threads("in:inbox"); len(inbox) != 60-c.archived || r.current().ID != refs[10].Thread {
					r.Errorf("the inbox has %d threads:\n%s", len(inbox), r.text())
				}
			})
		})
	}
}

func TestAltIsEscAndAKeyUnlessItHasAUse(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		alt := func(code rune) { r.update(tea.KeyPressMsg{Code: code, Mod: tea.ModAlt}) }
		r.opts.Keys, _ = keymap.New(map[string][]string{"select": {"alt+x"}})
		r.start(80, 24)
		alt('x')
		r.see("1 selected")

		r.keys("/")
		r.update(tea.PasteMsg{Content: "one two"})
		alt(tea.KeyBackspace)
		if got := r.bar.Text(); strings.TrimSpace(got) != "one" {
			r.Errorf("the query is %q", got)
		}
		alt('j')
		if r.bar != nil || r.current().ID != refs[1].Thread {
			r.Errorf("want the list, on its second row:\n%s", r.text())
		}

		r.keys("r H i")
		alt('e')
		r.see("Ctrl+s send")

		r.keys("esc")
		r.update(tea.KeyboardEnhancementsMsg{Flags: 1})
		alt('k')
		r.see("Text 2.")
	})
}

func TestARefreshKeepsTheCursorOnARowThatIsOnItsWay(t *testing.T) {
	// The quota lets the first page through, and holds up the prefetch of the second.
	inBubble(t, 1200, func(r *rig) {
		refs := r.fill(80)
		// A few of its rows do get through, and chance decides which.
		r.gmail.Before(fakegmail.MessagesGet, func(call fakegmail.Call) {
			if call.ID == string(refs[61].Message) {
				time.Sleep(5 * time.Second)
			}
		})
		r.start(120, 36)
		r.gmail.Set(slow)
		r.keys("ctrl+r right G")
		want := r.current()
		r.pass(3 * time.Minute)
		if want.Loaded() || want.ID != refs[61].Thread || r.current().ID != want.ID {
			r.Errorf("the cursor is not on Topic 62:\n%s", r.text())
		}
	})
}
