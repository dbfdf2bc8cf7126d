package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

func TestNoTokenAfterAFullLastPage(t *testing.T) {
	run(t, func(w *world) {
		// Gmail's pages hold more of the first thread, and then nothing, after the last row.
		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize, s.EmptyPages = 2, true })
		first := w.deliver(5, fakegmail.Mail{})[0]
		w.one(fakegmail.Mail{})
		w.one(fakegmail.Mail{Thread: first.Thread})
		page := must(w.Search(w.ctx, mail.Request{PageSize: 2}))(w)
		w.agrees("", page.Threads)
		w.equal("token", page.NextPageToken, "")
	})
}

func TestTokenRules(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(100, 1)
		token := must(w.Search(w.ctx, mail.Request{Query: "in:inbox", PageSize: 3}))(w).NextPageToken
		w.restart()
		for _, r := range []mail.Request{{PageToken: token}, {PageToken: " " + token + "\n", Query: " In:inbox "}} {
			r.PageSize = 3
			w.equal("second page", idsOf(must(w.Search(w.ctx, r))(w).Threads), w.gmail.Threads("in:inbox")[3:6])
		}
		w.fails(errOf(w.Search(w.ctx, mail.Request{PageToken: token, Query: "is:unread"})), mail.ErrInvalid, "another search")
		w.fails(errOf(w.SearchOffline(w.ctx, mail.Request{PageToken: token})), mail.ErrInvalid, "search of Gmail")
		for _, damaged := range []string{token[:len(token)-1], token[1:], "A" + token, "nonsense", token[:20] + "_" + token[21:]} {
			w.fails(errOf(w.Search(w.ctx, mail.Request{PageToken: damaged})), mail.ErrInvalid, "damaged")
		}
		offline := must(w.SearchOffline(w.ctx, mail.Request{PageSize: 1}))(w).NextPageToken
		w.fails(errOf(w.Search(w.ctx, mail.Request{PageToken: offline})), mail.ErrInvalid, "offline")

		w.options.Account = "other@example.com"
		w.fails(errOf(w.process().Search(w.ctx, mail.Request{PageToken: token})), mail.ErrInvalid, "another account")
	})
}

// Mail arrives and is archived between pages, listings are lost, and Gmail
// forgets its tokens. A thread that matched all along is given exactly once.
func TestWalkGivesEachThreadOnceWhileMailChanges(t *testing.T) {
	runSeeds(t, 12, func(w *world, random *rand.Rand) {
		const query = "in:inbox"
		w.gmail.Generate(200, random.Uint64())
		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize, s.EmptyPages = 5+random.IntN(60), random.IntN(3) == 0 })
		due, given := w.gmail.Threads(query), make(map[mail.ThreadID]bool)
		for r := (mail.Request{Query: query}); ; {
			r.PageSize = 1 + random.IntN(12)
			page := must(w.Search(w.ctx, r))(w)
			for _, t := range page.Threads {
				if given[t.ID] {
					w.t.Fatalf("thread %s came twice", t.ID)
				}
				given[t.ID] = true
			}
			if r.PageToken = page.NextPageToken; r.PageToken == "" {
				break
			}
			for range random.IntN(4) {
				switch some := pick(random, w.gmail.Threads(query)...); random.IntN(6) {
				case 0:
					w.one(fakegmail.Mail{})
				case 1:
					w.one(fakegmail.Mail{Thread: some})
				case 2, 3:
					for _, id := range w.gmail.Members(some) {
						w.gmail.Modify(id, nil, labels{mail.Inbox})
					}
					due = slices.DeleteFunc(due, func(id mail.ThreadID) bool { return id == some })
				case 4:
					w.gmail.ExpirePageTokens()
				case 5:
					w.check(search.ClearCache(w.ctx, w.dirs))
				}
			}
		}
		w.equal("skipped", slices.DeleteFunc(due, func(id mail.ThreadID) bool { return given[id] }), []mail.ThreadID(nil))
	})
}
