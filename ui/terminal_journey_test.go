//go:build unix

package ui_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search"
	"gskim/search/mail"
	"gskim/ui"
	"gskim/ui/keymap"
)

func TestSignalsRestoreTheTerminalAndLoseNothing(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, os.Interrupt} {
		t.Run(signal.String(), func(t *testing.T) {
			j := prepare(t, 2).open()
			j.keys("e")
			j.Lose("Topic 01")
			j.Signal(signal)
			if j.Wait(); !j.Restored() {
				t.Errorf("the terminal is not restored:\n%s", j.Text())
			}
			j.gmailHas("in:inbox", 2)
		})
	}
}

func TestSuspendAndResume(t *testing.T) {
	j := prepare(t, 2).open()
	j.keys("ctrl+z")
	ptytest.Until(t, "the shell to get the terminal", j.Restored)
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Meanwhile"})
	// The first signals may come before the process has stopped.
	ptytest.Until(t, "the browser to take it back", func() bool {
		j.Signal(syscall.SIGCONT)
		return !j.Restored()
	})
	j.See("Meanwhile")
	j.keys("j")
	j.on("Topic 02")
	j.quit()
}

func TestATinyTerminalSaysSoAndActsOnNothing(t *testing.T) {
	j := prepare(t, 2)
	j.Width, j.Height = 30, 6
	j.Screen = j.Start()
	j.See("too small")
	j.Resize(40, 10)
	j.on("Topic 01")
	j.Resize(39, 10)
	j.See("too small")
	j.keys("e q")
	j.ended()
	j.gmailHas("in:inbox", 1, 2)
}

func TestTheDemoNeedsNothing(t *testing.T) {
	j := prepare(t, 0)
	delete(j.Env, "GSKIM_ACCESS_TOKEN")
	j.roomy("--demo")
	j.on("Skylark launch")
	j.quit()
	if _, err := os.Stat(j.Home()); err == nil || len(j.Gmail.Stats().Log) > 0 {
		t.Error("the demo wrote to the home or called Gmail")
	}
}

// faulty panics in one part of the browser, once a search is typed.
type faulty struct {
	*search.Service
	part  string
	armed *atomic.Bool
}

func (f faulty) Typing(context.Context, string, int) (mail.Page, error) {
	switch f.part {
	case "command":
		panic("in a command")
	case "Update":
		return mail.Page{}, unspeakable{}
	}
	f.armed.Store(true)
	return mail.Page{}, nil
}

// ReadOnly is asked for each frame's status line.
func (f faulty) ReadOnly() bool {
	if f.armed.Load() {
		panic("in View")
	}
	return false
}

type unspeakable struct{}

func (unspeakable) Error() string { panic("in Update") }

func TestAPanicRestoresTheTerminal(t *testing.T) {
	const child = "GSKIM_TEST_PANIC"
	if part := os.Getenv(child); part != "" {
		service, _ := search.New(search.Options{HTTP: fakegmail.New(fakegmail.Settings{}).Client()})
		box := faulty{service, part, new(atomic.Bool)}
		fmt.Println(ui.Run(t.Context(), ui.Options{Mail: box, Keys: keymap.Default(), In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
		return
	}
	t.Parallel()
	only := "-test.run=^" + t.Name() + "$"
	for _, part := range []string{"command", "Update", "View"} {
		t.Run(part, func(t *testing.T) {
			cmd := exec.Command(os.Args[0], only)
			cmd.Env = []string{child + "=" + part, "TERM=xterm-256color"}
			screen := ptytest.Start(t, cmd, 120, 90)
			screen.See("Inbox zero")
			screen.Type("/x")
			screen.See("the browser crashed")
			if screen.Wait(); !screen.Restored() || !strings.Contains(screen.Output(), part+"\r") {
				t.Errorf("want a panic in %s and the terminal restored:\n%s", part, screen.Text())
			}
		})
	}
}

func TestEscAndAKeyInOneWriteAreTwoKeys(t *testing.T) {
	j := prepare(t, 3).open()
	j.Type("/topic\x1bG")
	j.on("Topic 03")
	j.Type("?\x1b\x1b[A")
	j.on("Topic 02")
	j.Type("\r\x1b#")
	j.gmailHas("in:trash", 2)
	j.Type("\x1b\x03")
	j.ended()
}

func TestAResizeResetsTheScrollMarginsAndRepaints(t *testing.T) {
	j := prepare(t, 2).open()
	before := len(j.Screen.Output())
	j.Resize(100, 40)
	j.WaitFor("the margins' reset and a repaint", func(string) bool {
		_, after, _ := strings.Cut(j.Screen.Output()[before:], ansi.SetTopBottomMargins(0, 0))
		_, repaint, _ := strings.Cut(after, ansi.EraseEntireScreen)
		return strings.Contains(repaint, "Topic 02")
	})
}
