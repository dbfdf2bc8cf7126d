package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

func randomTerm(random *rand.Rand) string {
	word := func() string { return fakegmail.Word(random.IntN(pick(random, 10, 80, 2000))) }
	person := fakegmail.Person(random.IntN(10))
	day := time.Now().AddDate(0, 0, -random.IntN(8)).Format("2006/01/02")
	return pick(random,
		word(), word(), strings.ToUpper(word()), "+"+word(), `"`+word()+" "+word()+`"`, "subject:"+word(), "subject:("+word()+" "+word()+")",
		"from:"+person.Email, `from:"`+person.Name+`"`, "cc:"+person.Email, "to:me", "from:me", "filename:pdf",
		"is:unread", "is:read", "is:starred", "is:important", "in:inbox", "in:sent", "in:trash", "in:spam", "in:anywhere",
		"label:work", "label:work-board-prep", "label:none", "category:promotions", "has:attachment", "has:userlabels",
		"after:"+day, "before:"+day, "newer_than:2d", "older_than:3d", "larger:3k", "smaller:2000")
}

func randomQuery(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(4) == 0 {
		return pick(random, "", "", "-") + randomTerm(random)
	}
	shape := pick(random, "%s %s", "%s %s", "%s AND %s", "%s OR %s", "{%s %s}", "(%s %s)", "-(%s %s)", "-{%s %s}")
	return fmt.Sprintf(shape, randomQuery(random, depth-1), randomQuery(random, depth-1))
}

func TestCacheAnswersRandomQueriesAsGmailDoes(t *testing.T) {
	runSeeds(t, 3, func(w *world, random *rand.Rand) {
		w.gmail.Generate(300, random.Uint64())
		w.syncAll(true)
		for range 120 {
			query := randomQuery(random, 3)
			found := w.walk(w.SearchOffline, mail.Request{Query: query, PageSize: 10 + random.IntN(40)})
			w.agrees(query, found)
			matches := w.gmail.Messages(query)
			for _, t := range found {
				for _, m := range t.Messages {
					w.equal("match of "+query, m.Matched, slices.Contains(matches, mail.Ref{Message: m.ID, Thread: t.ID}))
				}
			}
		}
	})
}

func TestTypingFoldsAndCompletesAndNeverFails(t *testing.T) {
	run(t, func(w *world) {
		cafe := w.one(fakegmail.Mail{From: "Zoë Müller <zoe@example.org>", Subject: "Café Überraschung", Text: "東京タワーで会いましょう"})
		w.one(fakegmail.Mail{Subject: "Budget", Text: "near or not"})
		w.syncAll(true)
		w.gmail.SetOffline(true)
		for _, text := range []string{"caf", "CAFE uberr", `"café ü`, "from:zoe mull", "東京", "タワ", "(cafe OR", "cafe is:unr", "cafe -"} {
			page := must(w.Typing(w.ctx, text, 10))(w)
			w.equal(text, idsOf(page.Threads), []mail.ThreadID{cafe.Thread})
			w.equal("marked as cached", page.FromCache, true)
		}
		w.equal("a finished word is no prefix", len(must(w.Typing(w.ctx, "caf ", 10))(w).Threads), 0)
		w.equal("completion", must(w.CompleteWord(w.ctx, "is:unread Budg"))(w), "is:unread Budget")
		w.equal("people", slices.Contains(must(w.People(w.ctx))(w), mail.Address{Name: "Zoë Müller", Email: "zoe@example.org"}), true)

		const syntax = `NEAR(a b) body:x* ^"a" '; DROP TABLE messages; -- {sender}: "" NOT \ % _ after:2026/13/`
		for end := range syntax {
			if _, err := w.Typing(w.ctx, syntax[:end], 10); err != nil && !strings.Contains(err.Error(), "only Gmail") {
				t.Fatalf("%q: %v", syntax[:end], err)
			}
		}
		w.equal("threads", len(w.offline("")), 2)
	})
}

func TestOperatorBeyondTheCacheIsNamed(t *testing.T) {
	run(t, func(w *world) {
		w.fails(errOf(w.SearchOffline(w.ctx, mail.Request{Query: "budget has:drive"})), mail.ErrInvalid, "has:drive")
		w.fails(errOf(w.Typing(w.ctx, "is:muted b", 10)), mail.ErrInvalid, "is:muted")
	})
}

func TestCrowdedAndAbsurdTimesKeepEveryMessage(t *testing.T) {
	run(t, func(w *world) {
		for range 300 {
			w.gmail.Deliver(fakegmail.Mail{})
		}
		ancient := w.gmail.Deliver(fakegmail.Mail{ID: "a1", Time: time.Unix(-1000, 0)})
		distant := w.gmail.Deliver(fakegmail.Mail{ID: "a2", Time: time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)})
		w.syncAll(false)
		ids := idsOf(w.offline(""))
		w.equal("ends", []mail.ThreadID{ids[0], ids[len(ids)-1]}, []mail.ThreadID{distant.Thread, ancient.Thread})
		w.equal("threads", slices.Sorted(slices.Values(ids)), slices.Sorted(slices.Values(w.gmail.Threads(""))))
	})
}

func TestSyncResumesAndItsEstimateAllowsForTheQuota(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(500, 1)
		w.likeGmail()
		ctx, cancel := context.WithTimeout(w.ctx, 30*time.Second)
		defer cancel()
		first, err := w.Sync(ctx, search.SyncRequest{}, nil)
		if !errors.Is(err, context.DeadlineExceeded) || first.Done == 0 || first.Total != len(w.gmail.Threads("")) {
			t.Fatalf("got %+v, %v", first, err)
		}
		w.restart()
		var last search.SyncProgress
		_, took := w.cost(func() { last = must(w.Sync(w.ctx, search.SyncRequest{}, nil))(w) })
		w.equal("done", last.Done, last.Total)
		w.atMost("error of the estimate in seconds", int((took - first.Left).Abs().Seconds()), 62)
		for id, times := range w.gmail.Stats().Fetched {
			w.atMost("gets of "+string(id), times, 1)
		}
	})
}

func TestRecentQueriesSurviveARestart(t *testing.T) {
	run(t, func(w *world) {
		for _, query := range []string{"a", "b", " ", "a "} {
			w.check(w.RememberQuery(w.ctx, query))
		}
		w.restart()
		w.equal("queries", must(w.RecentQueries(w.ctx))(w), []string{"a", "b"})
	})
}
