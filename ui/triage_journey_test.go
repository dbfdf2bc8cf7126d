//go:build unix

package ui_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search/mail"
)

func (j *journey) gmailIsBackTo(before map[mail.MessageID]mail.LabelSet) {
	j.t.Helper()
	ptytest.Until(j.t, "every message to have its earlier labels", func() bool {
		return maps.EqualFunc(j.Gmail.Snapshot(), before, func(a, b mail.LabelSet) bool { return len(a) == len(b) && len(a.Without(b...)) == 0 })
	})
}

func TestEveryTriageKeyAndItsUndo(t *testing.T) {
	j := prepare(t, 12)
	j.Gmail.Modify(j.refs[0].Message, []mail.LabelID{"Travel"}, nil)
	before := j.Gmail.Snapshot()
	j.open()
	j.on("Travel")
	for _, step := range []struct {
		keys, said, query string
		found             []int
	}{
		{"e", "Archived 1 thread · z to undo", "-in:inbox", []int{1}},
		{"#", "Trashed 1 thread", "in:trash", []int{2}},
		{"!", "Marked 1 thread as spam", "in:spam", []int{3}},
		{"s", "Starred 1 thread", "is:starred", []int{4}},
		{"s", "Unstarred 1 thread", "is:starred", nil},
		{"I", "Marked 1 thread read", "is:read", []int{4}},
		{"U", "Marked 1 thread unread", "is:read", nil},
		{"l t r v enter", "Added Travel to 1 thread", "label:Travel in:inbox", []int{4}},
		{"j v t r enter", "Moved 1 thread", "label:Travel -in:inbox", []int{1, 5}},
	} {
		j.keys(step.keys)
		j.See(step.said)
		j.gmailHas(step.query, step.found...)
	}
	j.on("Topic 06")
	j.See("Topic 12", "Inbox 8")
	j.Type(strings.Repeat("z", 9))
	j.on("Topic 01")
	j.gmailIsBackTo(before)
	j.See("Inbox 12")
	j.keys("z")
	j.See("Nothing to undo")
}

func TestLabelsAreCreatedAndMailComesBack(t *testing.T) {
	j := prepare(t, 2).open()
	j.Type("vTax 2026\r")
	j.See("Moved 1 thread")
	j.keys("g l t a x enter")
	j.on("Topic 01", "Tax 2026")
	j.keys("i")
	j.gmailHas("label:tax-2026 in:inbox", 1)
	j.keys("l enter")
	j.See("No threads match")
	j.gmailHas("label:tax-2026")
}

func TestArchiveAndOpenANeighbour(t *testing.T) {
	j := prepare(t, 4).open()
	j.keys("j ]")
	j.See("text of number 03")
	j.keys("[")
	j.See("text of number 01")
	j.keys("U")
	j.on("Topic 01", "●")
	j.gmailHas("in:inbox is:unread", 1, 4)
}

func TestSelectKeys(t *testing.T) {
	j := prepare(t, 5).open()
	j.keys("x j x")
	j.on("Topic 02", "✓")
	j.See("2 selected")
	j.keys("I esc j s")
	j.gmailHas("is:read", 1, 2)
	for _, step := range [][2]string{{"* u", "3 selected"}, {"* s", "1 selected"}, {"* a", "5 selected"}, {"* r", "2 selected"}} {
		j.keys(step[0])
		j.See(step[1])
	}
	j.keys("* n")
	j.Lose("✓")
	j.keys("* u e")
	j.See("Archived 3 threads")
	j.gmailHas("in:inbox", 1, 2)
}

func TestARowThatWasReadStaysInUnreadUntilARefresh(t *testing.T) {
	j := prepare(t, 2).open()
	j.keys("g u")
	j.See("is:unread", "Topic 01")
	j.keys("I")
	j.gmailHas("is:read", 1)
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Fresh"})
	j.comeBack()
	j.See("Fresh")
	j.on("Topic 01")
	j.keys("ctrl+r")
	j.Lose("Topic 01")
}

func TestEveryMatchAtOnce(t *testing.T) {
	j := prepare(t, 45)
	before := j.Gmail.Snapshot()
	j.open()
	j.keys("* a")
	j.See("10 selected · * a for every match")
	j.keys("* a e")
	j.See("Archive 45 threads?")
	j.keys("n # esc e y")
	j.See("Archived 45 threads", "Inbox zero")
	j.gmailHas("in:inbox")
	j.gmailHas("in:trash")
	j.keys("z")
	j.See("Topic 01", "Inbox 45")
	j.gmailIsBackTo(before)
}

func TestUndoAsksAboutAnEarlierRun(t *testing.T) {
	j := prepare(t, 2).open()
	j.keys("# q")
	j.ended()
	j.gmailHas("in:trash", 1)
	j.open()
	j.keys("z")
	j.See("Undo an earlier action?", "Trashed 1 thread")
	j.keys("n")
	j.Lose("Undo an earlier action?")
	j.gmailHas("in:trash", 1)
	j.keys("z")
	j.See("Undo an earlier action?")
	j.keys("y")
	j.See("Topic 01")
	j.gmailHas("in:inbox", 1, 2)
}

func TestARefreshDoesNotBringBackAnArchiveOnItsWay(t *testing.T) {
	j := prepare(t, 3).open()
	arrived, release := j.Gmail.Hold(fakegmail.MessagesModify)
	defer release()
	j.keys("e")
	<-arrived
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Fresh"})
	j.keys("ctrl+r")
	j.See("Fresh", "1–3")
	j.lacks("Topic 01")
}

func TestARefusedChangeIsTakenBack(t *testing.T) {
	j := prepare(t, 2).open()
	j.Gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesModify, Status: 400, Reason: "invalidArgument", Message: "Not today", Count: fakegmail.Forever})
	j.keys("e")
	j.See("Gmail refused", "Not today", "Topic 01", "Inbox 2")
}

func TestAReadOnlySignInSaysWhyKeysDoNothing(t *testing.T) {
	j := prepare(t, 1)
	j.login("--read-only")
	j.open()
	for key := range strings.FieldsSeq("e # ! s I U l v z r ] i") {
		j.keys(key)
		j.See("This sign-in is read-only")
		j.keys("k")
		j.Lose("This sign-in")
	}
	j.keys("enter")
	j.See("text of number 01")
	j.quit()
	j.gmailHas("in:inbox is:unread", 1)
}

// The confirmation of the star vouches for every change before it.
func TestKillLosesNoConfirmedChange(t *testing.T) {
	j := prepare(t, 30).roomy()
	j.Gmail.Set(func(s *fakegmail.Settings) { s.Latency = 200 * time.Millisecond })
	j.Type(strings.Repeat("e", 12) + "s")
	j.See("Starred 1 thread")
	j.Type(strings.Repeat("e", 12))
	j.Lose("Topic 13")
	j.Signal(os.Kill)
	j.Wait()

	j.Gmail.Set(func(s *fakegmail.Settings) { s.Latency = 0 })
	j.World.Output("sync")
	j.gmailHas("is:starred", 13)
	left := j.Gmail.Threads("in:inbox")
	if len(left) > 18 || len(left) < 6 || !slices.EqualFunc(left, j.refs[30-len(left):], func(id mail.ThreadID, r mail.Ref) bool { return id == r.Thread }) {
		t.Errorf("want the oldest 6 to 18 threads in the inbox, got %d: %v", len(left), left)
	}
}
