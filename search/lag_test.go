package search_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

// Gmail does not promise that its search index and its history keep step.

func TestLaggingIndexDoesNotBringArchivedThreadsBack(t *testing.T) {
	run(t, func(w *world) {
		kept := w.one(fakegmail.Mail{Subject: "kept"})
		w.one(fakegmail.Mail{Subject: "old"})
		w.search("in:inbox")
		for range 30 {
			w.one(fakegmail.Mail{Subject: "old"})
		}
		defer w.gmail.LagIndex()()
		w.changeMatches(mail.Change{Verb: mail.Archive}, "subject:old")
		must(w.Poll(w.ctx))(w)
		w.restart()
		units, _ := w.cost(func() { w.equal("inbox", idsOf(w.search("in:inbox")), []mail.ThreadID{kept.Thread}) })
		w.atMost("units", units, 20)
		w.changeMatches(mail.Change{Verb: mail.MoveToTrash}, "in:inbox")
		w.equal("trash", w.gmail.Messages("in:trash"), []mail.Ref{kept})
	})
}

func TestListIsAskedForAgainOnceTheIndexHasHadTime(t *testing.T) {
	run(t, func(w *world) {
		must(w.Poll(w.ctx))(w)
		catchUp := w.gmail.LagIndex()
		w.one(fakegmail.Mail{})
		early := must(w.Poll(w.ctx))(w)
		w.search("in:inbox")
		catchUp()
		time.Sleep(2 * time.Minute)
		late := must(w.Poll(w.ctx))(w)
		w.equal("revision is the same", late.Revision == early.Revision, false)
		time.Sleep(time.Hour)
		w.equal("quiet revision", must(w.Poll(w.ctx))(w), late)
	})
}

func TestReplyThatTheIndexLacksIsNotMissed(t *testing.T) {
	run(t, func(w *world) {
		first := w.one(fakegmail.Mail{})
		must(w.Poll(w.ctx))(w)
		defer w.gmail.LagIndex()()
		w.one(fakegmail.Mail{Thread: first.Thread, Labels: labels{mail.Sent}})
		must(w.Poll(w.ctx))(w)
		w.agrees("in:inbox", w.search("in:inbox"))
	})
}

func TestLaggingIndexDoesNotSpoilTheCacheAfterHistoryExpired(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(60, 1)
		w.syncAll(false)
		inbox := w.search("in:inbox")
		w.press(mail.Archive, inbox[0])
		w.gmail.ExpireHistory()
		catchUp := w.gmail.LagIndex()
		w.send()
		must(w.Poll(w.ctx))(w)
		w.gmail.Modify(inbox[1].Messages[0].ID, labels{"Work", mail.Starred}, nil)
		w.one(fakegmail.Mail{Thread: inbox[2].ID})
		w.syncAll(false)
		catchUp()
		w.equal("cache", labelsOf(w.offline("in:anywhere")), w.gmail.Snapshot())
	})
}

func TestMatchThatHistoryLacksIsGivenOnALaterPage(t *testing.T) {
	run(t, func(w *world) {
		old := w.one(fakegmail.Mail{Subject: "plan"})
		w.search("")
		w.search("")
		defer w.gmail.LagHistory()()
		w.one(fakegmail.Mail{Thread: old.Thread, Text: "xylophone"})
		w.deliver(1, fakegmail.Mail{Text: "xylophone"})
		w.deliver(1, fakegmail.Mail{Text: "xylophone"})
		w.agrees("xylophone", w.walk(w.Search, mail.Request{Query: "xylophone", PageSize: 1}))
	})
}

// Whichever of the two lags while mail changes and is searched, nothing wrong stays.
func TestCacheConvergesAfterALag(t *testing.T) {
	runSeeds(t, 6, func(w *world, random *rand.Rand) {
		w.gmail.Generate(60, random.Uint64())
		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize = pick(random, 0, 25) })
		must(w.Search(w.ctx, mail.Request{PageSize: 1 + random.IntN(50)}))(w)
		pick(random, func() {}, w.gmail.ExpireHistory)()
		must(w.Poll(w.ctx))(w)
		catchUp := pick(random, w.gmail.LagIndex, w.gmail.LagHistory)()
		for range 12 {
			for range 3 {
				w.changeMail(random)
			}
			if query := pick(random, "", "in:inbox", "is:starred", "in:trash"); random.IntN(4) == 0 {
				must(w.Sync(w.ctx, search.SyncRequest{Query: query}, nil))(w)
			} else {
				must(w.Search(w.ctx, mail.Request{Query: query, PageSize: 8}))(w)
			}
			time.Sleep(time.Second)
		}
		catchUp()
		for _, query := range []string{"in:inbox", "is:starred", "in:anywhere"} {
			w.agrees(query, w.search(query))
		}
	})
}
