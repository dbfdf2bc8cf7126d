package search_test

import (
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func (w *world) writeReply() mail.Outgoing {
	w.t.Helper()
	ref := w.one(fakegmail.Mail{From: "kim@example.org", Subject: "Lunch", Text: "Noon?"})
	message := must(w.PrepareReply(w.ctx, must(w.Thread(w.ctx, ref.Thread))(w), false))(w)
	message.Text = "Noon suits me."
	return message
}

func (w *world) sentOnce(message mail.Outgoing) {
	w.t.Helper()
	w.equal("sent", len(w.gmail.Sent()), 1)
	w.equal("thread", w.gmail.Sent()[0].Thread, message.Thread)
	w.equal("unsent", len(must(w.UnsentReplies(w.ctx))(w)), 0)
}

func TestReplyIsThreadedAndGoesFromTheAliasToReplyTo(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Set(func(s *fakegmail.Settings) { s.Aliases = []mail.Address{{Email: "alias@example.com"}} })
		ref := w.one(fakegmail.Mail{
			From: "kim@example.org", To: "alias@example.com, lee@example.org", Subject: "Café 東京", Headers: map[string]string{"Reply-To": "desk@example.org"},
		})
		w.one(fakegmail.Mail{Thread: ref.Thread, From: fakegmail.Address, To: "nobody@example.org", Labels: labels{mail.Draft}})
		message := must(w.PrepareReply(w.ctx, must(w.Thread(w.ctx, ref.Thread))(w), false))(w)
		message.Text = "Yes"
		w.check(w.Send(w.ctx, message))
		w.sentOnce(message)
		for name, want := range map[string]string{
			"From": "<alias@example.com>", "To": "<desk@example.org>", "Subject": "Re: Café 東京",
			"In-Reply-To": fakegmail.MessageIDHeader(ref.Message), "References": fakegmail.MessageIDHeader(ref.Message),
		} {
			w.equal(name, w.gmail.Header(w.gmail.Sent()[0].Message, name), want)
		}
	})
}

func TestReplyBegunOfflineQuotesItsOwnMessageWhenSent(t *testing.T) {
	run(t, func(w *world) {
		ref := w.one(fakegmail.Mail{From: "eve@example.org", Text: "Noon?"})
		seen := w.search("")[0]
		w.gmail.SetOffline(true)
		message := must(w.PrepareReply(w.ctx, seen, false))(w)
		message.Text = "Yes"
		w.gmail.SetOffline(false)
		w.one(fakegmail.Mail{Thread: ref.Thread, From: "mal@example.org", Text: "Midnight?"})
		w.check(w.Send(w.ctx, message))
		if text := w.gmail.Sent()[0].Text; !strings.Contains(text, "eve@example.org wrote:") || !strings.Contains(text, "> Noon?") {
			w.t.Errorf("sent %q", text)
		}
	})
}

func TestTextTypedBeforeTheRecipientsAreKnownKeepsThem(t *testing.T) {
	run(t, func(w *world) {
		first := w.one(fakegmail.Mail{From: "eve@example.org", To: fakegmail.Address, Cc: "kim@example.org"})
		w.check(w.SaveReply(w.ctx, mail.Outgoing{Thread: first.Thread, Answers: first.Message, All: true, Text: "Y"}))
		second := w.one(fakegmail.Mail{Thread: first.Thread, From: "mal@example.org"})
		for _, text := range []string{"Ye", "Yes"} {
			w.check(w.SaveReply(w.ctx, mail.Outgoing{Thread: first.Thread, Answers: second.Message, Text: text}))
			message := must(w.PrepareReply(w.ctx, w.search("")[0], false))(w)
			w.equal("reply", []string{mail.JoinAddresses(message.To), mail.JoinAddresses(message.Cc), message.Text},
				[]string{"eve@example.org", "kim@example.org", text})
			w.check(w.SaveReply(w.ctx, message))
		}
	})
}

