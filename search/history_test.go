package search_test

import (
	"context"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

func TestChangesByOtherClientsCostNoGet(t *testing.T) {
	run(t, func(w *world) {
		refs := w.deliver(3, fakegmail.Mail{})
		w.search("")
		before := must(w.Poll(w.ctx))(w)
		w.equal("quiet revision", must(w.Poll(w.ctx))(w), before)

		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize, s.EmptyPages = 1, true })
		w.gmail.Modify(refs[0].Message, labels{mail.Starred, "New label"}, labels{mail.Unread})
		w.gmail.Modify(refs[1].Message, nil, labels{mail.Inbox})
		w.gmail.Delete(refs[2].Message)
		w.gmail.ResetStats()
		after := must(w.Poll(w.ctx))(w)
		w.equal("revision is the same", after.Revision == before.Revision, false)
		w.equal("unread", []int{before.InboxUnread, after.InboxUnread}, []int{1, 0})
		w.equal("cache", labelsOf(w.offline("label:new-label")), w.gmail.Snapshot())
		w.equal("gets", len(w.gmail.Stats().Fetched), 0)
	})
}

func TestExpiredHistoryOnAQuietMailboxDoesNotLoop(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(60, 1)
		w.search("")
		w.gmail.Modify(w.gmail.Messages("is:unread")[0].Message, nil, labels{mail.Unread})
		w.gmail.ExpireHistory()
		w.agrees("", w.search(""))
		units, _ := w.cost(func() { must(w.Search(w.ctx, mail.Request{}))(w) })
		w.atMost("units of the next search", units, 20)
	})
}

func TestVerifyingTwentyThousandMessagesAgainIsCheap(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a large cache")
	}
	run(t, func(w *world) {
		w.gmail.Generate(20_000, 1)
		w.check(w.Fill(w.ctx))
		// Filling takes whole threads, which reach a little past its bound.
		if filled := must(search.Inspect(w.ctx, w.dirs))(w).Messages; filled < search.FillBound || filled > search.FillBound+100 {
			t.Fatalf("the fill cached %d messages", filled)
		}
		w.syncAll(false)
		all := w.gmail.Messages("")
		for i := 0; i < len(all); i += 400 {
			w.gmail.Modify(all[i].Message, labels{mail.Starred}, labels{mail.Inbox})
			w.gmail.Delete(all[i+1].Message)
		}
		w.gmail.ExpireHistory()
		units, _ := w.cost(func() { w.syncAll(false) })
		w.atMost("units", units, 1000)
		w.agrees("is:starred", w.offline("is:starred"))
		w.equal("messages", must(search.Inspect(w.ctx, w.dirs))(w).Messages, len(w.gmail.Snapshot()))
	})
}

func TestReplyAroundTheFirstRunIsNotMissed(t *testing.T) {
	run(t, func(w *world) {
		first := w.one(fakegmail.Mail{})
		// The reply comes after the listings, and before the start of history.
		w.gmail.Set(func(s *fakegmail.Settings) {
			s.MethodLatency = map[fakegmail.Method]time.Duration{fakegmail.GetProfile: time.Second}
		})
		w.gmail.Before(fakegmail.GetProfile, fakegmail.Once(func() { w.gmail.Deliver(fakegmail.Mail{Thread: first.Thread, Labels: labels{mail.Sent}}) }))
		w.search("in:inbox")
		w.agrees("in:inbox", w.search("in:inbox"))
	})
}

func TestSlowAnswerDoesNotOverwriteNewerHistory(t *testing.T) {
	run(t, func(w *world) {
		must(w.Poll(w.ctx))(w)
		ref, other := w.one(fakegmail.Mail{}), w.process()
		w.gmail.After(fakegmail.MessagesGet, fakegmail.Once(func() {
			w.gmail.Modify(ref.Message, labels{mail.Starred}, labels{mail.Unread})
			if err := errOf(other.Poll(w.ctx)); err != nil {
				t.Error(err)
			}
		}))
		w.search("")
		w.equal("cache", labelsOf(w.offline("")), w.gmail.Snapshot())
	})
}

