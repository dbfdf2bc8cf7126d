package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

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

func TestEveryMatchRefusesAMisspeltExclusion(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(3)
		r.start(120, 36)
		r.keys("/ - i n : k e p e enter * a * a # y")
		if r.see("Nothing was changed", `no label "kepe"`); len(r.gmail.Threads("in:trash")) > 0 {
			r.Error("mail was trashed")
		}
	})
}

func TestChangesGoOutWhileRowsWaitForQuota(t *testing.T) {
	inBubble(t, 3000, func(r *rig) {
		r.fill(400)
		r.gmail.Set(slow)
		r.start(120, 36)
		archived := 0
		for ; archived < 400 && !strings.Contains(r.text(), "rate limit"); archived++ {
			r.keys("e")
			r.pass(200 * time.Millisecond)
		}
		r.keys("e e e e e")
		r.pass(time.Second)
		if left := len(r.gmail.Threads("in:inbox")); left != 400-archived-5 {
			r.Errorf("Gmail has %d of %d changes", 400-left, archived+5)
		}
	})
}

func TestEveryMatchOutlastsAMarkAndHasNoExceptions(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(30)
		r.start(100, 24)
		r.keys("* a * a right x")
		r.see("one cannot be left out")
		r.keys("I y")
		r.see("Marked 30 threads read", "every match selected")
		r.keys("l T a x enter")
		r.see("Label 30 threads?", "Tax")
		r.keys("y ] y")
		r.see("Archived 30 threads", "-selected")
	})
}

func TestAMoveLeavesTheTrashAndTheLabelSearchedFor(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		ref := r.gmail.Deliver(fakegmail.Mail{Labels: []mail.LabelID{mail.Trash, "Old"}})
		want := mail.LabelSet{r.gmail.Label("New")}
		r.opts.Query = "in:trash Label:OLD"
		r.start(100, 24)
		r.keys("v n e w enter")
		if got := r.gmail.LabelsOf(ref.Message); !slices.Equal(got, want) {
			r.Errorf("got %v, want %v:\n%s", got, want, r.text())
		}
	})
}
