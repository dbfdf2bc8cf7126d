package ui

import (
	"context"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/replybox"
)

// replying is the reply being written.
type replying struct {
	box *replybox.Box
	// thread is as it was on the screen when the editor opened.
	thread    mail.Thread
	all       bool
	preparing slot
	// edits counts changes, so that a queued save can tell that it is outdated.
	edits atomic.Int64
}

// message is the reply as it stands, with its recipients if they are known.
func (r *replying) message() mail.Outgoing {
	var o mail.Outgoing
	if r.box.Envelope != nil {
		o = *r.box.Envelope
	} else {
		original, _ := r.thread.ToAnswer()
		o = mail.Outgoing{Thread: r.thread.ID, Answers: original.ID, All: r.all, Subject: r.thread.Subject()}
	}
	o.Text = r.box.Text()
	return o
}

// startReply opens the editor before the recipients are known, so that keys
// typed straight away are text and never commands.
func (m *model) startReply(t mail.Thread, all bool) {
	if !m.mayChange() {
		return
	}
	switch {
	case m.outgoing != nil && m.outgoing.reply.thread.ID == t.ID:
		m.cancelSend()
		return
	case m.sending[t.ID]:
		m.say("The last reply to this thread is still being sent")
		return
	}
	m.showReply(&replying{box: replybox.New(all, m.account.Unsent[t.ID]), thread: t, all: all})
	m.findRecipients()
	// If it is not known whether the reply went, sending again may send it twice.
	if why, failed := m.failed[t.ID]; failed {
		delete(m.failed, t.ID)
		m.warn(why)
	}
}

func (m *model) findRecipients() {
	r := m.replying
	seen, all := r.thread, r.all
	box, saves := m.mail, m.disk.barrier()
	ask(m, &r.preparing, func(ctx context.Context) (mail.Outgoing, error) {
		saves()
		return box.PrepareReply(ctx, seen, all)
	}, func(o mail.Outgoing, err error) {
		if err != nil {
			m.reached(err)
			m.warn("The recipients are not known, so this reply can be kept but not sent. " + sentence(err))
			return
		}
		if r.box.Envelope = &o; m.notice.text == noRecipientsYet {
			m.notify(notice{text: "These are the recipients", offer: m.hint(keymap.Send, "to send")})
		}
		if r.edits.Load() == 0 {
			r.box.SetText(o.Text)
			m.setUnsent(o.Thread, o.Text)
		}
		m.showOriginal(o)
	})
}

// showOriginal brings the message that is answered on the screen, and says
// which it is unless that goes without saying.
func (m *model) showOriginal(o mail.Outgoing) {
	pane := m.reading.pane
	thread := pane.Thread()
	original, ok := o.Original(thread)
	if !ok {
		return
	}
	moved := pane.Current().ID != original.ID
	if moved {
		pane.Show(original.ID)
	}
	switch newest, _ := thread.ToAnswer(); {
	case m.notice.trouble:
	case newest.ID != original.ID:
		m.say("This answers " + m.account.Sender(original) + ", not the newest message")
	case moved:
		m.say("This answers the newest message, from " + m.account.Sender(original))
	}
}

func (m *model) showReply(r *replying) {
	if m.reading == nil || m.current().ID != r.thread.ID {
		m.read(r.thread)
	}
	m.replying, m.notice = r, notice{}
}

func (m *model) editReply(msg tea.Msg) {
	r := m.replying
	switch command, _ := m.opts.Keys.Lookup(keymap.InEditor, keyName(msg)); {
	case command == keymap.Send:
		m.scheduleSend()
	case command == keymap.ExternalEditor:
		m.editOutside()
	case command == keymap.Discard:
		m.confirmDiscard("this reply", func() {
			r.box.SetText("")
			m.saveReply()
			m.closeReply()
		})
	case keyName(msg) == "esc":
		if m.closeReply(); !blank(r.box.Text()) {
			back := keymap.Reply
			if m.reading == nil {
				// Its thread is gone, and the cursor is on another.
				back = keymap.UnsentReplies
			}
			m.notify(notice{text: "Reply kept", offer: m.hint(back, "to go on")})
		}
	case r.box.Update(msg):
		m.saveReply()
	}
}

func (m *model) confirmDiscard(what string, discard func()) {
	m.confirm("Discard "+what+"?", []string{"What you wrote will be gone."}, yes("discard", discard))
}

func (m *model) closeReply() {
	r := m.replying
	r.preparing.stop()
	// An editor that changed nothing must not overwrite what another browser has saved or sent.
	if r.edits.Load() > 0 || r.all && r.box.Envelope != nil {
		m.saveReply()
	}
	if m.replying = nil; !m.current().Loaded() {
		m.closeReader()
	}
}

// saveReply writes the text to disk, on every key.
func (m *model) saveReply() {
	r, box := m.replying, m.mail
	o, edit := r.message(), r.edits.Add(1)
	m.setUnsent(o.Thread, o.Text)
	m.push(&m.disk, func(ctx context.Context) error {
		if r.edits.Load() != edit {
			return nil
		}
		return keepReply(ctx, box, o)
	}, func(err error) {
		if err != nil {
			m.warn("The reply's text could not be saved. " + sentence(err))
		}
	})
}

// keepReply saves a reply, or forgets it if it is blank.
func keepReply(ctx context.Context, box Replier, o mail.Outgoing) error {
	if blank(o.Text) {
		return box.DiscardReply(ctx, o.Thread)
	}
	return box.SaveReply(ctx, o)
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
