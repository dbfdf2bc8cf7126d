//go:build unix

package ui_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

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

// faulty panics when a search is typed.
type faulty struct{ *search.Service }

func (faulty) Typing(context.Context, string, int) (mail.Page, error) { panic("in a command") }

func TestAPanicRestoresTheTerminal(t *testing.T) {
	const child = "GSKIM_TEST_PANIC"
	if os.Getenv(child) != "" {
		service, _ := search.New(search.Options{HTTP: fakegmail.New(fakegmail.Settings{}).Client()})
		fmt.Println(ui.Run(t.Context(), ui.Options{Mail: faulty{service}, Keys: keymap.Default(), In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
		return
	}
	t.Parallel()
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = []string{child + "=1", "TERM=xterm-256color"}
	screen := ptytest.Start(t, cmd, 120, 60)
	screen.See("Inbox zero")
	screen.Type("/x")
	screen.See("the browser crashed")
	if screen.Wait(); !screen.Restored() {
		t.Errorf("the terminal is not restored:\n%s", screen.Text())
	}
}
