package ui

import (
	"context"
	"errors"
	"maps"
	"slices"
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

func TestAHeldArchiveKeyActsOnEachFrameAndIsUndoneExactly(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(100)
		r.gmail.Set(slow)
		before := r.gmail.Snapshot()
		r.start(120, 36)
		for i := range 80 {
			r.update(keyPress("e"))
			if at := r.current().ID; at != refs[i+1].Thread || r.unread != 99-i {
				r.Fatalf("after %d keys:\n%s", i+1, r.text())
			}
			r.pass(30 * time.Millisecond)
		}
		r.pass(time.Minute)
		if r.see("Inbox 20", "1–20 of 20"); len(r.gmail.Threads("in:inbox")) != 20 {
			r.Fatal("Gmail has not got every change")
		}
		r.keys(strings.Repeat("z ", 85))
		r.pass(time.Minute)
		r.see("Inbox 100", "Topic 1 ")
		if !maps.EqualFunc(before, r.gmail.Snapshot(), func(a, b mail.LabelSet) bool { return len(a) == len(b) && len(a.Without(b...)) == 0 }) {
			r.Error("Gmail's labels are not as they were")
		}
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

func TestUndoBringsARowBackWhileOffline(t *testing.T) {
	for name, keys := range map[string][2]string{"from the start": {"", "e g s g i"}, "just before": {"e g s g i", ""}} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				r.fill(3)
				r.start(80, 24)
				r.keys(keys[0])
				r.pass(time.Minute)
				r.gmail.SetOffline(true)
				r.keys(keys[1])
				r.pass(time.Minute)
				r.see("offline", "-Topic 1")
				r.keys("z")
				r.see("Topic 1", "Topic 3", "Inbox 3")
			})
		})
	}
}

func TestUndoInTheReaderReopensTheThread(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.start(80, 24)
		r.keys("enter ] ] z z")
		r.pass(time.Second)
		if r.see("Text 1."); len(r.gmail.Threads("in:inbox is:read")) != 3 {
			r.Errorf("Gmail has %v", r.gmail.Snapshot())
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

func TestAReplyThatArrivedMeanwhileIsNotArchivedUnseen(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(1)
		r.gmail.Deliver(fakegmail.Mail{Thread: refs[0].Thread})
		r.start(120, 36)
		late := r.gmail.Deliver(fakegmail.Mail{Thread: refs[0].Thread})
		r.keys("e")
		r.pass(15 * time.Second)
		if r.see("Topic 1"); !slices.Equal(r.gmail.Messages("in:inbox"), []mail.Ref{late}) {
			r.Errorf("the inbox holds %v, not just %v", r.gmail.Messages("in:inbox"), late)
		}
	})
}

func TestTrashingEveryOldMatchSparesANewReply(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		old := r.gmail.Deliver(fakegmail.Mail{Time: time.Now().AddDate(-2, 0, 0)})
		reply := r.gmail.Deliver(fakegmail.Mail{Thread: old.Thread, Time: time.Now().AddDate(0, 0, -1)})
		r.opts.Query = "older_than:1y"
		r.start(120, 36)
		r.keys("* a * a # y")
		r.pass(time.Second)
		if !slices.Equal(r.gmail.Messages("in:inbox"), []mail.Ref{reply}) || !r.gmail.LabelsOf(old.Message).Has(mail.Trash) {
			r.Errorf("Gmail has %v", r.gmail.Snapshot())
		}
	})
}

func TestAReplyGoesAfterItsDelayAndIsKeptIfItCannot(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(1)
		r.start(120, 36)
		r.keys("r O K ctrl+s")
		r.gmail.SetOffline(true)
		r.pass(time.Minute)
		r.see("was not sent", "The text is kept")
		r.gmail.SetOffline(false)
		r.keys("r ctrl+s")
		r.pass(4 * time.Second)
		if r.see("Sending in 1s · z to cancel"); len(r.gmail.Sent()) > 0 {
			r.Fatal("sent before the delay was over")
		}
		r.pass(2 * time.Second)
		if r.see("Reply sent", "OK"); len(r.gmail.Sent()) != 1 {
			r.Errorf("sent %v", r.gmail.Sent())
		}
	})
}

func TestOneClickUnsubscribeWaitsForAYes(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		const link = "https://list.example/leave?id=1"
		r.gmail.Deliver(fakegmail.Mail{Headers: map[string]string{
			"List-Unsubscribe": "<" + link + ">, <mailto:leave@list.example>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
		}})
		posts, outcome := make(chan string, 9), errors.New("the list is down")
		r.opts.Unsubscribe = func(_ context.Context, url string) error {
			posts <- url
			return outcome
		}
		r.start(40, 20)
		r.keys("D D")
		r.see(link, "y send the request", "m send the mail", "Esc cancel")
		if len(posts) > 0 {
			r.Fatal("posted before the answer")
		}
		r.keys("y")
		r.see("Not unsubscribed")
		outcome = nil
		r.keys("D y")
		if r.see("Archive 1 thread?"); len(posts) != 2 || <-posts != link {
			r.Errorf("want two posts to %s", link)
		}
	})
}
