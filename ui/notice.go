package ui

import (
	"fmt"
	"time"
	"unicode"
	"unicode/utf8"

	"gskim/search/mailtext"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// notice is what the status line says has just happened.
type notice struct {
	text  string
	offer theme.Hint
	// trouble stays up until the next command; other notices fade.
	trouble bool
	// alarm marks trouble with something that the user took for done.
	alarm bool
}

// notices is the state of the status line's message.
type notices struct {
	notice notice
	expiry slot
	// alarm is shown in the notice's place while ringing is busy.
	alarm   notice
	ringing slot
}

const (
	noticeLife = 10 * time.Second
	alarmLife  = 4 * time.Second
)

func (m *model) say(text string) { m.notify(notice{text: text}) }

func (m *model) warn(text string) { m.notify(notice{text: text, trouble: true}) }

func (m *model) fail(err error) { m.warn(sentence(err)) }

// raise warns of a change or a reply that came to nothing. The user is at other
// work by then, so the next few keys do not wipe it away unread.
func (m *model) raise(text string) {
	m.notify(notice{text: text, trouble: true, alarm: true})
	m.alarm = m.notice
	m.after(&m.ringing, alarmLife, func() {})
}

// notify cleans the text, which often holds a subject, a file name or an error
// from elsewhere. Once the screen has gone, trouble goes to stderr.
func (m *model) notify(n notice) {
	n.text = mailtext.Line(n.text)
	m.notice = n
	m.expiry.stop()
	switch {
	case m.closing && n.trouble:
		fmt.Fprintln(m.opts.Err, n.text)
	case !n.trouble:
		m.after(&m.expiry, noticeLife, func() { m.notice = notice{} })
	}
}

func (m *model) hint(command keymap.Command, does string) theme.Hint {
	return theme.Hint{Key: m.opts.Keys.Key(command), Does: does}
}

// sentence makes an error fit for the screen.
func sentence(err error) string {
	text := mailtext.Line(err.Error())
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return "Something failed"
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
