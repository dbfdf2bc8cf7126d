//go:build unix

package ui_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func TestBrowsingAndPaging(t *testing.T) {
	j := prepare(t, 25).open()
	j.See("Inbox 25", "me@example.com", "1–10 of 25", "1 message, 1 unread", "to me")
	for _, step := range []struct {
		keys, place string
		topic       int
	}{
		{"j j k down", "1–10", 3}, {"G", "1–10", 10}, {"j", "11–20", 11}, {"g n", "21–25 of 25", 21},
		{"right G j", "21–25", 25}, {"left", "11–20", 11}, {"k", "1–10", 10}, {"g g up", "1–10", 1},
	} {
		j.keys(step.keys)
		j.on(topic(step.topic))
		j.See(step.place)
	}
	j.keys("P")
	j.Lose("to me")
	j.keys("q")
	j.ended()
	if unread := j.Gmail.Threads("is:unread"); len(unread) != 25 {
		t.Errorf("looking at summaries left %d of 25 unread", len(unread))
	}
}

func TestViews(t *testing.T) {
	j := prepare(t, 4)
	j.Gmail.Modify(j.refs[0].Message, nil, []mail.LabelID{mail.Unread})
	j.Gmail.Modify(j.refs[2].Message, []mail.LabelID{mail.Starred}, nil)
	j.Gmail.Modify(j.refs[3].Message, []mail.LabelID{"Travel"}, []mail.LabelID{mail.Inbox})
	long := time.Now().AddDate(0, 0, -3)
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Mine", From: fakegmail.Address, To: "Kim <kim@example.org>", Labels: []mail.LabelID{mail.Sent}, Time: long})
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Unfinished", From: fakegmail.Address, Labels: []mail.LabelID{mail.Draft}, Time: long})
	j.WriteFile("gskim/config.toml", "[[views]]\nname = 'Second'\nquery = 'subject:02'")
	j.open()
	for _, step := range [][]string{
		{"tab", "Topic 02", "●"}, {"tab", "Topic 03", "★"}, {"g t", "Mine", "To: Kim"}, {"g d", "Unfinished", "Draft"},
		{"6", "Topic 02"}, {"g l t r a v enter", "Topic 04", "Travel"}, {"g s", "Topic 03"}, {"shift+tab", "Topic 02"}, {"g i", "Topic 01"},
	} {
		j.keys(step[0])
		j.on(step[1:]...)
	}
	j.keys("g a")
	j.See("1–6 of 6")
}

func TestSearchAsYouType(t *testing.T) {
	j := prepare(t, 3)
	j.Gmail.Deliver(fakegmail.Mail{From: "Zoë Quill <zoe@example.org>", Subject: "Quarterly budget", Time: time.Now().AddDate(0, 0, -1)})
	j.open()
	// Each of these letters is a command in the list.
	j.Type("/quarte")
	j.on("Quarterly budget")
	j.See("cached")
	j.Lose("Topic 01")

	j.keys("enter")
	j.See("whole words", "search for quarterly")
	j.keys("enter")
	j.on("Quarterly budget")
	j.Lose("cached")

	j.keys("/ ctrl+u f r tab z tab")
	j.See("/ from:zoe@example.org")
	j.keys("ctrl+u")
	j.Type("has:youtube ")
	j.See("Only Gmail can answer has:youtube")
	j.search("after:2026/02/30")
	j.See("! ", "2026/02/30")
	j.keys("esc esc")
	j.on("Topic 01")

	j.Paste("ee#")
	j.keys("G @")
	j.See("/ from:zoe@example.org", "1–1 of 1")
	j.quit()
	if inbox := j.Gmail.Threads("in:inbox"); len(inbox) != 4 {
		t.Errorf("typed or pasted text left %d of 4 threads in the inbox", len(inbox))
	}

	j.open()
	j.keys("/ up")
	j.See("/ quarterly")
}

func TestTheSummaryStartsAtTheMatchAndScrolls(t *testing.T) {
	j := prepare(t, 0)
	var first mail.Ref
	for i, word := range strings.Fields("one two three four five six seven needle") {
		ref := j.Gmail.Deliver(fakegmail.Mail{Subject: "Long", Text: "Says " + word, Thread: first.Thread, Time: time.Now().Add(time.Duration(i-9) * time.Hour)})
		first.Thread = ref.Thread
	}
	j.open("needle")
	j.See("8 messages", "Says needle")
	j.lacks("Says one")
	j.Type(strings.Repeat("K", 9))
	j.See("Says one")
}

func TestTheListIsPaintedBeforeGmailAnswers(t *testing.T) {
	j := prepare(t, 12).open()
	j.quit()
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Overnight"})
	_, release := j.Gmail.Hold(fakegmail.AnyMethod)
	defer release()
	j.Screen = j.Start()
	j.See("Topic 01", "Topic 10", "Loading…")
	j.keys("j")
	j.on("Topic 02")
	release()
	j.See("Overnight")
	j.on("Topic 02")
}

func TestTheCursorStaysOnItsThreadWhenMailArrives(t *testing.T) {
	j := prepare(t, 14).open()
	j.keys("right")
	j.on("Topic 11")
	j.keys("j")
	j.on("Topic 12")
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Fresh"})
	j.comeBack()
	j.See("Topic 10", "Inbox 15")
	j.on("Topic 12")
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Fresher"})
	j.keys("ctrl+r e")
	j.gmailHas("-in:inbox", 12)
}

