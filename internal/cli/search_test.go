//go:build unix

package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/fakegmail"
	"gskim/internal/schema"
	"gskim/search/mail"
)

func TestWordsAndNegationsMakeOneQuery(t *testing.T) {
	w := newWorld(t)
	w.deliver("plan-a", "plan-json", "other")
	w.wantSubjects("plan-a", "plan", "-subject:json")
	w.wantSubjects("other", "-subject:plan", "--page-size", "5")
	w.wantSubjects("plan-a", "--", "-json", "-other")
}

func TestPipeGetsTabbedRowsAndHintsGoToStderr(t *testing.T) {
	w := newWorld(t)
	w.Env["TZ"] = "Asia/Tokyo"
	day := time.Date(2026, 4, 15, 23, 0, 0, 0, time.UTC)
	w.Gmail.Deliver(fakegmail.Mail{Time: day.Add(-time.Hour)})
	ref := w.Gmail.Deliver(fakegmail.Mail{From: "Kim <kim@example.org>", Subject: "Q3\tplan\x1b", Text: "It's ready", Time: day})
	result := w.expect(0, "search --page-size 1", "--page-token")
	want := string(ref.Thread) + "\t2026-04-16T08:00:00+09:00\tkim@example.org\tQ3 plan\t1\tINBOX,UNREAD\tIt's ready\n"
	if result.Stdout != want {
		t.Errorf("got  %q\nwant %q", result.Stdout, want)
	}
	if result := w.expect(0, "search absent", "No thread matches"); result.Stdout != "" {
		t.Errorf("got %q", result.Stdout)
	}
}

func TestAllGivesEveryPageAsOneDocument(t *testing.T) {
	w := newWorld(t)
	w.Gmail.Generate(200, 1)
	page := w.search("--all")
	var got []mail.ThreadID
	for _, thread := range page.Threads {
		got = append(got, thread.ID)
	}
	want := w.Gmail.Threads("")
	if !slices.Equal(got, want) || page.NextPageToken != "" || len(want) <= mail.MaxPageSize {
		t.Errorf("got %d of %d threads, and the token %q", len(got), len(want), page.NextPageToken)
	}
	if rows := strings.Count(w.Output("search", "--all", "--offline"), "\n"); rows != len(want) {
		t.Errorf("got %d rows offline", rows)
	}
}

func TestTerminalGetsATableThatFits(t *testing.T) {
	w := newWorld(t)
	ref := w.Gmail.Deliver(fakegmail.Mail{From: "Kim Lee <kim@example.org>", Subject: strings.Repeat("日本語 🎉 ", 30)})
	w.deliver("Second")
	for _, w.Width = range []int{60, 80, 200} {
		screen := w.Start("search")
		screen.Wait()
		rows := strings.Split(strings.TrimSpace(ansi.Strip(screen.Output())), "\r\n")
		if len(rows) != 2 || !strings.HasPrefix(rows[0], string(ref.Thread)) || !strings.Contains(rows[0], "Kim Lee") ||
			!strings.Contains(rows[1], "Second") || ansi.StringWidth(rows[0]) > w.Width {
			t.Errorf("at %d columns: %q", w.Width, rows)
		}
	}
	w.Env["NO_COLOR"] = "yes"
	screen := w.Start("search")
	screen.Wait()
	if strings.Contains(screen.Output(), "38;") {
		t.Errorf("colours under NO_COLOR: %q", screen.Output())
	}
}

func TestOnlyOfflineAnswersFromTheCache(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("cached")[0].Thread)
	w.expect(0, "sync", "1 thread")
	w.Gmail.SetOffline(true)
	w.expect(4, "search", "--offline")
	w.Gmail.ResetStats()
	if page := w.search("--offline"); !page.FromCache || len(page.Threads) != 1 {
		t.Errorf("got %+v", page)
	}
	w.expect(0, "show --offline "+id, "cached", "Some bodies are not cached")

	w.Env["GSKIM_ACCESS_TOKEN"] = "newer-token"
	w.wantSubjects("cached", "--offline", "--account", fakegmail.Address)
	if calls := w.Gmail.Stats().Log; len(calls) > 0 {
		t.Errorf("Gmail got %v", calls)
	}
}

func TestShowPrintsBodiesFoldsQuotesAndMarksNothingRead(t *testing.T) {
	w := newWorld(t)
	first := w.Gmail.Deliver(fakegmail.Mail{Subject: "Plan", HTML: "<p>" + strings.Repeat("filler ", 60) + "Ending&#27;[2J</p>", Time: time.Now().Add(-time.Hour)})
	w.Gmail.Deliver(fakegmail.Mail{
		Thread: first.Thread, Subject: "Re: Plan", Labels: []mail.LabelID{mail.Draft},
		Text: "Agreed.\n\nOn Mon, 4 Jan 2027 at 09:00, Kim <kim@example.org> wrote:\n> earlier words\n> and another\n> and more\n",
	})
	id := string(first.Thread)
	shown := w.expect(0, "show "+id, "Plan", "Ending", "Agreed.", "draft").Stdout
	if strings.Contains(shown, "earlier words") || strings.Contains(shown, "\x1b") {
		t.Errorf("got %q", shown)
	}
	w.expect(0, "show --quotes "+id, "earlier words")

	var thread schema.Thread
	w.must(json.Unmarshal([]byte(w.Output("show", "--json", id)), &thread))
	if len(thread.Messages) != 2 || !strings.Contains(*thread.Messages[1].PlaintextBody, "earlier words") {
		t.Errorf("got %+v", thread)
	}
	w.wantInGmail("is:unread", 1)
	w.expect(1, "show 1234abcd", "1234abcd")
}

