package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const (
	// redrawEvery paces the live line on a terminal, and logEvery its stand-in elsewhere.
	redrawEvery = 100 * time.Millisecond
	logEvery    = 3 * time.Second
	// patience is how long a quick command may say nothing.
	patience = 2 * time.Second
	barWidth = 20
)

// status owns stderr: messages, and on a terminal one live line below them for
// progress and quota waits. It is safe for concurrent use.
type status struct {
	w      io.Writer
	live   bool
	closed chan struct{}

	mu       sync.Mutex
	progress string
	drawn    bool
	lastShow time.Time
	// due is set while a showing of the progress is scheduled.
	due      bool
	waitEnds time.Time
}

func newStatus(w io.Writer) *status {
	return &status{w: w, live: isTerminal(w), closed: make(chan struct{}), lastShow: time.Now()}
}

// say prints a message. Whatever it quotes cannot drive the terminal.
func (s *status) say(text string) {
	var clean strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		clean.WriteString(line[:len(line)-len(strings.TrimLeft(line, " "))] + mailtext.Line(line) + "\n")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	fmt.Fprint(s.w, clean.String())
}

func (s *status) sayf(format string, args ...any) { s.say(fmt.Sprintf(format, args...)) }

// ask prints a question and leaves the cursor behind it.
func (s *status) ask(question string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	fmt.Fprint(s.w, mailtext.Line(question)+" ")
}

// show tells how far a job has come. The detail may be empty.
func (s *status) show(job string, p mail.Progress, detail string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress = job
	if p.Total > 0 {
		if s.live {
			filled := min(max(barWidth*p.Done/p.Total, 0), barWidth)
			s.progress += " " + strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled)
		}
		s.progress += fmt.Sprintf(" %d of %d", p.Done, p.Total)
	}
	if detail != "" {
		s.progress += " · " + detail
	}
	if !s.live && p.Total == 0 || s.due {
		return
	}
	// The last step before a long wait must show too, so an early one is put off and not dropped.
	pause := logEvery
	if s.live {
		pause = redrawEvery
	}
	s.due = true
	time.AfterFunc(pause-time.Since(s.lastShow), s.showProgress)
}

// expectGmail says on a terminal what a command waits for, if that takes long.
func (s *status) expectGmail() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live {
		s.progress, s.due = "Asking Gmail", true
		time.AfterFunc(patience, s.showProgress)
	}
}

func (s *status) showProgress() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.due, s.lastShow = false, time.Now()
	if s.live {
		s.draw()
	} else if s.progress != "" {
		fmt.Fprintln(s.w, s.progress)
	}
}

// clear takes the live line away, before results are written to the same terminal.
func (s *status) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress, s.waitEnds = "", time.Time{}
	s.erase()
}

func (s *status) close() {
	close(s.closed)
	s.clear()
}

// follow shows waits for quota until the status is closed.
func (s *status) follow(waits <-chan time.Time) {
	var tick <-chan time.Time
	for {
		var until time.Time
		select {
		case <-s.closed:
			return
		case until = <-waits:
		case <-tick:
		}
		tick = nil
		if s.countDown(until) {
			tick = time.After(time.Second)
		}
	}
}

// countDown takes in a new end of the wait, if there is one, and reports
// whether the live line is still counting.
func (s *status) countDown(until time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	told := s.waitText() != ""
	if until.After(s.waitEnds) {
		s.waitEnds = until
	}
	text := s.waitText()
	if s.live {
		s.draw()
	} else if text != "" && !told {
		fmt.Fprintln(s.w, text)
	}
	return s.live && text != ""
}

func (s *status) waitText() string {
	left := time.Until(s.waitEnds).Round(time.Second)
	if left <= 0 {
		return ""
	}
	return fmt.Sprintf("Waiting %.0f s for Gmail's quota", left.Seconds())
}

func (s *status) draw() {
	line := strings.Trim(s.progress+" · "+s.waitText(), " ·")
	s.erase()
	if s.drawn = line != ""; s.drawn {
		fmt.Fprint(s.w, ansi.Truncate(line, columns(s.w)-1, "…"))
	}
}

func (s *status) erase() {
	if s.drawn {
		fmt.Fprint(s.w, "\r"+ansi.EraseLineRight)
		s.drawn = false
	}
}
