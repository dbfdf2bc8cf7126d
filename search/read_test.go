package search_test

import (
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
	"gskim/search/mailtext"
)

func TestEachBodyIsFetchedOnceAndNothingIsMarkedRead(t *testing.T) {
	run(t, func(w *world) {
		first := w.deliver(3, fakegmail.Mail{Text: "early words", Detach: true})[0]
		w.fails(errOf(w.ReadOffline(w.ctx, first.Thread)), mail.ErrNotFound, "not in the cache")
		must(w.Read(w.ctx, first.Thread))(w)
		w.one(fakegmail.Mail{Thread: first.Thread, HTML: "<p>late words</p>"})
		thread := must(w.Read(w.ctx, mail.ThreadID(" "+strings.ToUpper(string(first.Thread)))))(w)
		w.equal("first body", strings.TrimSpace(mailtext.Text(*thread.Messages[0].Body)), "early words")
		w.equal("last body", strings.TrimSpace(mailtext.Text(*thread.Messages[3].Body)), "late words")
		for id, times := range w.gmail.Stats().Fetched {
			w.equal("gets of "+string(id), times, 1)
			w.equal("unread", w.gmail.LabelsOf(id).Has(mail.Unread), true)
		}
		w.gmail.SetOffline(true)
		w.equal("offline", must(w.ReadOffline(w.ctx, first.Thread))(w), thread)
		w.equal("bodies", must(w.Bodies(w.ctx, w.offline("")[0], mail.Foreground))(w).Messages[3].Body, thread.Messages[3].Body)
	})
}

func TestBadThreadIDs(t *testing.T) {
	run(t, func(w *world) {
		w.fails(errOf(w.Read(w.ctx, "../profile")), mail.ErrInvalid, "not a thread id")
		w.fails(errOf(w.Read(w.ctx, "abc123")), mail.ErrNotFound, "abc123")
	})
}

// attach delivers a message with a file for each text, and gives the files.
func (w *world) attach(texts ...string) (files []mail.File) {
	m := fakegmail.Mail{Text: "Some files"}
	for _, text := range texts {
		m.Attachments = append(m.Attachments, fakegmail.Attachment{Name: "a.pdf", Data: text})
	}
	ref := w.one(m)
	for _, attachment := range must(w.Read(w.ctx, ref.Thread))(w).Messages[0].Body.Attachments {
		files = append(files, mail.File{Message: ref.Message, Attachment: attachment})
	}
	return files
}

func (w *world) download(files ...mail.File) (texts []string) {
	for file, err := range w.Attachments(w.ctx, files) {
		w.check(err)
		texts = append(texts, string(file.Data))
	}
	return texts
}

func TestAttachmentIsFoundAgainWhenItsIDHasGoneStale(t *testing.T) {
	run(t, func(w *world) {
		files := w.attach("first", "second")
		w.gmail.Before(fakegmail.AttachmentsGet, fakegmail.Once(w.gmail.ExpireAttachmentIDs))
		w.equal("data", w.download(files[1]), []string{"second"})
		before := w.gmail.Stats().Units
		w.equal("next file", w.download(files[0]), []string{"first"})
		w.equal("its units", w.gmail.Stats().Units-before, 20)
	})
}

func TestTheFilesOfAMessageComeSideBySideAndInOrder(t *testing.T) {
	run(t, func(w *world) {
		files := append(w.attach("a", "b", "c", "d"), w.attach("e", "f")...)
		trips, _ := w.roundTrips(func() { w.equal("data", w.download(files...), strings.Fields("a b c d e f")) })
		w.equal("round trips", trips, 4)
	})
}
