//go:build unix

package ui_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search/mail"
)

// journey is a user at the real binary. At 120 by 15 a page has ten rows.
type journey struct {
	*ptytest.World
	*ptytest.Screen
	t *testing.T
	// refs holds the numbered mail. The first is the newest.
	refs []mail.Ref
}

// prepare gives an inbox of unread threads named Topic 01, Topic 02 and so on.
func prepare(t *testing.T, threads int) *journey {
	t.Parallel()
	j := &journey{World: ptytest.NewWorld(t), t: t}
	j.Height = 15
	for i := 1; i <= threads; i++ {
		j.refs = append(j.refs, j.Gmail.Deliver(fakegmail.Mail{
			Subject: topic(i), Text: fmt.Sprintf("The whole text of number %02d.", i), Snippet: "In brief",
			Time: time.Now().Add(-time.Duration(i) * time.Hour),
		}))
	}
	return j
}

func topic(n int) string { return fmt.Sprintf("Topic %02d", n) }

// open starts the browser and waits until Gmail's answer is on the screen.
func (j *journey) open(args ...string) *journey {
	j.t.Helper()
	j.Screen = j.Start(args...)
	j.WaitFor("a live list", func(text string) bool {
		return strings.Contains(text, "? help") && !strings.Contains(text, "Loading…") && !strings.Contains(text, "Asking Gmail")
	})
	return j
}

// roomy is open on a screen of 120 by 36.
func (j *journey) roomy(args ...string) *journey {
	j.t.Helper()
	j.Height = 36
	return j.open(args...)
}

// keys presses the keys that are separated by spaces.
func (j *journey) keys(keys string) {
	j.t.Helper()
	j.Press(strings.Fields(keys)...)
}

// on waits for the cursor to be on a row that has all the texts.
func (j *journey) on(texts ...string) {
	j.t.Helper()
	j.row(append(texts, "▌")...)
}

func (j *journey) row(texts ...string) {
	j.t.Helper()
	j.WaitFor(fmt.Sprintf("a row with %q", texts), func(shown string) bool {
		for line := range strings.Lines(shown) {
			line, _, _ = strings.Cut(line, "│")
			if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
				return true
			}
		}
		return false
	})
}

func (j *journey) search(query string) {
	j.t.Helper()
	j.Type("/\x15" + query + "\r")
}

// gmailHas waits until a query finds just these of the numbered threads.
func (j *journey) gmailHas(query string, numbers ...int) {
	j.t.Helper()
	var want []mail.ThreadID
	for _, n := range numbers {
		want = append(want, j.refs[n-1].Thread)
	}
	ptytest.Until(j.t, fmt.Sprintf("%s to find %v", query, numbers), func() bool { return slices.Equal(j.Gmail.Threads(query), want) })
}

func (j *journey) opened(text string) {
	j.t.Helper()
	ptytest.Until(j.t, text+" to be opened", func() bool {
		return slices.ContainsFunc(j.Opened(), func(link string) bool { return strings.Contains(link, text) })
	})
}

// comeBack returns to the terminal's window, which makes the browser look at once.
func (j *journey) comeBack() {
	j.Focus(false)
	j.Focus(true)
}

func (j *journey) quit() {
	j.t.Helper()
	j.Press("ctrl+c")
	j.ended()
}

func (j *journey) ended() {
	j.t.Helper()
	if status := j.Wait(); status != 0 || !j.Restored() {
		j.t.Fatalf("exit status %d, terminal restored: %v\n%s", status, j.Restored(), j.Text())
	}
}

func (j *journey) lacks(text string) {
	j.t.Helper()
	if shown := j.Text(); strings.Contains(shown, text) {
		j.t.Fatalf("%q is on the screen:\n%s", text, shown)
	}
}

// login replaces the access token by a stored sign-in.
func (j *journey) login(flags ...string) {
	j.t.Helper()
	delete(j.Env, "GSKIM_ACCESS_TOKEN")
	login := j.Start(append([]string{"login", "--no-browser", "--client", j.ClientFile()}, flags...)...)
	page := regexp.MustCompile(regexp.QuoteMeta(j.URL) + `\S*client_id\S+\s`)
	login.WaitFor("the consent page", func(string) bool { return page.MatchString(login.Output()) })
	login.Type(j.consent(strings.TrimSpace(page.FindString(login.Output()))) + "\r")
	if status := login.Wait(); status != 0 {
		j.t.Fatalf("login: exit status %d\n%s", status, login.Text())
	}
}

// consent agrees on the consent page, and gives the address that it redirects to.
func (j *journey) consent(page string) string {
	j.t.Helper()
	redirect, err := fakegmail.Agree(page)
	if err != nil {
		j.t.Fatal(err)
	}
	return redirect
}