// meddle makes one random change as another client or the network would.
func (w *world) meddle(random *rand.Rand) {
	switch random.IntN(12) {
	case 0:
		w.gmail.ExpireHistory()
	case 1:
		w.gmail.Fail(randomFault(random))
	default:
		w.changeMail(random)
	}
}

func (w *world) changeMail(random *rand.Rand) {
	some := pick(random, w.gmail.Messages("in:anywhere")...)
	label := func() labels {
		return labels{pick(random, mail.Inbox, mail.Unread, mail.Starred, mail.Trash, mail.Spam, "Work", "Fresh")}
	}
	switch random.IntN(10) {
	case 0, 1:
		w.gmail.Deliver(fakegmail.Mail{})
	case 2, 3:
		w.gmail.Deliver(fakegmail.Mail{Thread: some.Thread, Labels: label()})
	case 4, 5:
		w.gmail.Modify(some.Message, label(), nil)
	case 6, 7:
		w.gmail.Modify(some.Message, nil, label())
	case 8:
		w.gmail.Delete(some.Message)
	case 9:
		w.gmail.DeleteLabel(w.gmail.Label("Fresh"))
	}
}

func randomFault(random *rand.Rand) fakegmail.Fault {
	fault := pick(random,
		fakegmail.Fault{Status: 503, Reason: "backendError"}, fakegmail.Fault{Status: 429, Reason: "rateLimitExceeded"},
		fakegmail.Fault{LoseReply: true}, fakegmail.Fault{Stall: true})
	fault.Skip, fault.Count = random.IntN(6), pick(random, 1, 2, 12)
	return fault
}

// Two processes search, read and sync while the mailbox changes under their calls.
func TestCacheConvergesToGmail(t *testing.T) {
	runSeeds(t, 12, func(w *world, random *rand.Rand) {
		w.gmail.Generate(40, random.Uint64())
		w.gmail.Set(fakegmail.LikeGmail)
		w.gmail.Set(func(s *fakegmail.Settings) {
			s.Quota, s.PageSize, s.EmptyPages = 0, pick(random, 0, 7, 25), random.IntN(4) == 0
		})
		processes := []*search.Service{w.Service, w.process()}
		var busy sync.WaitGroup
		for range 40 {
			s, thread := pick(random, processes...), pick(random, w.gmail.Threads("in:anywhere")...)
			query, patience := pick(random, "", "in:inbox", "is:starred", "in:trash"), pick(random, 200*time.Millisecond, time.Minute, time.Minute)
			work := pick(random,
				func(ctx context.Context) error { return errOf(s.Search(ctx, mail.Request{Query: query, PageSize: 8})) },
				func(ctx context.Context) error { return errOf(s.Browse(ctx, mail.Window{Query: query, Rows: 30}, nil)) },
				func(ctx context.Context) error { return errOf(s.Read(ctx, thread)) },
				func(ctx context.Context) error { return errOf(s.Poll(ctx)) },
				func(ctx context.Context) error { return errOf(s.Sync(ctx, search.SyncRequest{Query: query}, nil)) },
			)
			busy.Go(func() {
				ctx, cancel := context.WithTimeout(w.ctx, patience)
				defer cancel()
				_ = work(ctx) // faults may fail it
			})
			for range random.IntN(5) {
				time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond)
				w.meddle(random)
			}
		}
		busy.Wait()
		w.gmail.ClearFaults()
		time.Sleep(5 * time.Minute)
		if random.IntN(2) == 0 {
			w.agrees("in:anywhere", w.search("in:anywhere"))
		}
		w.syncAll(false)
		w.equal("cache", labelsOf(w.offline("in:anywhere")), w.gmail.Snapshot())
		for _, query := range []string{"in:inbox", "is:unread", "label:work"} {
			w.agrees(query, w.offline(query))
		}
	})
}

func TestDeletedLabelLeavesTheCacheThoughHistoryIsSilent(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Set(func(s *fakegmail.Settings) { s.QuietLabelDeletion = true })
		w.one(fakegmail.Mail{Labels: labels{mail.Inbox, "Gone", "Renamed"}})
		w.search("")
		w.gmail.DeleteLabel(w.gmail.Label("Gone"))
		w.gmail.RenameLabel(w.gmail.Label("Renamed"), "New name")
		w.agrees("label:new-name", w.search("label:new-name"))
	})
}