func TestLostAnswerSendsNoSecondCopy(t *testing.T) {
	run(t, func(w *world) {
		message := w.writeReply()
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, LoseReply: true})
		w.check(w.Send(w.ctx, message))
		w.sentOnce(message)
	})
}

func TestSendThatCannotBeCheckedIsCheckedBeforeTheNext(t *testing.T) {
	run(t, func(w *world) {
		message := w.writeReply()
		w.sendUnchecked(message)
		w.check(w.Send(w.ctx, message))
		w.sentOnce(message)
	})
}

func TestFailedSendIsNotRetriedAndKeepsItsText(t *testing.T) {
	run(t, func(w *world) {
		message := w.writeReply()
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, Status: 503, Reason: "backendError"})
		w.fails(w.Send(w.ctx, message), mail.ErrUnreachable, "not sent")
		w.equal("tries", w.gmail.Stats().Calls[fakegmail.MessagesSend], 1)

		w.restart()
		w.gmail.SetOffline(true)
		w.equal("saved reply", must(w.PrepareReply(w.ctx, mail.Thread{ID: message.Thread}, false))(w).Text, message.Text)
		w.gmail.SetOffline(false)
		w.check(w.Send(w.ctx, message))
		w.sentOnce(message)
	})
}

// sendUnchecked loses the answer to a send, and the network with it.
func (w *world) sendUnchecked(message mail.Outgoing) {
	w.t.Helper()
	w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, LoseReply: true})
	w.gmail.After(fakegmail.MessagesSend, fakegmail.Once(func() { w.gmail.SetOffline(true) }))
	w.fails(w.Send(w.ctx, message), mail.ErrUncertain, "not known")
	w.gmail.SetOffline(false)
	w.restart()
}

func TestUncheckedSendIsFoundInANewThread(t *testing.T) {
	run(t, func(w *world) {
		message := w.writeReply()
		message.Subject = "Something else"
		w.sendUnchecked(message)
		w.check(w.Send(w.ctx, message))
		w.equal("sent", len(w.gmail.Sent()), 1)
	})
}

func TestLostSendIsFoundWhileHistoryAndTheIndexLag(t *testing.T) {
	run(t, func(w *world) {
		message := w.writeReply()
		defer w.gmail.LagHistory()()
		defer w.gmail.LagIndex()()
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, LoseReply: true})
		w.check(w.Send(w.ctx, message))
		w.sentOnce(message)
	})
}

func TestAnotherClientsReplyIsNotTakenForAFailedOne(t *testing.T) {
	for text, theirs := range map[string]string{
		"👍":   "No.",
		"Yes": "Yes, but not on Friday.",
		"Dear Kim, thank you very much for your offer. I accept.": "Dear Kim, thank you very much for your offer. I decline.",
	} {
		t.Run(text, func(t *testing.T) {
			run(t, func(w *world) {
				message := w.writeReply()
				message.Text = text
				w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, Status: 503})
				w.fails(w.Send(w.ctx, message), mail.ErrUnreachable, "not sent")
				w.one(fakegmail.Mail{Thread: message.Thread, Labels: labels{mail.Sent}, Text: theirs})
				w.check(w.Send(w.ctx, message))
				w.sentOnce(message)
			})
		})
	}
}

func TestLostSendIsKnownByItsTextWhenGmailReplacesItsID(t *testing.T) {
	for _, text := range []string{"👍", "Yes!", "明日は大丈夫です。", strings.Repeat("Noon suits me, as ever.\n", 20)} {
		t.Run("", func(t *testing.T) {
			run(t, func(w *world) {
				message := w.writeReply()
				message.Text = text
				w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesSend, Status: 503})
				w.gmail.Before(fakegmail.ThreadsGet, func(fakegmail.Call) {
					if w.gmail.Stats().Calls[fakegmail.MessagesSend] == 1 {
						w.gmail.Deliver(fakegmail.Mail{Thread: message.Thread, Labels: labels{mail.Sent}, Text: text + "\n\nOn Wednesday Kim wrote:\n> Noon?"})
					}
				})
				w.check(w.Send(w.ctx, message))
			})
		})
	}
}
