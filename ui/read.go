package ui

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/ui/field"
	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/reader"
)

// reading is the open thread.
type reading struct {
	pane    *reader.Pane
	loading slot
	// gone is set once the user has been told that the thread is no longer there.
	gone bool
	// find is set while the text to find is being typed.
	find *field.Field
}

// keyRepeat is longer than the gap between the repeats of a held key, and
// shorter than that between two presses.
const keyRepeat = 100 * time.Millisecond

// read opens a thread of the list and marks it read.
func (m *model) read(t mail.Thread) {
	m.closeReader()
	list := m.view.list
	if i := list.Find(t.ID); i >= 0 {
		list.MoveTo(i)
	}
	pane := reader.New(t, reader.Options{Keys: m.opts.Keys, Mark: list.Highlights, Account: m.account})
	pane.SetLook(m.theme, m.dates())
	pane.SetSize(m.width, m.height-footLines)
	m.reading = &reading{pane: pane}
	// A prefetch of this thread may be waiting for quota.
	m.resting.stop()
	m.restsOn = ""
	if m.skimming.busy() {
		// A held key passes thirty threads a second, which would drain the quota.
		m.after(&m.reading.loading, keyRepeat, m.loadBodies)
	} else {
		m.loadBodies()
		m.hold(readerPatience)
	}
	m.after(&m.skimming, keyRepeat, func() {})
	if !m.mail.ReadOnly() {
		m.change(mail.Change{Verb: mail.Open}, []mail.Thread{t})
	}
}

func (m *model) closeReader() {
	if m.reading != nil {
		m.reading.loading.stop()
		m.reading = nil
	}
}

func (m *model) loadBodies() {
	pane := m.reading.pane
	pane.SetFailure("")
	box, open := m.mail, pane.Thread()
	bodies := func(ctx context.Context) (mail.Thread, error) { return box.Bodies(ctx, open, mail.Foreground) }
	ask(m, &m.reading.loading, bodies, func(fetched mail.Thread, err error) {
		m.holding.stop()
		// Success says nothing of the network, as the disk may have answered. After
		// an error, some bodies may still be there.
		if err != nil {
			m.reached(err)
		}
		shown := pane.Thread()
		if fetched.Loaded() {
			pane.SetThread(withLabelsOf(shown, fetched))
		}
		// A message has gone, as a draft does with each save, so the list is behind too.
		m.view.stale = m.view.stale || !sameMessages(shown, pane.Thread())
		if errors.Is(err, mail.ErrUnreachable) {
			pane.SetFailure("Offline: the full text is not in the cache. It loads when Gmail is back.")
		} else if err != nil {
			pane.SetFailure(sentence(err))
		}
	})
}

// withLabelsOf keeps the labels on the screen, which may have changed since the request.
func withLabelsOf(shown, fetched mail.Thread) mail.Thread {
	for i, message := range fetched.Messages {
		if j := shown.Find(message.ID); j >= 0 {
			fetched.Messages[i].Labels = shown.Messages[j].Labels
		}
	}
	return fetched
}

func sameMessages(a, b mail.Thread) bool {
	return slices.EqualFunc(a.Messages, b.Messages, func(a, b mail.Message) bool { return a.ID == b.ID })
}

// followList shows the reader what a refresh found out about its thread.
func (m *model) followList(a listing.Answer) {
	if m.reading == nil {
		return
	}
	before := m.reading.pane.Thread()
	var now mail.Thread
	if i := m.view.list.Find(before.ID); i >= 0 {
		now = m.view.list.Threads()[i]
	} else if i := slices.IndexFunc(a.Page.Watched, func(t mail.Thread) bool { return t.ID == before.ID }); i >= 0 {
		now = a.Page.Watched[i].Edited(a.Missed[before.ID])
		gone := before.Loaded() && !now.Loaded()
		if gone && !m.reading.gone {
			m.warn("This thread has been deleted, or moved to the trash or spam")
		}
		m.reading.gone = gone
	}
	if !now.Loaded() {
		return
	}
	m.reading.pane.SetThread(now)
	if !sameMessages(before, now) {
		m.loadBodies()
	}
	// It may be below the screen, and the next key archives or answers it too.
	newest := now.Messages[len(now.Messages)-1]
	if from := m.account.Sender(newest); from != "me" && before.Find(newest.ID) < 0 {
		m.say("New message from " + from)
	}
}

func (m *model) runInReader(command keymap.Command) bool {
	pane := m.reading.pane
	switch command {
	case keymap.Back:
		if pane.Finding() {
			pane.Find("")
		} else {
			m.closeReader()
		}
	case keymap.Find:
		m.reading.find = field.New("")
	case keymap.NextThread:
		m.readNeighbour(1, "No older thread")
	case keymap.PreviousThread:
		m.readNeighbour(-1, "No newer thread")
	default:
		text, handled := pane.Do(command)
		if text != "" {
			m.say(text)
		}
		return handled
	}
	return true
}

func (m *model) readNeighbour(step int, none string) {
	if t := m.neighbour(step); t.Loaded() {
		m.read(t)
	} else if step > 0 && m.view.fetching.busy() {
		m.say("The next thread is still on its way")
	} else {
		m.say(none)
	}
}

// neighbour is the thread after or before the current one, if there is one.
func (m *model) neighbour(step int) mail.Thread {
	list := m.view.list
	at := list.Find(m.current().ID)
	if at < 0 {
		// The thread has left the list, and the cursor is on the next already.
		at, step = list.Index(), min(step, 0)
	}
	if at += step; at < 0 || at >= list.Len() {
		return mail.Thread{}
	}
	return list.Threads()[at]
}

func (m *model) editFind(msg tea.Msg) {
	r := m.reading
	switch keyName(msg) {
	case "esc":
		r.pane.Find("")
		r.find = nil
	case "enter":
		r.find = nil
	default:
		if r.find.Update(msg) {
			r.pane.Find(r.find.Text())
		}
	}
}