func TestListingThatBreaksOffIsNotTakenForAnEmptyLabel(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(60, 1)
		w.syncAll(false)
		before := w.gmail.Snapshot()
		w.gmail.Set(func(s *fakegmail.Settings) { s.PageSize = 10 })
		w.options.HTTP = w.rewriting(func(query url.Values) {
			if query.Get("labelIds") == "INBOX" && query.Has("pageToken") {
				query.Set("pageToken", "forgotten")
			}
		})
		w.restart()
		w.fails(errOf(w.PlanMatches(w.ctx, mail.Change{Verb: mail.MoveToTrash}, "in:inbox")), mail.ErrUnreachable, "try again")
		w.gmail.ExpireHistory()
		w.fails(errOf(w.Sync(w.ctx, search.SyncRequest{}, nil)), mail.ErrUnreachable, "try again")
		w.equal("cache", labelsOf(w.offline("in:anywhere")), before)
	})
}

func TestVerifyingAgainKeepsTheOldestMessageIfAfterIsExclusive(t *testing.T) {
	run(t, func(w *world) {
		w.options.HTTP = w.rewriting(func(query url.Values) {
			if second, err := strconv.Atoi(strings.TrimPrefix(query.Get("q"), "after:")); err == nil {
				query.Set("q", "after:"+strconv.Itoa(second+1))
			}
		})
		w.restart()
		for range 10 {
			w.one(fakegmail.Mail{})
		}
		w.syncAll(false)
		w.gmail.ExpireHistory()
		must(w.Sync(w.ctx, search.SyncRequest{Query: "is:starred"}, nil))(w)
		w.equal("cache", labelsOf(w.offline("")), w.gmail.Snapshot())
	})
}

func TestDraftThatWasSavedAgainOpensAsItIsNow(t *testing.T) {
	run(t, func(w *world) {
		draft := w.one(fakegmail.Mail{Labels: labels{mail.Draft}, Text: "one"})
		w.search("in:drafts")
		for _, between := range []func(){func() {}, w.gmail.ExpireHistory, func() { w.check(search.ClearCache(w.ctx, w.dirs)) }} {
			seen := w.search("in:drafts")[0]
			saved := w.one(fakegmail.Mail{Thread: draft.Thread, Labels: labels{mail.Draft}, Text: "more"})
			w.gmail.Delete(draft.Message)
			draft = saved
			between()
			if read, err := w.Bodies(w.ctx, seen, mail.Foreground); err != nil || len(read.Messages) != 1 || read.Messages[0].Body == nil {
				t.Errorf("opening the draft gave %v and the error %v", membersOf(read), err)
			}
			w.equal("members", membersOf(w.search("in:drafts")[0]), []mail.MessageID{draft.Message})
		}
	})
}

func TestHundredsOfLabelsAreNotListedToVerifyAFewThreads(t *testing.T) {
	run(t, func(w *world) {
		for i := range 300 {
			w.gmail.Label("Project " + strconv.Itoa(i))
		}
		for range 5 {
			w.one(fakegmail.Mail{Labels: labels{"Project 7"}})
		}
		w.syncAll(false)
		w.gmail.Modify(w.gmail.Messages("")[0].Message, labels{"Project 299"}, nil)
		w.gmail.ExpireHistory()
		units, _ := w.cost(func() { w.syncAll(false) })
		w.atMost("units", units, 300)
		w.equal("cache", labelsOf(w.offline("")), w.gmail.Snapshot())
	})
}

func TestThreadLongerThanAListingComesWhole(t *testing.T) {
	run(t, func(w *world) {
		w.deliver(700, fakegmail.Mail{})
		w.agrees("in:inbox", w.search("in:inbox"))
		w.press(mail.Archive, w.search("in:inbox")...)
		w.send()
		w.equal("inbox", len(w.gmail.Messages("in:inbox")), 0)
	})
}
