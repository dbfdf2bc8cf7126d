package ui

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func slow(s *fakegmail.Settings) { s.Latency = 160 * time.Millisecond }

func TestChangesElsewhereShowWithinFifteenSeconds(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		r.gmail.Set(slow)
		r.start(120, 36)
		r.gmail.Deliver(fakegmail.Mail{Subject: "Fresh", Labels: []mail.LabelID{mail.Inbox, "Brand new"}})
		r.gmail.Modify(refs[1].Message, nil, []mail.LabelID{mail.Inbox})
		r.gmail.Delete(refs[2].Message)
		r.pass(15 * time.Second)
		r.see("Fresh", "Brand new", "Inbox 1 ", "-Topic 2", "-Topic 3")

		polls := func() int {
			r.gmail.ResetStats()
			r.pass(5 * time.Minute)
			return r.gmail.Stats().Calls[fakegmail.HistoryList]
		}
		focused := polls()
		r.update(tea.BlurMsg{})
		if unfocused := polls(); unfocused == 0 || unfocused > focused/4 {
			r.Errorf("%d polls with the focus and %d without", focused, unfocused)
		}
	})
}

func TestAFirstRunOfflineRecoversByItself(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(2)
		r.gmail.SetOffline(true)
		r.start(80, 24)
		r.pass(time.Minute)
		r.see("Offline", "try again")
		r.gmail.SetOffline(false)
		r.pass(15 * time.Second)
		r.see("Topic 2", "me@example.com", "Inbox 2", "-offline")
	})
}

func TestTheReaderFillsInOnceGmailIsBack(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(9)
		r.start(80, 24)
		r.gmail.SetOffline(true)
		r.keys("G enter")
		r.pass(30 * time.Second)
		r.see("In brief", "Offline")
		r.gmail.SetOffline(false)
		r.pass(15 * time.Second)
		r.see("Text 9.", "-Offline")
	})
}

func TestAFailedListSaysWhyAndIsTriedAgain(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(2)
		r.gmail.Fail(fakegmail.Fault{Status: 403, Reason: "accessNotConfigured", Count: fakegmail.Forever})
		r.start(100, 24)
		r.see("not enabled", "try again", "-Inbox zero")
		r.gmail.ClearFaults()
		r.keys("ctrl+r")
		r.see("Topic 2", "Inbox 2")
	})
}

func TestAListThatAloneKeepsFailingIsNotCalledOffline(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(2)
		r.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesList, Status: 500, Count: fakegmail.Forever})
		r.start(100, 24)
		r.pass(time.Minute)
		for range 30 {
			r.pass(time.Second)
			r.see("Gmail did not give this list", "-offline", "-Back online")
		}
		r.gmail.ClearFaults()
		r.pass(15 * time.Second)
		r.see("Topic 2")
	})
}

func TestOneThrottledGetLosesNoRow(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(5)
		r.gmail.Fail(fakegmail.Fault{ID: string(refs[2].Message), Status: 403, Reason: "rateLimitExceeded"})
		r.start(120, 36)
		r.pass(time.Minute + 10*time.Second)
		r.see("Topic 3", "1–5 of 5", "-sign in")
	})
}

func TestSpentQuotaCountsDownAndThenGoesOn(t *testing.T) {
	inBubble(t, 600, func(r *rig) {
		r.fill(40)
		r.start(120, 36)
		r.pass(10 * time.Second)
		r.see("Topic ", "Gmail's rate limit: 5")
		r.pass(20 * time.Second)
		r.see("Gmail's rate limit: 3")
		r.pass(2 * time.Minute)
		r.see("Topic 31", "-rate limit", "-╌")
	})
}

func TestALateAnswerToAnEarlierViewIsDropped(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.start(120, 36)
		r.gmail.Set(slow)
		r.keys("/ t o p i c enter")
		r.gmail.Set(func(s *fakegmail.Settings) { s.Latency = 0 })
		r.keys("g s")
		r.pass(time.Second)
		r.see("No starred threads")
	})
}

