package reader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/reader"
	"gskim/ui/theme"
)

func now() time.Time { return time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC) }

// thread has a read message for each section, from Sender0, Sender1 and so on.
func thread(sections ...mail.Section) mail.Thread {
	t := mail.Thread{ID: "0"}
	for i, section := range sections {
		t.Messages = append(t.Messages, mail.Message{
			ID: mail.MessageID(fmt.Sprint(i)), Subject: "Plan", Snippet: "A snippet", Time: now(),
			From: mail.Address{Name: fmt.Sprint("Sender", i), Email: "kim@example.com"}, To: []mail.Address{{Email: "me@example.com"}},
			Body: &mail.Body{Sections: []mail.Section{section}},
		})
	}
	return t
}

func texts(bodies ...string) mail.Thread {
	sections := make([]mail.Section, len(bodies))
	for i, body := range bodies {
		sections[i].Plain = body
	}
	return thread(sections...)
}

// numbered repeats a format that has one %d.
func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func open(t mail.Thread, width, height int) *reader.Pane {
	p := reader.New(t, reader.Options{Keys: keymap.Default(), Account: &listing.Account{Address: "me@example.com"}})
	p.SetLook(theme.For(colorprofile.ANSI256, theme.Dark, nil), theme.Dates{Now: now()})
	p.SetSize(width, height)
	return p
}

func screen(p *reader.Pane) string { return ansi.Strip(strings.Join(p.View(), "\n")) }

func sees(t *testing.T, p *reader.Pane, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(screen(p), text) {
			t.Fatalf("the screen lacks %q:\n%s", text, screen(p))
		}
	}
}

func lacks(t *testing.T, p *reader.Pane, text string) {
	t.Helper()
	if strings.Contains(screen(p), text) {
		t.Fatalf("the screen has %q:\n%s", text, screen(p))
	}
}

func click(p *reader.Pane, text string) (url string) {
	for y, line := range strings.Split(screen(p), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return p.Click(ansi.StringWidth(before), y)
		}
	}
	return ""
}

func TestOpensAtTheFirstUnreadMessage(t *testing.T) {
	mails := texts("Oldest", "Older", numbered("News %d\n", 50), "Newest")
	mails.Messages[2].Labels = mail.NewLabelSet("UNREAD")
	p := open(mails, 80, 24)
	sees(t, p, "Plan", "Sender1", "● Sender2", "to me", "News 0")
	lacks(t, p, "Older")
	if p.Do(keymap.NextMessage); p.Current().ID != "3" || p.Status() != "message 4 of 4" {
		t.Errorf("the next message is %s, %q", p.Current().ID, p.Status())
	}
	sees(t, p, "Newest")
}

func TestExpandingAndCollapsing(t *testing.T) {
	p := open(texts("First", "Second", "Third"), 80, 24)
	lacks(t, p, "Second")
	p.Do(keymap.PreviousMessage)
	p.Do(keymap.ToggleMessage)
	sees(t, p, "Second", "Third")
	p.Do(keymap.ExpandAll)
	sees(t, p, "First", "Second", "Third")
	p.Do(keymap.CollapseAll)
	lacks(t, p, "Third")
	click(p, "Sender0")
	sees(t, p, "First")
}

func TestQuotesUnfold(t *testing.T) {
	p := open(texts("Yes.\n\nKim wrote:\n> Lunch?"), 80, 24)
	sees(t, p, "2 quoted lines · Q to show")
	p.Do(keymap.Quotes)
	sees(t, p, "│ Lunch?")
	p.Do(keymap.Quotes)
	lacks(t, p, "Lunch?")
	click(p, "quoted")
	sees(t, p, "Lunch?")
}

func TestSwitchingParts(t *testing.T) {
	p := open(thread(mail.Section{Plain: "Poor", HTML: "Rich"}), 80, 24)
	sees(t, p, "Rich")
	if notice, _ := p.Do(keymap.Alternative); notice != "Showing the plain part" {
		t.Error(notice)
	}
	sees(t, p, "Poor")
}

