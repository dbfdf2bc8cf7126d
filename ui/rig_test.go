package ui

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
	"gskim/ui/keymap"
)

// rig runs the model on the real service and a fake Gmail, in Bubble Tea's place.
// In a synctest bubble minutes pass at no cost.
type rig struct {
	testing.TB
	*model
	gmail    *fakegmail.Server
	messages chan tea.Msg
	// rest returns once all that can go on without time passing has.
	rest func()
}

// inBubble runs a test with a rig that has yet to start.
func inBubble(t *testing.T, quota int, test func(*rig)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(newRig(t, quota, synctest.Wait)) })
}

func newRig(t testing.TB, quota int, rest func()) *rig {
	gmail := fakegmail.New(fakegmail.Settings{})
	service, err := search.New(search.Options{HTTP: gmail.Client(), Quota: quota})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(func() {
		cancel()
		// Calls that Gmail has taken on last to the end of their latency.
		time.Sleep(300 * time.Millisecond)
		rest()
		_ = service.Close()
	})
	m := newModel(ctx, Options{Mail: service, Keys: keymap.Default(), Now: time.Now, Err: io.Discard})
	return &rig{TB: t, model: m, gmail: gmail, messages: make(chan tea.Msg), rest: rest}
}

// fill delivers unread threads named Topic 1, Topic 2 and so on, newest first.
func (r *rig) fill(threads int) (refs []mail.Ref) {
	for i := 1; i <= threads; i++ {
		refs = append(refs, r.gmail.Deliver(fakegmail.Mail{
			Subject: fmt.Sprint("Topic ", i), Text: fmt.Sprint("Text ", i, "."), Snippet: "In brief", Time: time.Now().Add(-time.Duration(i) * time.Hour),
		}))
	}
	return refs
}

func (r *rig) start(width, height int) {
	r.update(tea.ColorProfileMsg{Profile: colorprofile.TrueColor})
	r.update(tea.WindowSizeMsg{Width: width, Height: height})
	r.pass(2 * time.Second)
}

// update hands the model a message, and checks that the frame fits the screen.
func (r *rig) update(msg tea.Msg) {
	r.Helper()
	if batch, ok := msg.(tea.BatchMsg); ok {
		r.launch(batch...)
		return
	}
	before := r.frame.Content
	_, cmd := r.Update(msg)
	r.launch(cmd)
	frame := r.View()
	if frame.Content == before {
		return
	}
	lines := strings.Split(frame.Content, "\n")
	for _, line := range lines {
		if r.theme.Width(line) > r.width || len(lines) > r.height {
			r.Fatalf("the frame does not fit %dx%d:\n%s", r.width, r.height, r.text())
		}
	}
}

func (r *rig) launch(commands ...tea.Cmd) {
	for _, cmd := range commands {
		if cmd != nil {
			go func() {
				select {
				case r.messages <- cmd():
				case <-r.ctx.Done():
				}
			}()
		}
	}
}

// pass lets time go by.
func (r *rig) pass(d time.Duration) {
	r.Helper()
	// A timer's channel would do, but for the crash in go.dev/issue/78156.
	end := make(chan struct{})
	time.AfterFunc(d, func() { close(end) })
	for {
		select {
		case msg := <-r.messages:
			r.update(msg)
		case <-end:
			return
		}
	}
}

// keys presses the keys that are separated by spaces, as fast as a key repeats.
func (r *rig) keys(keys string) {
	r.Helper()
	for name := range strings.FieldsSeq(keys) {
		r.update(keyPress(name))
		r.pass(30 * time.Millisecond)
	}
}

func keyPress(name string) tea.KeyPressMsg {
	if letter, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
	}
	if code, size := utf8.DecodeRuneInString(name); size == len(name) {
		return tea.KeyPressMsg{Code: code, Text: name}
	}
	return tea.KeyPressMsg{Code: map[string]rune{
		"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "backspace": tea.KeyBackspace,
		"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
	}[name]}
}

func (r *rig) text() string { return ansi.Strip(r.frame.Content) }

// see checks that each text is on the screen or, after a minus, that it is not.
func (r *rig) see(texts ...string) {
	r.Helper()
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "-"); strings.Contains(r.text(), bare) == absent {
			r.Fatalf("want %q:\n%s", text, r.text())
		}
	}
}
