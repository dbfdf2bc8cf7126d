package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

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

// fromEve delivers a message with a copy to Kim.
func (r *rig) fromEve() mail.Ref {
	return r.gmail.Deliver(fakegmail.Mail{
		From: "Eve <eve@example.org>", To: fakegmail.Address, Cc: "kim@example.org", Subject: "Plan", Text: strings.Repeat("Lunch?\n", 80),
	})
}

func (r *rig) fromMal(thread mail.ThreadID) mail.Ref {
	return r.gmail.Deliver(fakegmail.Mail{Thread: thread, From: "Mal <mal@example.org>", Subject: "Re: Plan", Text: "Tell me too."})
}

// sendsTo sends the reply, and checks who gets it and what it answers.
func (r *rig) sendsTo(to, cc string, original mail.Ref) {
	r.Helper()
	r.keys("ctrl+s")
	r.pass(time.Minute)
	r.see("-Sending")
	sent := r.gmail.Sent()
	if len(sent) != 1 {
		r.Fatalf("sent %v:\n%s", sent, r.text())
	}
	header := func(name string) string { return r.gmail.Header(sent[0].Message, name) }
	if !strings.Contains(header("To"), to) || header("Cc") != cc || header("In-Reply-To") != fakegmail.MessageIDHeader(original.Message) {
		r.Errorf("sent:\n%s", sent[0].Raw)
	}
}

func TestAKeptReplyKeepsItsRecipientsAndItsMessage(t *testing.T) {
	for _, c := range []struct{ begin, resume, title, cc string }{
		{"r", "r", "Reply ─", ""},
		{"a", "r", "Reply to all", "<kim@example.org>"},
		{"r", "a", "Reply to all", "<kim@example.org>"},
	} {
		t.Run(c.begin+c.resume, func(t *testing.T) {
			inBubble(t, 0, func(r *rig) {
				eve := r.fromEve()
				r.start(120, 36)
				r.keys(c.begin + " O")
				r.fromMal(eve.Thread)
				r.pass(time.Minute)
				r.keys("esc G " + c.resume + " K")
				r.see(c.title, "To    Eve", "OK", "This answers Eve, not the newest message")
				r.sendsTo("eve@example.org", c.cc, eve)
			})
		})
	}
}

func TestAReplyDoesNotAnswerMailThatHasYetToShow(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		eve := r.fromEve()
		r.start(120, 36)
		r.keys("enter")
		r.pass(2 * time.Second)
		r.fromMal(eve.Thread)
		r.keys("r O K")
		r.sendsTo("eve@example.org", "", eve)
	})
}

func TestAReplyShowsTheMessageThatItAnswers(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		eve := r.fromEve()
		r.start(80, 24)
		r.keys("enter")
		mal := r.fromMal(eve.Thread)
		r.pass(time.Minute)
		r.see("-Tell me too.")
		r.keys("r O K")
		r.see("Tell me too.", "This answers the newest message, from Mal")
		r.sendsTo("mal@example.org", "", mal)
	})
}

func TestUnsentRepliesOutliveTheirThreads(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		refs := r.fill(3)
		for i, ref := range refs[:2] {
			o := mail.Outgoing{Thread: ref.Thread, Answers: ref.Message, To: []mail.Address{{Email: "eve@example.org"}}}
			o.Subject, o.Text = fmt.Sprint("Re: Topic ", i+1), fmt.Sprint("Answer ", i+1, "\n\nRegards")
			if err := r.mail.SaveReply(r.ctx, o); err != nil {
				r.Fatal(err)
			}
		}
		r.gmail.Delete(refs[0].Message)
		r.gmail.Modify(refs[1].Message, nil, []mail.LabelID{mail.Inbox})
		r.start(80, 24)
		r.see("2 unsent replies · g r to list")

		r.keys("g r 1 enter")
		r.see("Answer 1", "Regards", "may have been deleted")
		r.keys("ctrl+s g r")
		r.see("Re: Topic 2", "-Re: Topic 1")
		r.keys("esc")
		r.pass(time.Minute)
		r.see("was not sent", "Topic 3")
		r.keys("g r 1 ctrl+x y")
		r.see("Reply discarded", "-a reply failed")

		r.keys("g r enter")
		r.see("Text 2.", "Answer 2")
		r.keys("ctrl+s")
		r.pass(time.Minute)
		r.keys("g r")
		if r.see("There are none"); len(r.gmail.Sent()) != 1 {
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

func TestAnUntouchedEditorDoesNotBringBackWhatAnotherBrowserSent(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		ref := r.fill(1)[0]
		r.start(120, 36)
		r.keys("r O K esc r")
		if err := r.mail.DiscardReply(r.ctx, ref.Thread); err != nil {
			r.Fatal(err)
		}
		r.keys("esc r")
		r.see("Reply ─", "-OK")
	})
}
