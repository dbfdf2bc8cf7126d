package ui

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gskim/search/mail"
	"gskim/ui/keymap"
)

// outgoing is a reply in the few seconds during which it can be called back.
type outgoing struct {
	reply   *replying
	seconds int
	timer   slot
}

const (
	sendDelaySeconds = 5
	noRecipientsYet  = "Not sent: the recipients are not known yet"
)

func (m *model) scheduleSend() {
	r := m.replying
	switch {
	case r.box.Envelope == nil:
		if m.warn(noRecipientsYet); !r.preparing.busy() {
			m.findRecipients()
		}
	case blank(r.box.Text()):
		m.warn("Not sent: the reply is empty")
	default:
		m.sendNow()
		m.closeReply()
		m.notice, m.outgoing = notice{}, &outgoing{reply: r}
		m.countToSend(sendDelaySeconds)
	}
}

func (m *model) countToSend(seconds int) {
	if m.outgoing.seconds = seconds; seconds == 0 {
		m.sendNow()
		return
	}
	m.after(&m.outgoing.timer, time.Second, func() { m.countToSend(seconds - 1) })
}

// onItsWay reports whether the thread's reply is being held back or sent.
func (m *model) onItsWay(id mail.ThreadID) bool {
	return m.sending[id] || m.outgoing != nil && m.outgoing.reply.thread.ID == id
}

// takeOutgoing ends the delay.
func (m *model) takeOutgoing() *replying {
	o := m.outgoing
	o.timer.stop()
	m.outgoing = nil
	return o.reply
}

func (m *model) cancelSend() {
	m.showReply(m.takeOutgoing())
	m.say("Not sent")
}

// sendNow sends the reply that is being held back, if there is one.
func (m *model) sendNow() {
	if m.outgoing == nil {
		return
	}
	o, s := m.takeOutgoing().message(), m.session
	s.sending[o.Thread] = true
	failed := func(why string) {
		if m.visit != s.visit {
			why = "In " + s.account.Address + ": " + why
		}
		m.raise(why + " The text is kept: " + m.opts.Keys.Key(keymap.UnsentReplies) + " lists unsent replies.")
		if !m.closing {
			s.failed[o.Thread] = why
		}
	}
	m.send(o, func(err error) {
		delete(s.sending, o.Thread)
		switch {
		case errors.Is(err, mail.ErrUncertain):
			failed(fmt.Sprintf("It is not known whether “%s” was sent. %s.", o.Subject, sentence(err)))
		case err != nil:
			failed(fmt.Sprintf("“%s” was not sent. %s.", o.Subject, sentence(err)))
		case m.closing:
			fmt.Fprintln(m.opts.Err, "Reply sent.")
		default:
			m.say("Reply sent")
			if m.visit == s.visit {
				m.setUnsent(o.Thread, "")
				m.poll()
			}
		}
	})
}

// send hands a message to Gmail. Quitting waits for it.
func (m *model) send(o mail.Outgoing, done func(error)) {
	box, saves := m.mail, m.disk.barrier()
	m.say("Sending…")
	m.push(&m.sends, func(ctx context.Context) error {
		// A save that ran after the send would bring the text back.
		saves()
		return box.Send(ctx, o)
	}, done)
}
