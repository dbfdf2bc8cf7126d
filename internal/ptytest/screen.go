package ptytest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// Screen is a process in a terminal.
type Screen struct {
	// Started is when the process was launched.
	Started time.Time

	t        Owner
	cmd      *exec.Cmd
	terminal *os.File
	cooked   term.State
	// ended is closed when the process has exited and all its output is shown.
	ended chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	modes    map[ansi.Mode]bool
	output   strings.Builder
	painted  time.Time
	// changed is closed and replaced on each paint.
	changed chan struct{}
}

// Start runs a command in a terminal of this size. It is killed when the test ends.
func Start(t Owner, cmd *exec.Cmd, width, height int) *Screen {
	t.Helper()
	s := &Screen{
		t: t, cmd: cmd, emulator: vt.NewEmulator(width, height), modes: make(map[ansi.Mode]bool),
		ended: make(chan struct{}), changed: make(chan struct{}),
	}
	s.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { s.modes[mode] = false },
	})
	terminal, child, err := pty.Open()
	s.check("opening a terminal", err)
	s.terminal = terminal
	s.cooked = s.lineSettings()
	s.Resize(width, height)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = child, child, child, inNewSession()
	s.Started = time.Now()
	s.check("starting "+cmd.Path, cmd.Start())
	s.check("handing over the terminal", child.Close())

	go s.answer()
	go s.show()
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // It may have exited already.
		s.Wait()
		s.check("closing the terminal", terminal.Close())
	})
	return s
}

// answer passes on the emulator's replies to queries. It reads them to the end
// even if the process has gone, since the emulator blocks until it does.
func (s *Screen) answer() {
	_, _ = io.Copy(s.terminal, s.emulator)
	_, _ = io.Copy(io.Discard, s.emulator)
}

func (s *Screen) show() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := s.terminal.Read(buffer)
		if err != nil {
			break
		}
		arrived := time.Now()
		s.mu.Lock()
		s.output.Write(buffer[:n])
		_, _ = s.emulator.Write(buffer[:n]) // It fails only once closed.
		s.painted = arrived
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
	_ = s.cmd.Wait() // Wait reports the status.
	// Emulator.Close races with its Read, so end the replies at their pipe.
	_ = s.emulator.InputPipe().(io.Closer).Close()
	close(s.ended)
}

func (s *Screen) check(doing string, err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%s: %v", doing, err)
	}
}

// Text is what the screen shows, without styles.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Styled is what the screen shows, with its colours as escape sequences.
func (s *Screen) Styled() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.Render()
}

// Cells is the screen row by row, with each cell's style.
func (s *Screen) Cells() [][]uv.Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	rows := make([][]uv.Cell, s.emulator.Height())
	for y := range rows {
		for x := range s.emulator.Width() {
			rows[y] = append(rows[y], *s.emulator.CellAt(x, y))
		}
	}
	return rows
}

// Output is every byte that the process has written.
func (s *Screen) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

// WaitFor waits until the screen's text passes the test, and tells when the
// output that it tested arrived.
func (s *Screen) WaitFor(what string, holds func(text string) bool) time.Time {
	s.t.Helper()
	timeout := time.After(patience)
	for ended := false; ; {
		s.mu.Lock()
		text, painted, changed := s.emulator.String(), s.painted, s.changed
		s.mu.Unlock()
		if holds(text) {
			return painted
		}
		if ended {
			s.t.Fatalf("the process ended (%v) before %s:\n%s", s.cmd.ProcessState, what, text)
		}
		select {
		case <-changed:
		case <-s.ended:
			ended = true
		case <-timeout:
			s.t.Fatalf("gave up waiting for %s:\n%s", what, text)
		}
	}
}

// See waits until all the texts are on the screen together.
func (s *Screen) See(texts ...string) time.Time {
	s.t.Helper()
	return s.WaitFor(fmt.Sprintf("%q on the screen", texts), func(shown string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(shown, text) })
	})
}

// Lose waits until the text is not on the screen.
func (s *Screen) Lose(text string) time.Time {
	s.t.Helper()
	return s.WaitFor(fmt.Sprintf("%q to leave the screen", text), func(shown string) bool { return !strings.Contains(shown, text) })
}

// Find waits for the text and gives the cell where it first starts, from 0.
func (s *Screen) Find(text string) (x, y int) {
	s.t.Helper()
	s.WaitFor(fmt.Sprintf("%q on the screen", text), func(shown string) bool {
		before, _, found := strings.Cut(shown, text)
		x, y = ansi.StringWidth(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
		return found
	})
	return x, y
}

// Resize changes the terminal's size, which the process hears of.
func (s *Screen) Resize(width, height int) {
	s.t.Helper()
	s.mu.Lock()
	s.emulator.Resize(width, height)
	s.mu.Unlock()
	s.check("resizing", pty.Setsize(s.terminal, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// PID is the id of the process.
func (s *Screen) PID() int { return s.cmd.Process.Pid }

// Signal sends the process a signal.
func (s *Screen) Signal(signal os.Signal) {
	s.t.Helper()
	s.check("signalling", s.cmd.Process.Signal(signal))
}

// Wait waits for the process to end. The status is -1 if a signal ended it.
func (s *Screen) Wait() (status int) {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(patience):
		s.t.Fatalf("gave up waiting for the process to end:\n%s", s.Text())
	}
	return s.cmd.ProcessState.ExitCode()
}

// Restored reports whether the terminal is fit for a shell again: on the main
// screen, with a cursor, with line editing, and with no extra reports.
func (s *Screen) Restored() bool {
	s.t.Helper()
	settings := s.lineSettings()
	s.mu.Lock()
	defer s.mu.Unlock()
	return settings == s.cooked && !s.emulator.IsAltScreen() && !s.emulator.CursorHidden() &&
		!s.modes[ansi.ModeBracketedPaste] && !s.modes[ansi.ModeFocusEvent] && !s.modes[ansi.ModeMouseExtSgr]
}

func (s *Screen) lineSettings() term.State {
	s.t.Helper()
	state, err := term.GetState(int(s.terminal.Fd()))
	s.check("reading the terminal's settings", err)
	return *state
}