func TestOfflineAndBack(t *testing.T) {
	j := prepare(t, 3).open()
	j.quit()
	j.Gmail.SetOffline(true)
	j.open()
	j.See("offline", "Topic 03")
	j.search("subject:02")
	j.on("Topic 02")
	j.See("cached")
	j.keys("esc")
	j.on("Topic 01")
	j.keys("e")
	j.See("offline · 1 change waiting")
	j.quit()
	j.See("1 change saved but not yet sent")

	j.open()
	j.See("offline · 1 change waiting")
	j.lacks("Topic 01")
	j.Gmail.SetOffline(false)
	j.comeBack()
	j.gmailHas("in:inbox", 2, 3)
	j.Lose("offline")
}

func TestWideCharactersKeepTheColumns(t *testing.T) {
	j := prepare(t, 0)
	for i, piece := range []string{"🎉", "❤️", "👨‍👩‍👧‍👦", "日本語", "x日本語", "plain "} {
		j.Gmail.Deliver(fakegmail.Mail{
			From: strings.Repeat(piece, 12) + " <a@example.org>", Subject: strings.Repeat(piece, 70),
			Time: time.Date(2020, 1, 10+i, 12, 0, 0, 0, time.UTC),
		})
	}
	j.open()
	j.keys("G g g j")
	j.on("2020-01-14")
	ends := make(map[int]bool)
	for line := range strings.Lines(j.Text()) {
		if row, _, _ := strings.Cut(line, "│"); strings.Contains(row, "2020-01") {
			ends[ansi.StringWidthWc(row)] = true
			if strings.Count(row, "…") != 2 && !strings.Contains(row, "❤") || strings.Contains(row, "\u200d…") {
				t.Errorf("badly cut: %q", row)
			}
		}
	}
	if len(ends) != 1 {
		t.Errorf("the rows end in the columns %v:\n%s", ends, j.Text())
	}
}

func TestMailCannotSteerTheTerminal(t *testing.T) {
	j := prepare(t, 0)
	const nasty = "a\tb\rc\x1b[5nd\u202ee\x1b]2;title\x07f"
	j.Gmail.Deliver(fakegmail.Mail{
		From: `"Name ` + nasty + `" <a@example.org>`, Subject: "Subject " + nasty, Snippet: "Snippet " + nasty,
		Labels:      []mail.LabelID{mail.Inbox, mail.LabelID("Label " + nasty)},
		Headers:     map[string]string{"List-Unsubscribe": "<mailto:x@example.org?subject=%1B%5B5n%E2%80%AE>"},
		HTML:        `<p>Body &#27;[5n ` + nasty + ` <a href="https://example.org/&#27;[5n">Link ` + nasty + `</a> <a href="https://example.org/">End</a>`,
		Attachments: []fakegmail.Attachment{{Name: "File " + nasty, Data: "x"}},
	})
	j.roomy()
	for _, step := range [][2]string{
		{"k", "Snippet a"}, {"enter", "Body"}, {"L", "Enter open"}, {"esc A", "Enter save"}, {"enter", "Saved"},
		{"l", "add or remove"}, {"esc D", "A mail goes to"}, {"esc r", "<a@example.org>"},
	} {
		j.keys(step[0])
		j.See(step[1])
	}
	j.Paste(nasty + " pasted")
	j.See("pasted")
	for _, raw := range []string{"\x1b[5n", "\u202e", "\x1b]2;title"} {
		if strings.Contains(j.Screen.Output(), raw) {
			t.Errorf("%q reached the terminal", raw)
		}
	}
}

func TestPaletteHelpAndRebinding(t *testing.T) {
	j := prepare(t, 3)
	j.WriteFile("gskim/config.toml", "[keys]\narchive = 'y'\nundo = 'g z'\nspam = []")
	j.roomy()
	j.keys("?")
	j.WaitFor("the new key in the help", regexp.MustCompile(`y +Archive`).MatchString)
	j.keys("esc e ! j y")
	j.See("Archived 1 thread · g z to undo")
	j.gmailHas("in:inbox", 1, 3)
	j.keys("ctrl+k")
	j.Type("as spam\r")
	j.gmailHas("in:spam", 3)
}

func TestMouse(t *testing.T) {
	j := prepare(t, 12).open()
	x, y := j.Find("Topic 03")
	j.Click(x, y)
	j.on("Topic 03")
	j.Click(4, y+1)
	j.gmailHas("is:starred", 4)
	j.Click(1, y)
	j.on("Topic 03", "✓")
	j.Wheel(x, y, 2)
	j.on("Topic 05")
	j.Click(j.Find("Starred   Sent"))
	j.on("Topic 04")
	j.Click(x, 3)
	j.See("The whole text of number 04")
}

func TestColoursSuitTheTerminal(t *testing.T) {
	t.Parallel()
	for setting, c := range map[string]struct{ used, unused string }{
		"COLORTERM=truecolor": {`48;2;`, `48;5;`},
		"TERM=xterm-256color": {`48;5;23\d`, `8;2;`},
		"TERM=linux":          {`[[;]36[;m]`, `[34]8;[25];`},
		"NO_COLOR=1":          {`[[;]1[;m]`, `[[;](3\d|4\d|9\d)[;m]`},
	} {
		t.Run(setting, func(t *testing.T) {
			j := prepare(t, 1)
			name, value, _ := strings.Cut(setting, "=")
			j.Env[name] = value
			j.open()
			j.WaitFor(fmt.Sprintf("%+v", c), func(string) bool {
				styled := j.Styled()
				return regexp.MustCompile(c.used).MatchString(styled) && !regexp.MustCompile(c.unused).MatchString(styled)
			})
		})
	}
}
