package ui

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/statusline"
	"gskim/ui/theme"
)

func (m *model) statusLines() []string {
	p := statusline.Props{Theme: m.theme, Width: m.width, State: m.state()}
	n := m.message()
	p.Message, p.Offer, p.Trouble = n.text, n.offer, n.trouble
	switch {
	case m.replying != nil:
		p.Hints = [...]theme.Hint{m.hint(keymap.Send, "send"), {Key: "Esc", Does: "keep"}, m.hint(keymap.ExternalEditor, "editor"), m.hint(keymap.Discard, "discard")}
	case m.reading != nil:
		p.Place = m.reading.pane.Status()
		p.Hints = [4]theme.Hint{m.hint(keymap.Back, "back"), m.hint(keymap.Help, "help")}
	case m.bar != nil:
		if line := m.bar.Completions(m.theme, m.width); line != "" && n.text == "" {
			return []string{line}
		}
		p.Hints = [4]theme.Hint{{Key: "Enter", Does: "ask Gmail"}, {Key: "Esc", Does: "leave"}, {Key: "↑", Does: "history"}, {Key: "Tab", Does: "complete"}}
	default:
		if p.Place = m.position(); m.selectedCount() > 0 && (n == m.notice || n.alarm) {
			// The next key acts on the selection, so no notice may hide it.
			if p.Place = m.selectionNotice().text; m.view.everything != nil {
				p.Place = "every match selected"
			}
		}
		p.Hints = [4]theme.Hint{m.hint(keymap.Help, "help"), m.hint(keymap.Quit, "quit")}
	}
	return m.status.View(p)
}

// message picks the most pressing thing to say.
func (m *model) message() notice {
	v := m.view
	switch {
	case m.chord != "":
		return notice{text: keymap.Display(m.chord) + " …"}
	case m.ringing.busy() && m.replying == nil:
		return m.alarm
	case m.outgoing != nil && m.replying == nil && !m.notice.trouble:
		return notice{text: fmt.Sprintf("Sending in %ds", m.outgoing.seconds), offer: m.hint(keymap.Undo, "to cancel")}
	case m.notice.text != "":
		return m.notice
	case m.replying != nil || m.bar != nil:
		return notice{}
	case m.signedOut != nil && v.list.Len() > 0:
		return notice{text: sentence(m.signedOut), offer: m.hint(keymap.SignIn, "to sign in"), trouble: true}
	case m.reading != nil:
		return notice{}
	case v.everything != nil:
		return notice{text: v.everything.String(), offer: m.hint(keymap.Cancel, "to clear")}
	case m.selectedCount() > 0:
		return m.selectionNotice()
	case v.wish.open:
		return notice{text: "The thread opens when it arrives…"}
	case m.loading() && !m.offline:
		return notice{text: "Loading…"}
	}
	return notice{}
}

// loading reports whether the user waits for Gmail. Upkeep goes unannounced.
func (m *model) loading() bool {
	v := m.view
	return v.fetching.busy() && (v.asked || v.wish.moving || v.list.Source() != listing.Live)
}

// state tells of what lasts: no network, no quota, changes not yet sent.
func (m *model) state() string {
	var parts []string
	wait := m.throttled.Sub(m.opts.Now())
	switch {
	case m.offline:
		parts = append(parts, "offline")
	case m.signedOut != nil && m.replying != nil:
		parts = append(parts, "signed out (Esc, then "+m.opts.Keys.Key(keymap.SignIn)+")")
	case m.signedOut != nil:
		parts = append(parts, "signed out ("+m.opts.Keys.Key(keymap.SignIn)+")")
	case wait > 0:
		parts = append(parts, fmt.Sprintf("Gmail's rate limit: %.0fs", math.Ceil(wait.Seconds())))
	}
	// A delivery that takes its usual moment is not worth a flicker.
	const bulk = 200
	if p := m.progress; p.Total >= bulk {
		parts = append(parts, fmt.Sprintf("sending %s of %s", number(p.Done), number(p.Total)))
	} else if m.unsent > 0 && (len(parts) > 0 || !m.delivering.busy()) {
		parts = append(parts, mail.Count(m.unsent, "change")+" waiting")
	}
	if n := len(m.failed); n == 1 {
		parts = append(parts, "a reply failed")
	} else if n > 1 {
		parts = append(parts, number(n)+" replies failed")
	}
	if m.mail.ReadOnly() {
		parts = append(parts, "read-only")
	}
	return strings.Join(parts, " · ")
}

func (m *model) position() string {
	list := m.view.list
	if list.Len() == 0 {
		return ""
	}
	start, end := list.Page(m.pageSize())
	place := number(start+1) + "–" + number(end)
	switch {
	case list.Total() >= end:
		return place + " of " + number(list.Total())
	case end < list.Len() || list.Token() != "":
		return place + " · more"
	}
	return place
}

func number(n int) string { return humanize.Comma(int64(n)) }
