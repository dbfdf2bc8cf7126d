package ui

import (
	"context"
	"slices"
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

func TestASelectionOutlastsAMarkAndALabel(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		r.start(80, 24)
		r.keys("x j x j I")
		r.see("Marked 2 threads read", "2 selected")
		r.keys("l T a x enter")
		r.see("Added Tax to 2 threads")
		r.keys("l t enter")
		r.see("Took Tax off 2 threads")
		r.keys("v t enter")
		r.pass(time.Second)
		if r.see("Moved 2 threads to Tax", "-selected"); !slices.Equal(r.gmail.Messages("in:inbox"), refs[2:]) {
			r.Errorf("Gmail has %v", r.gmail.Snapshot())
		}
	})
}

func TestUndoInTheReaderMarksNothingRead(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		r.start(80, 24)
		r.keys("e enter z")
		r.pass(time.Second)
		if labels := r.gmail.LabelsOf(refs[0].Message); !labels.Has(mail.Inbox) || !labels.Has(mail.Unread) {
			r.Errorf("the thread came back with %v", labels)
		}
		r.see("Text 2.", "Undone")
	})
}

func TestEveryMatchAsksAgainIfMailArrivedMeanwhile(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.start(80, 24)
		r.keys("* a * a #")
		r.see("Trash 3 threads?")
		r.gmail.Deliver(fakegmail.Mail{Subject: "Fresh"})
		r.keys("y")
		if r.see("Trash 4 threads?", "More mail matches"); len(r.gmail.Threads("in:trash")) > 0 {
			r.Fatal("more was trashed than the user agreed to")
		}
		r.keys("y")
		r.see("Trashed 4 threads")
	})
}

func TestClearingAListHasTheQuotaToItself(t *testing.T) {
	inBubble(t, 6000, func(r *rig) {
		r.fill(400)
		r.gmail.Set(slow)
		r.start(120, 36)
		for range 170 {
			r.keys("e")
			r.pass(310 * time.Millisecond)
			r.see("-rate limit", "-had not arrived")
		}
	})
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

func TestAFailedReplyIsNotWipedAwayUnread(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(5)
		r.start(120, 36)
		r.keys("r O K ctrl+s")
		r.gmail.SetOffline(true)
		r.pass(time.Minute)
		r.gmail.SetOffline(false)
		r.pass(time.Minute)
		r.see("was not sent", "-offline")
		r.keys("u j e")
		r.see("Archived 1 thread", "a reply failed")

		var stderr strings.Builder
		r.opts.Err = &stderr
		if r.finish(); !strings.Contains(stderr.String(), "was not sent") {
			r.Errorf("quitting said %q", stderr.String())
		}
	})
}

func TestARefusalOutlastsTheNextKeys(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(5)
		r.start(120, 36)
		r.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesModify, Status: 400, Reason: "invalidArgument"})
		r.keys("e j e e")
		r.see("Gmail refused a change", "Topic 1 ")
		r.pass(5 * time.Second)
		r.see("Archived 1 thread")
	})
}