func TestLeavingASearchReturnsToTheSameRow(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(60)
		r.start(80, 24)
		r.keys("right right right right j @ esc")
		r.pass(time.Second)
		if r.current().ID != refs[45].Thread {
			r.Errorf("the cursor is not on Topic 46:\n%s", r.text())
		}
	})
}

func TestBodiesAreFetchedOnlyWhereTheCursorRests(t *testing.T) {
	for name, keys := range map[string]string{"list": strings.Repeat("j ", 20), "reader": "enter " + strings.Repeat("J ", 20)} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				refs := r.fill(30)
				r.start(120, 36)
				r.gmail.ResetStats()
				r.keys(keys)
				r.pass(time.Second)
				fetched := r.gmail.Stats().Fetched
				if len(fetched) != 3 || fetched[refs[20].Message] != 1 {
					r.Errorf("want the thread and its two neighbours, got %v", fetched)
				}
			})
		})
	}
}

func TestTheReaderTellsOfAMessageThatArrives(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(1)
		r.start(80, 24)
		r.keys("enter")
		r.gmail.Deliver(fakegmail.Mail{Thread: refs[0].Thread, From: "Ada <ada@example.org>", Text: "One more thing."})
		r.pass(5 * time.Second)
		r.see("New message from Ada", "One more thing.")
	})
}

func TestARefreshDoesNotMakeTheNextPageUrgent(t *testing.T) {
	inBubble(t, 1200, func(r *rig) {
		r.fill(80)
		r.start(120, 36)
		r.keys("ctrl+r")
		r.pass(5 * time.Second)
		if r.see("Topic 31", "-rate limit"); r.gmail.Stats().Units > 1050 {
			r.Errorf("%d units are spent, on rows that nobody waits for", r.gmail.Stats().Units)
		}
	})
}

func TestTheReaderShowsADraftThatWasSavedAgainElsewhere(t *testing.T) {
	for name, answers := range map[string]bool{"alone": false, "as an answer": true} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				draft := fakegmail.Mail{Text: "First try.", Snippet: "In brief", Labels: []mail.LabelID{mail.Draft}}
				if answers {
					draft.Thread = r.gmail.Deliver(fakegmail.Mail{Labels: []mail.LabelID{"Archived"}, Time: time.Now().Add(-time.Hour)}).Thread
				}
				first := r.gmail.Deliver(draft)
				r.start(80, 24)
				r.keys("g d")
				draft.Thread, draft.Text = first.Thread, "Second try."
				r.gmail.Deliver(draft)
				r.gmail.Delete(first.Message)
				r.keys("enter")
				r.see("Second try.", "-Loading")
			})
		})
	}
}

func TestAThreadThatMatchesNoMoreStaysUpToDate(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		r.start(100, 24)
		r.keys("g u enter")
		r.gmail.Deliver(fakegmail.Mail{Thread: refs[0].Thread, Text: "My answer.", Labels: []mail.LabelID{mail.Sent}})
		r.pass(15 * time.Second)
		r.see("My answer.")

		r.keys("u j I j enter")
		r.gmail.Modify(refs[1].Message, []mail.LabelID{mail.Trash}, nil)
		r.gmail.Modify(refs[2].Message, nil, []mail.LabelID{mail.Inbox})
		r.pass(15 * time.Second)
		r.gmail.Deliver(fakegmail.Mail{Thread: refs[2].Thread, Text: "Filtered away.", Labels: []mail.LabelID{"Lists"}})
		r.pass(15 * time.Second)
		r.see("Filtered away.")
		r.keys("u")
		r.see("Topic 1", "-Topic 2", "-Topic 3")
	})
}

func TestAClickOpensAMatchOfHalfAWord(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.start(100, 24)
		r.keys("/ t o p i")
		list, _ := r.areas()
		r.update(tea.MouseClickMsg{X: 30, Y: list.Min.Y + 1, Button: tea.MouseLeft})
		r.pass(time.Second)
		r.see("Text 2.")
	})
}

func TestTheReaderTellsOfItsThreadBeingDeleted(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(2)
		r.start(100, 24)
		r.keys("enter")
		r.gmail.Delete(refs[0].Message)
		r.pass(15 * time.Second)
		r.see("Text 1.", "This thread has been deleted")
	})
}
