package search_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
	"gskim/search/mailtext"
)

// sampleMailbox is the mail that the samples in testdata were stored from.
func (w *world) sampleMailbox() {
	received := time.Date(2026, time.May, 1, 9, 30, 0, 0, time.UTC)
	w.gmail.Deliver(fakegmail.Mail{
		ID: "a1", Time: received, From: "Zoë <zoe@example.org>", Cc: "kim@example.org", To: fakegmail.Address, Subject: "Café 東京",
		HTML: "<p>The <b>xylophone</b> came.</p>", Attachments: []fakegmail.Attachment{{Name: "bill.pdf", Type: "application/pdf", Data: "12345"}},
		Labels: labels{mail.Inbox, mail.Unread, "Receipts"}, Snippet: "It came",
	})
	w.gmail.Deliver(fakegmail.Mail{ID: "b1", Time: received.Add(time.Hour), Subject: "Starred"})
	w.gmail.Deliver(fakegmail.Mail{ID: "c1", Time: received.Add(2 * time.Hour), Subject: "Archived"})
}

// The samples never change: a new format version adds a folder. In this one, b1
// was starred, and c1 then archived while offline.
func TestVersion1OpensWhole(t *testing.T) {
	run(t, func(w *world) {
		w.check(os.CopyFS(w.dirs.Cache, os.DirFS("testdata/v1/cache")))
		w.check(os.CopyFS(w.dirs.State, os.DirFS("testdata/v1/state")))
		w.sampleMailbox()
		w.gmail.Modify("b1", labels{mail.Starred}, nil)
		w.gmail.SetOffline(true)

		w.equal("search", idsOf(w.offline("xylophone cafe 東京 from:zoe label:receipts has:attachment")), []mail.ThreadID{"a1"})
		w.equal("inbox", idsOf(must(w.Remembered(w.ctx, "in:inbox", 5))(w).Threads), []mail.ThreadID{"b1", "a1"})
		m := must(w.ReadOffline(w.ctx, "a1"))(w).Messages[0]
		w.equal("summary", []string{m.Time.UTC().Format(time.DateTime), m.From.String(), m.Cc[0].Email, m.Subject, m.Snippet},
			[]string{"2026-05-01 09:30:00", "Zoë <zoe@example.org>", "kim@example.org", "Café 東京", "It came"})
		w.equal("body", strings.TrimSpace(mailtext.Text(*m.Body)), "The xylophone came.")
		w.equal("files", m.Body.Attachments, []mail.Attachment{{PartID: "1", Filename: "bill.pdf", MIMEType: "application/pdf", Size: 5}})
		w.equal("queries", must(w.RecentQueries(w.ctx))(w), []string{"from:zoe"})
		reply := must(w.UnsentReplies(w.ctx))(w)[0]
		w.equal("reply", []string{string(reply.Thread), reply.To[0].Email, reply.Subject, reply.Text}, []string{"a1", "zoe@example.org", "Re: Café 東京", "Merci"})

		w.gmail.SetOffline(false)
		token := string(must(os.ReadFile("testdata/v1/page-token"))(w))
		w.equal("second page", idsOf(must(w.Search(w.ctx, mail.Request{PageToken: token}))(w).Threads), []mail.ThreadID{"b1", "a1"})
		w.send()
		w.equal("inbox after sending", w.gmail.Threads("in:inbox"), []mail.ThreadID{"b1", "a1"})
		w.undo()
		w.undo()
		w.equal("inbox after undo", w.gmail.Threads("in:inbox -is:starred"), []mail.ThreadID{"c1", "b1", "a1"})
		w.equal("notices", w.notices, []string(nil))
	})
}
