// Package reader is the pane that shows one thread. It does no I/O. A message
// is parsed and wrapped when it first comes into view, and a frame only draws
// the lines on the screen.
package reader

import (
	"slices"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// Options are fixed for the life of a pane.
type Options struct {
	// Keys names the keys in hints.
	Keys keymap.Map
	// Mark finds the terms of the search that led here. It may be nil.
	Mark theme.Marker
	// Account names the thread's people and labels.
	Account *listing.Account
}

// Pane is the state of the reader.
type Pane struct {
	options       Options
	theme         theme.Theme
	dates         theme.Dates
	width, height int
	thread        mail.Thread
	items         []*item
	failure       string
	// top is the first line in view, and current the message that keys act on.
	top     place
	current int
	// moved is set once the user has chosen what to look at. Until then the pane
	// chooses, again whenever its size or the thread changes.
	moved bool
	find  finder
	// title and view are nil when they must be drawn again.
	title, view []string
}

// New opens a thread at its first unread message. The pane remembers which
// messages were unread, so make it before marking the thread read.
func New(thread mail.Thread, options Options) *Pane {
	p := &Pane{options: options}
	p.SetThread(thread)
	return p
}

// Thread is the thread as last set, with every body that the pane has.
func (p *Pane) Thread() mail.Thread { return p.thread }

// Current is the message that the cursor is on.
func (p *Pane) Current() mail.Message {
	if len(p.items) == 0 {
		return mail.Message{}
	}
	return p.items[p.current].Message
}

// SetLook sets the theme and how dates are written.
func (p *Pane) SetLook(look theme.Theme, dates theme.Dates) {
	if look == p.theme && dates == p.dates {
		return
	}
	rewrap := look.Method != p.theme.Method
	p.title, p.view = nil, nil
	if rewrap {
		p.rearrange(func() { p.theme, p.dates = look, dates })
	}
	p.theme, p.dates = look, dates
}

// SetSize gives the pane its room, and keeps the same words at the top.
func (p *Pane) SetSize(width, height int) {
	if width, height = max(width, 0), max(height, 0); width != p.width || height != p.height {
		p.rearrange(func() { p.width, p.height = width, height })
	}
}

// SetFailure says why bodies are missing. With "" they are still loading.
func (p *Pane) SetFailure(text string) {
	if text != p.failure {
		p.rearrange(func() { p.failure = text })
	}
}

// SetThread takes newer labels, bodies and messages, and keeps the user's
// place. A message without a body keeps the one that it had.
func (p *Pane) SetThread(thread mail.Thread) {
	known := make(map[mail.MessageID]*item, len(p.items))
	for _, it := range p.items {
		known[it.ID] = it
	}
	thread.Messages = slices.Clone(thread.Messages)
	items := make([]*item, len(thread.Messages))
	for i, message := range thread.Messages {
		it, found := known[message.ID]
		if !found {
			unread := message.Labels.Has(mail.Unread)
			it = &item{unread: unread, expanded: unread || i >= lastSent(thread)}
		} else if it.Body != nil {
			message.Body = it.Body // A message never changes.
		}
		it.Message, thread.Messages[i], items[i] = message, message, it
	}
	follow := func(index int) int {
		if index < len(p.items) {
			if i := slices.Index(items, p.items[index]); i >= 0 {
				return i
			}
		}
		return max(min(index, len(items)-1), 0)
	}
	p.top.item, p.current = follow(p.top.item), follow(p.current)
	p.thread, p.items = thread, items
	p.rearrange(func() {})
}

// lastSent is the index of the last message that is no draft.
func lastSent(thread mail.Thread) int {
	for i, message := range slices.Backward(thread.Messages) {
		if !message.Labels.Has(mail.Draft) {
			return i
		}
	}
	return 0
}

// rearrange makes a change after which lines may wrap differently.
func (p *Pane) rearrange(change func()) {
	anchor := p.anchor()
	change()
	p.title, p.view = nil, nil
	if !p.ready() {
		return
	}
	if p.moved {
		p.restore(anchor)
	} else {
		p.open()
	}
	p.findAgain()
	p.clamp()
}

func (p *Pane) ready() bool { return len(p.items) > 0 && p.width > 0 && p.height > 0 }

// open goes to the first unread message, else to the first that has the search
// terms, else to the last.
func (p *Pane) open() {
	p.current = slices.IndexFunc(p.items, func(it *item) bool { return it.unread })
	if p.current < 0 {
		p.current = p.firstWithTerms()
		p.items[p.current].expanded = true
	}
	// A few of the collapsed messages above show that there is a history.
	p.top = place{item: max(p.current-min(3, p.rows()/6), 0)}
}

func (p *Pane) firstWithTerms() int {
	// The start of the source will do, as the price of a miss is one key.
	const sampleBytes, maxSampled = 8 << 10, 10
	sampled := 0
	for i, it := range p.items {
		if !it.Matched || p.options.Mark == nil {
			continue
		}
		sample := it.Snippet
		if sampled++; it.Body != nil && len(it.Body.Sections) > 0 && sampled <= maxSampled {
			plain := it.Body.Sections[0].Plain
			sample += " " + plain[:min(len(plain), sampleBytes)]
		}
		if len(p.options.Mark(sample)) > 0 {
			return i
		}
	}
	return lastSent(p.thread)
}
