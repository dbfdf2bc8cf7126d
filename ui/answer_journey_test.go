//go:build unix

package ui_test

import (
	"os"
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
)

// sentOnce checks that one mail has gone, and gives it.
func (j *journey) sentOnce(start string) fakegmail.SentMail {
	j.t.Helper()
	sent := j.Gmail.Sent()
	if len(sent) != 1 || !strings.HasPrefix(sent[0].Text, start) {
		j.t.Fatalf("want one mail that starts with %q, got %+v", start, sent)
	}
	return sent[0]
}

func TestReplyToAllCanBeCalledBack(t *testing.T) {
	j := prepare(t, 0)
	asked := j.Gmail.Deliver(fakegmail.Mail{
		Subject: "Café 東京", Text: "Lunch?", To: fakegmail.Address, Cc: "kim@example.org", Headers: map[string]string{"Reply-To": "desk@example.org"},
	})
	j.roomy()
	j.Type("aYes, quite")
	j.See("To    desk@example.org", "Cc    kim@example.org", "Yes, quite")
	j.keys("ctrl+s z")
	j.See("Not sent", "Yes, quite")
	j.Type(" sure")
	j.keys("ctrl+s q")
	j.ended()
	j.See("Reply sent.")
	sent := j.sentOnce("Yes, quite sure")
	if sent.Thread != asked.Thread || j.Gmail.Header(sent.Message, "Subject") != "Re: Café 東京" {
		t.Errorf("sent to the thread %s:\n%s", sent.Thread, sent.Raw)
	}
}

func TestReplyInAnEditor(t *testing.T) {
	j := prepare(t, 1)
	j.Env["EDITOR"] = j.Script("edit", `printf ' and finished outside' >> "$1"`)
	j.roomy()
	j.Type("rBegun here")
	j.See("robin@example.org>")
	j.keys("ctrl+o")
	j.See("Begun here and finished outside")
	j.keys("ctrl+s q")
	j.ended()
	j.sentOnce("Begun here and finished outside")
}

func TestAFailingEditorLosesNoText(t *testing.T) {
	for name, c := range map[string]struct{ script, text, notice string }{
		"saved":   {`printf ' and saved' >> "$1"`, "Begun and saved", "What it had saved is kept"},
		"unsaved": {":", "Begun", "The text is as it was"},
		"emptied": {`: > "$1"`, "Begun", "The text is as it was"},
		"removed": {`rm "$1"`, "Begun", "The text is as it was"},
	} {
		t.Run(name, func(t *testing.T) {
			j := prepare(t, 1)
			j.Env["EDITOR"] = j.Script("edit", c.script+"\nexit 3")
			j.roomy()
			j.Type("rBegun")
			j.keys("ctrl+o")
			j.See("The editor ($VISUAL or $EDITOR) failed: exit status 3", c.notice, c.text)
		})
	}
}

func TestTextSavedInAnEditorSurvivesAHangUp(t *testing.T) {
	j := prepare(t, 1)
	// The browser leads its own process group, which a closing terminal signals whole.
	j.Env["EDITOR"] = j.Script("edit", `printf ' and saved' >> "$1"; kill -HUP 0`)
	j.roomy()
	j.Type("rBegun")
	j.keys("ctrl+o")
	j.Wait()
	j.open()
	j.keys("g r")
	j.See("Begun and saved")
}

func TestReplyTextSurvivesACrashUntilItIsDiscarded(t *testing.T) {
	j := prepare(t, 1).roomy()
	j.Type("rHalf a thought")
	// Changes reach the disk in order, so the star vouches for the text.
	j.keys("esc s")
	j.See("Starred 1 thread")
	j.Signal(os.Kill)
	j.Wait()
	j.open()
	j.See("Unsent reply")
	j.on("Draft")
	j.keys("r")
	j.See("Half a thought")
	j.keys("ctrl+x y u")
	j.on("Topic 01")
	j.quit()
	if stored := j.World.Output("cache"); !strings.Contains(stored, "0 unsent") || len(j.Gmail.Sent()) > 0 {
		t.Errorf("sent %v, and kept:\n%s", j.Gmail.Sent(), stored)
	}
}

func TestALostAnswerSendsNoSecondCopy(t *testing.T) {
	j := prepare(t, 1).roomy()
	j.Gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, LoseReply: true})
	j.Type("rOnly once")
	j.See("robin@example.org>")
	j.keys("ctrl+s q")
	j.ended()
	j.See("Reply sent.")
	j.sentOnce("Only once")
}

func TestUnsubscribeByMailAndArchiveTheList(t *testing.T) {
	j := prepare(t, 1)
	for range 3 {
		j.Gmail.Deliver(fakegmail.Mail{From: "News <news@example.org>", Subject: "Offers", Headers: map[string]string{
			"List-Id": "<news.example.org>", "List-Unsubscribe": "<mailto:leave@example.org?subject=stop>",
		}})
	}
	j.roomy()
	j.keys("G D")
	j.See("no way to unsubscribe")
	j.keys("g g D")
	j.See("Unsubscribe from News?", "leave@example.org")
	j.keys("esc D y")
	j.See("Archive 3 threads?")
	j.keys("y")
	j.gmailHas("in:inbox", 1)
	if to := j.Gmail.Header(j.sentOnce("").Message, "To"); !strings.Contains(to, "leave@example.org") {
		t.Errorf("the request went to %s", to)
	}
}

func TestSwitchingAccounts(t *testing.T) {
	j := prepare(t, 2)
	become := func(address string) { j.Gmail.Set(func(s *fakegmail.Settings) { s.Address = address }) }
	become("work@example.com")
	j.login()
	become(fakegmail.Address)
	j.login()
	j.open("--account", fakegmail.Address)
	j.keys("e")
	j.gmailHas("in:inbox", 2)
	j.keys("g c")
	j.See("work@example.com")
	become("work@example.com")
	j.Type("work\r")
	// Both accounts have the same mail here, but it is no longer "to me".
	j.See("work@example.com", "Topic 02", "to "+fakegmail.Address)
	j.keys("z")
	j.See("Nothing to undo")
}

func TestOneKeyRenewsADeadSignIn(t *testing.T) {
	j := prepare(t, 3)
	j.login()
	j.open()
	j.See("Inbox 3")
	j.Gmail.RevokeGrants()
	j.Gmail.ExpireAccessTokens()
	j.keys("j e")
	j.See("signed out (S) · 1 change waiting")
	j.keys("x x")
	j.See("expired", "S to sign in")
	j.keys("S")
	j.See("Sign in again as me@example.com")
	ptytest.Until(t, "the consent page", func() bool { return len(j.Opened()) > 0 })
	j.opened("login_hint=me%40example.com")
	j.Type("junk\r")
	j.See("Still waiting")
	j.Paste(j.consent(j.Opened()[0]))
	j.keys("enter")
	j.See("Signed in")
	j.on("Topic 03")
	j.gmailHas("in:inbox", 1, 3)
}