func TestShowListsAFewLinksAndAllOnRequest(t *testing.T) {
	w := newWorld(t)
	notice := w.Gmail.Deliver(fakegmail.Mail{HTML: `Your report: <a href="https://example.com/r?a=1&amp;b=2">Download</a>`})
	w.expect(0, "show "+string(notice.Thread), "Your report: Download\n", "Download <https://example.com/r?a=1&b=2>")
	w.expect(0, "show --json "+string(notice.Thread), `"links":[{"text":"Download","url":"https://example.com/r?a=1&b=2"}]`)

	var offers strings.Builder
	for name := range strings.FieldsSeq("a b c d e f g h i j") {
		offers.WriteString(`<p><a href="https://example.com/` + name + `">Offer ` + name + `</a>`)
	}
	id := string(w.Gmail.Deliver(fakegmail.Mail{HTML: offers.String()}).Thread)
	if shown := w.expect(0, "show "+id, "Offer j", "--links").Stdout; strings.Contains(shown, "https:") {
		t.Errorf("got %q", shown)
	}
	w.expect(0, "show --links "+id, "Offer a <https://example.com/a>", "Offer j <https://example.com/j>")
}

func TestShowOnATerminalWrapsProseButNotLinks(t *testing.T) {
	w := newWorld(t)
	link := "https://example.com/" + strings.Repeat("long-path/", 10)
	ref := w.Gmail.Deliver(fakegmail.Mail{Text: strings.Repeat("word ", 12) + link + " end"})
	w.Width = 40
	screen := w.Start("show", string(ref.Thread))
	screen.Wait()
	if want := "word word word word\r\n" + link + "\r\nend"; !strings.Contains(ansi.Strip(screen.Output()), want) {
		t.Errorf("got %q", screen.Output())
	}
}

func TestShowOnATerminalKeepsTablesAndQuotesInShape(t *testing.T) {
	w := newWorld(t)
	ref := w.Gmail.Deliver(fakegmail.Mail{HTML: "<table><tr><td>A very long description of some tea<td>3.00<tr><td>Cake<td>12.00</table>" +
		"<blockquote>" + strings.Repeat("word ", 8) + "</blockquote>"})
	w.Width = 30
	screen := w.Start("show", "--quotes", string(ref.Thread))
	screen.Wait()
	for _, want := range []string{"A very long               3.00\r\ndescription of some", "word\r\n> word"} {
		if !strings.Contains(ansi.Strip(screen.Output()), want) {
			t.Errorf("want %q in %q", want, screen.Output())
		}
	}
}

func TestAFileThatFailsIsNamedAndTheOthersAreSaved(t *testing.T) {
	w := newWorld(t)
	ref := w.Gmail.Deliver(fakegmail.Mail{Attachments: []fakegmail.Attachment{
		{Name: "a.pdf", Data: "1"}, {Name: "b.pdf", Data: "2"}, {Name: "c.pdf", Data: "3"},
	}})
	w.Gmail.Fail(fakegmail.Fault{Method: fakegmail.AttachmentsGet, Status: 404, Reason: "notFound"})
	result := w.expect(1, "show --save-attachments out "+string(ref.Thread), ".pdf was not saved")
	if saved := strings.Count(result.Stderr, "Saved "); saved != 2 {
		t.Errorf("got %q", result.Stderr)
	}
}

func TestShowSavesAttachmentsInsideTheFolder(t *testing.T) {
	w := newWorld(t)
	ref := w.Gmail.Deliver(fakegmail.Mail{Attachments: []fakegmail.Attachment{
		{Name: "../up.txt", Data: "1"}, {Name: "a.pdf", Data: "2"}, {Name: "a.pdf", Data: "3"},
	}})
	w.expect(0, "show --save-attachments out "+string(ref.Thread), "a.pdf", "Saved")
	paths, err := filepath.Glob(filepath.Join(w.Dir, "out", "*"))
	w.must(err)
	var contents []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		w.must(err)
		contents = append(contents, string(data))
	}
	if slices.Sort(contents); !slices.Equal(contents, []string{"1", "2", "3"}) {
		t.Errorf("saved %q", contents)
	}
}

func TestCacheIsShownAndClearedWithoutLosingChanges(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("one", "two")
	w.expect(0, "sync --bodies")
	w.Gmail.SetOffline(true)
	w.expect(4, "archive "+string(refs[0].Thread))
	w.expect(0, "cache", "2 messages in 2 threads, 2 with bodies", "1 waiting change", w.Home())
	w.expect(0, "cache clear")
	w.expect(0, "cache", "0 messages", "1 waiting change")
	w.Gmail.SetOffline(false)
	w.expect(0, "sync", "Sent 1 waiting change")
	w.wantInGmail("in:inbox", 1)
}

func TestPhraseThatLostItsQuotesIsPointedOut(t *testing.T) {
	w := newWorld(t)
	w.check("search", w.Run("search", "is:unread", "subject:board meeting"), 0, "For a phrase")
	for _, args := range [][]string{{"search", "from:kim budget"}, {"search", "is:unread", `subject:"board meeting"`}} {
		if said := w.Run(args...).Stderr; strings.Contains(said, "phrase") {
			t.Errorf("%q: %s", args, said)
		}
	}
}