func TestBodiesArriveLate(t *testing.T) {
	bare := texts("")
	bare.Messages[0].Body = nil
	p := open(bare, 80, 24)
	sees(t, p, "A snippet", "Loading…")
	p.SetFailure("Gmail is out of reach")
	sees(t, p, "Gmail is out of reach")
	p.SetThread(texts("Here"))
	p.SetThread(bare)
	sees(t, p, "Here")
}

func TestARefreshMovesNothing(t *testing.T) {
	mails := thread(mail.Section{HTML: numbered("<p>Text %d<table><tr><td>a<td>1<tr><td>b<td>2</table>", 20)})
	p := open(mails, 80, 24)
	for range 10 {
		p.Scroll(1)
		before := screen(p)
		if p.SetThread(mails); screen(p) != before {
			t.Fatalf("the screen moved from\n%s\nto\n%s", before, screen(p))
		}
	}
}

func TestResizingKeepsThePlace(t *testing.T) {
	p := open(texts(numbered("word%d ", 2000)), 100, 24)
	p.Scroll(50)
	first := strings.Fields(ansi.Strip(p.View()[2]))[0]
	if p.SetSize(40, 24); !slices.Contains(strings.Fields(ansi.Strip(p.View()[2])), first) {
		t.Errorf("%s is no longer at the top:\n%s", first, screen(p))
	}
}

func TestFind(t *testing.T) {
	p := open(texts("The Blue Door", numbered("Line %d\n", 60)+strings.Repeat("x", 31)+" blue door\n\nKim wrote:\n> green gate"), 40, 12)
	status := func(want string) {
		t.Helper()
		if p.Status() != want {
			t.Fatalf("the status is %q, want %q", p.Status(), want)
		}
	}
	p.Find("blue door")
	status("match 1 of 2")
	sees(t, p, "The Blue Door")
	p.Do(keymap.NextMessage)
	status("match 2 of 2")
	sees(t, p, "x blue", "door")
	p.Find("green")
	sees(t, p, "green gate")
	p.Find("purple")
	status("no match")
}

func TestAHugeBodyIsAllThere(t *testing.T) {
	p := open(texts(numbered("This is line %d of a long log.\n", 20_000)), 80, 24)
	sees(t, p, "line 0 ")
	p.Scroll(10_000)
	sees(t, p, "line 10000 ")
	p.Do(keymap.Last)
	sees(t, p, "line 19999 ")
}

func TestAWrappedLinkKeepsItsTarget(t *testing.T) {
	url := "https://example.com/" + strings.Repeat("a", 100) + "/end"
	p := open(texts(url), 60, 24)
	if n := strings.Count(strings.Join(p.View(), ""), ";"+url+"\a"); n != 3 {
		t.Errorf("%d lines have the target, want 3", n)
	}
	if got := click(p, "/end"); got != url {
		t.Errorf("a click gives %q", got)
	}
}

func TestLinksAndFilesOfTheCurrentMessageComeFirst(t *testing.T) {
	mails := texts("https://a.example https://c.example", "https://b.example", "https://c.example")
	mails.Messages[1].Body.Attachments = []mail.Attachment{{Filename: "logo.png", Inline: true}}
	mails.Messages[2].Body.Attachments = []mail.Attachment{{Filename: "plan.pdf", Size: 2000}}
	want := []reader.Link{{URL: "https://b.example"}, {URL: "https://c.example"}, {URL: "https://a.example"}}
	if got := reader.Links(mails, "1"); !slices.Equal(got, want) {
		t.Errorf("the links are %v", got)
	}
	if files := reader.Attachments(mails, "1"); len(files) != 2 || files[0].Filename != "plan.pdf" || files[0].Message != "2" {
		t.Errorf("the files are %v", files)
	}
	sees(t, open(mails, 80, 24), "plan.pdf  2.0 kB")
}
