package search_test

import (
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func (w *world) changeMatches(change mail.Change, query string) {
	w.t.Helper()
	must(w.Commit(w.ctx, must(w.PlanMatches(w.ctx, change, query))(w)))(w)
	w.send()
}

func TestThousandsAreListedFirstAndChangedInBatches(t *testing.T) {
	run(t, func(w *world) {
		for range 2067 {
			w.gmail.Deliver(fakegmail.Mail{})
		}
		before := w.gmail.Snapshot()
		w.equal("count", must(w.CountMatches(w.ctx, "is:unread"))(w), 2067)
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesBatchModify, Skip: 1, LoseReply: true})
		units, _ := w.cost(func() { w.changeMatches(mail.Change{Verb: mail.MarkRead}, "is:unread") })
		w.equal("unread", len(w.gmail.Messages("is:unread")), 0)
		w.equal("batches, one of them twice", w.gmail.Stats().Calls[fakegmail.MessagesBatchModify], 4)
		w.atMost("units", units, 300)
		w.undo()
		w.equal("labels", w.gmail.Snapshot(), before)
	})
}

func TestWhatAChangeOfEveryMatchTouches(t *testing.T) {
	const work = "Label_1"
	start := mail.NewLabelSet(mail.Inbox, mail.Unread, mail.Starred, work)
	for name, c := range map[string]struct {
		change   mail.Change
		old, new mail.LabelSet
	}{
		"archive":      {mail.Change{Verb: mail.Archive}, start.Without(mail.Inbox), start.Without(mail.Inbox)},
		"read":         {mail.Change{Verb: mail.MarkRead}, start.Without(mail.Unread), start.Without(mail.Unread)},
		"unstar":       {mail.Change{Verb: mail.Unstar}, start.Without(mail.Starred), start.Without(mail.Starred)},
		"remove label": {mail.Change{Verb: mail.Relabel, Remove: mail.LabelSet{work}}, start.Without(work), start.Without(work)},
		"trash":        {mail.Change{Verb: mail.MoveToTrash}, start.Without(mail.Inbox).With(mail.Trash), start},
		"spam":         {mail.Change{Verb: mail.MarkSpam}, start.Without(mail.Inbox).With(mail.Spam), start},
		"add label":    {mail.Change{Verb: mail.Relabel, Add: mail.LabelSet{mail.Important}}, start.With(mail.Important), start},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				w.equal("label", w.gmail.Label("Work"), mail.LabelID(work))
				old := w.one(fakegmail.Mail{Labels: start, Time: time.Now().AddDate(-2, 0, 0)})
				reply := w.one(fakegmail.Mail{Labels: start, Thread: old.Thread})
				bystander := w.one(fakegmail.Mail{Labels: start})
				before := w.gmail.Snapshot()
				w.changeMatches(c.change, "older_than:1y")
				w.equal("labels", w.gmail.Snapshot(), map[mail.MessageID]mail.LabelSet{old.Message: c.old, reply.Message: c.new, bystander.Message: start})
				w.undo()
				w.equal("after undo", w.gmail.Snapshot(), before)
			})
		})
	}
}

func TestFewMatchesInAHugeInboxSpareListingItAll(t *testing.T) {
	run(t, func(w *world) {
		match := w.deliver(2, fakegmail.Mail{Subject: "xylophone"})[0]
		gone := w.one(fakegmail.Mail{Subject: "xylophone"})
		for range 300 {
			w.gmail.Deliver(fakegmail.Mail{})
		}
		w.likeGmail()
		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize = 5 })
		w.gmail.Before(fakegmail.ThreadsGet, fakegmail.Once(func() { w.gmail.Delete(gone.Message) }))
		plan := must(w.PlanMatches(w.ctx, mail.Change{Verb: mail.Archive}, "xylophone"))(w)
		w.equal("threads", plan.Threads(), []mail.ThreadID{match.Thread})
		w.equal("edits", len(plan.Edits), 2)
		w.atMost("listings", w.gmail.Stats().Calls[fakegmail.MessagesList], 5)
	})
}

func TestEveryMatchAllowsForChangesThatWait(t *testing.T) {
	run(t, func(w *world) {
		archived, trashed := w.one(fakegmail.Mail{}), w.one(fakegmail.Mail{})
		w.press(mail.Archive, w.search("")[1])
		w.equal("count", must(w.CountMatches(w.ctx, "in:inbox"))(w), 1)
		w.changeMatches(mail.Change{Verb: mail.MoveToTrash}, "in:inbox")
		w.equal("trash", w.gmail.Messages("in:trash"), []mail.Ref{trashed})
		w.equal("archived", w.gmail.LabelsOf(archived.Message), mail.LabelSet{mail.Unread})
	})
}

func TestWaitingChangeSavesAThreadFromAnyQueryThatItNoLongerMatches(t *testing.T) {
	for query, change := range map[string]mail.Change{
		"-{is:starred is:important}": {Verb: mail.Star},
		"has:nouserlabels":           {Verb: mail.Relabel, Add: mail.LabelSet{"Label_1"}},
		"in:inbox OR is:starred":     {Verb: mail.Archive},
	} {
		t.Run(query, func(t *testing.T) {
			run(t, func(w *world) {
				w.gmail.Label("Keep")
				trashed := w.one(fakegmail.Mail{})
				w.one(fakegmail.Mail{})
				must(w.Commit(w.ctx, must(w.Plan(w.ctx, change, w.search("")[:1]))(w)))(w)
				w.changeMatches(mail.Change{Verb: mail.MoveToTrash}, query)
				w.equal("trash", w.gmail.Messages("in:trash"), []mail.Ref{trashed})
			})
		})
	}
}

func TestEveryMatchInTheTrashAndInSpam(t *testing.T) {
	run(t, func(w *world) {
		outside := w.one(fakegmail.Mail{})
		w.one(fakegmail.Mail{Thread: outside.Thread, Labels: labels{mail.Trash, mail.Unread}})
		spam := w.one(fakegmail.Mail{Thread: outside.Thread, Labels: labels{mail.Spam, mail.Unread}})
		before := w.gmail.Snapshot()
		w.changeMatches(mail.Change{Verb: mail.MarkRead}, "in:trash")
		w.equal("unread", w.gmail.Messages("is:unread in:anywhere"), []mail.Ref{spam})
		w.changeMatches(mail.Change{Verb: mail.MoveToTrash}, "in:spam")
		w.equal("spam in the trash", w.gmail.LabelsOf(spam.Message), mail.LabelSet{mail.Trash, mail.Unread})
		w.changeMatches(mail.Change{Verb: mail.MoveToInbox}, "in:trash")
		w.equal("inbox", len(w.gmail.Messages("in:inbox")), 3)
		for range 3 {
			w.undo()
		}
		w.equal("after undo", w.gmail.Snapshot(), before)
	})
}
