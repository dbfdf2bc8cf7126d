package search_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func TestSearchGivesGmailsThreadsInOrder(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(300, 1)
		for _, query := range []string{"in:inbox", "", "is:unread project", "label:work-board-prep", "in:trash", "in:spam", "xylophone"} {
			w.agrees(query, w.search(query))
		}
	})
}

func TestPageSizes(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(150, 1)
		for asked, want := range map[int]int{0: 20, 1: 1, 50: 50, 51: 50} {
			w.equal("threads", len(must(w.Search(w.ctx, mail.Request{PageSize: asked}))(w).Threads), want)
		}
		w.fails(errOf(w.Search(w.ctx, mail.Request{PageSize: -1})), mail.ErrInvalid, "-1")
	})
}

func TestThreadPartlyInTheTrash(t *testing.T) {
	run(t, func(w *world) {
		kept := w.one(fakegmail.Mail{Labels: labels{mail.Inbox}})
		trashed := w.one(fakegmail.Mail{Thread: kept.Thread, Labels: labels{mail.Trash, mail.Unread}})
		spam := w.one(fakegmail.Mail{Thread: kept.Thread, Labels: labels{mail.Spam}})

		found := w.search("in:inbox")[0]
		w.equal("messages", membersOf(found), []mail.MessageID{kept.Message})
		w.equal("unread", found.Has(mail.Unread), false)
		withTrash := must(w.Search(w.ctx, mail.Request{IncludeTrash: true}))(w).Threads[0]
		w.equal("with trash", membersOf(withTrash), []mail.MessageID{kept.Message, trashed.Message})
		w.equal("anywhere", membersOf(w.search("in:anywhere")[0]), []mail.MessageID{kept.Message, trashed.Message, spam.Message})
	})
}

func TestIncludeTrashNeverAddsSpamEvenAfterAnOr(t *testing.T) {
	run(t, func(w *world) {
		trashed := w.one(fakegmail.Mail{Subject: "apples", Labels: labels{mail.Trash}})
		w.one(fakegmail.Mail{Subject: "apples pears", Labels: labels{mail.Spam}})
		found := w.walk(w.Search, mail.Request{Query: "apples OR pears", IncludeTrash: true})
		w.equal("threads", idsOf(found), []mail.ThreadID{trashed.Thread})
	})
}

func TestAllMessagesComeWhenOnlyTheLastMatches(t *testing.T) {
	run(t, func(w *world) {
		first := w.deliver(7, fakegmail.Mail{Text: "hay"})[0]
		last := w.one(fakegmail.Mail{Thread: first.Thread, Text: "needle"})
		found := w.search("needle")[0]
		w.equal("messages", membersOf(found), w.gmail.Members(first.Thread))
		for _, m := range found.Messages {
			w.equal("matched", m.Matched, m.ID == last.Message)
		}
	})
}

func TestTotalIsExactOrAbsent(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(700, 1)
		for range 3 {
			w.deliver(2, fakegmail.Mail{Subject: "xylophone"})
		}
		w.equal("few", must(w.Search(w.ctx, mail.Request{Query: "xylophone", PageSize: 2}))(w).Total, 3)
		w.equal("more than a listing", must(w.Search(w.ctx, mail.Request{}))(w).Total, 0)
	})
}

func TestDatesMeanTheUsersMidnight(t *testing.T) {
	run(t, func(w *world) {
		tokyo := time.FixedZone("Tokyo", 9*60*60)
		w.options.Now = func() time.Time { return time.Now().In(tokyo) }
		w.restart()
		late := w.one(fakegmail.Mail{Time: time.Date(2026, time.April, 15, 23, 59, 59, 0, tokyo)})
		midnight := w.one(fakegmail.Mail{Time: time.Date(2026, time.April, 16, 0, 0, 0, 0, tokyo)})
		morning := w.one(fakegmail.Mail{Time: time.Date(2026, time.April, 16, 8, 0, 0, 0, tokyo)})
		for _, find := range []func(string) []mail.Thread{w.search, w.offline} {
			w.equal("after", idsOf(find("after:2026/04/16")), []mail.ThreadID{morning.Thread, midnight.Thread})
			w.equal("before", idsOf(find("before:16.04.2026")), []mail.ThreadID{late.Thread})
		}
	})
}

func TestBadQueryCostsNoCall(t *testing.T) {
	run(t, func(w *world) {
		for query, cause := range map[string]string{
			"after:2026/02/30": "2026/02/30", strings.Repeat("a ", 1<<20): "characters", strings.Repeat("(", 21) + "a": "nests",
		} {
			w.fails(errOf(w.Search(w.ctx, mail.Request{Query: query})), mail.ErrInvalid, cause)
		}
		w.equal("calls", len(w.gmail.Stats().Log), 0)
	})
}

func TestPassingFaultsLoseNoRow(t *testing.T) {
	for name, fault := range map[string]fakegmail.Fault{
		"429":          {Status: http.StatusTooManyRequests, Reason: "rateLimitExceeded"},
		"403 rate":     {Status: http.StatusForbidden, Reason: "rateLimitExceeded"},
		"403 user":     {Status: http.StatusForbidden, Reason: "userRateLimitExceeded"},
		"503":          {Status: http.StatusServiceUnavailable, Reason: "backendError"},
		"precondition": {Status: http.StatusBadRequest, Reason: "failedPrecondition", Message: "Precondition check failed."},
		"lost reply":   {LoseReply: true},
		"stall":        {Stall: true},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				w.gmail.Generate(40, 1)
				for _, fault.Method = range []fakegmail.Method{fakegmail.MessagesList, fakegmail.MessagesGet, fakegmail.ThreadsGet, fakegmail.GetProfile} {
					w.gmail.Fail(fault)
				}
				w.agrees("", w.search(""))
			})
		})
	}
}

func TestLastingFaultsNameTheirCause(t *testing.T) {
	for words, c := range map[string]struct {
		fault fakegmail.Fault
		kind  mail.Kind
	}{
		"keeps failing":  {fakegmail.Fault{Status: 503, Reason: "backendError"}, mail.ErrUnreachable},
		"in time":        {fakegmail.Fault{Stall: true}, mail.ErrUnreachable},
		"cannot reach":   {fakegmail.Fault{LoseReply: true}, mail.ErrUnreachable},
		"throttling":     {fakegmail.Fault{Status: 429, Reason: "rateLimitExceeded"}, mail.ErrThrottled},
		"for today":      {fakegmail.Fault{Status: 403, Reason: "dailyLimitExceeded"}, mail.ErrThrottled},
		"gskim login":    {fakegmail.Fault{Status: 401, Reason: "authError"}, mail.ErrSignIn},
		"tick every box": {fakegmail.Fault{Status: 403, Reason: "insufficientPermissions"}, mail.ErrSignIn},
		"example.com/on": {fakegmail.Fault{Status: 403, Reason: "accessNotConfigured", Message: "Visit https://example.com/on"}, mail.ErrRefused},
		"Mail service":   {fakegmail.Fault{Status: 400, Reason: "failedPrecondition", Message: "Mail service not enabled"}, mail.ErrRefused},
	} {
		t.Run(words, func(t *testing.T) {
			run(t, func(w *world) {
				c.fault.Count = fakegmail.Forever
				w.gmail.Fail(c.fault)
				w.fails(errOf(w.Search(w.ctx, mail.Request{})), c.kind, words)
			})
		})
	}
}

func TestThreadThatCannotBeHadFailsTheSearchByName(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(10, 1)
		broken := w.one(fakegmail.Mail{})
		w.gmail.Fail(fakegmail.Fault{ID: string(broken.Message), Status: 500, Reason: "backendError", Count: fakegmail.Forever})
		w.fails(errOf(w.Search(w.ctx, mail.Request{})), mail.ErrUnreachable, string(broken.Thread))
	})
}

func TestThreadDeletedDuringASearchGivesItsPlaceToTheNext(t *testing.T) {
	run(t, func(w *world) {
		old, middle, gone := w.one(fakegmail.Mail{}), w.one(fakegmail.Mail{}), w.one(fakegmail.Mail{})
		w.gmail.Before(fakegmail.MessagesGet, fakegmail.Once(func() { w.gmail.Delete(gone.Message) }))
		page := must(w.Search(w.ctx, mail.Request{PageSize: 2}))(w)
		w.equal("threads", idsOf(page.Threads), []mail.ThreadID{middle.Thread, old.Thread})
		w.equal("token", page.NextPageToken, "")
	})
}

func TestCancelledSearchEndsAtOnce(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(40, 1)
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesGet, Stall: true})
		ctx, cancel := context.WithTimeout(w.ctx, time.Second)
		defer cancel()
		var err error
		_, took := w.cost(func() { err = errOf(w.Search(ctx, mail.Request{})) })
		if !errors.Is(err, context.DeadlineExceeded) || took != time.Second {
			t.Fatalf("got %v after %v", err, took)
		}
		w.agrees("", w.search(""))
	})
}

func TestBrowseShowsRowsInTheirFinalPlacesWithAttachments(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(200, 1)
		w.likeGmail()
		var partials []mail.Page
		page := must(w.Browse(w.ctx, mail.Window{Rows: 60}, func(p mail.Page) { partials = append(partials, p) }))(w)
		w.equal("threads", idsOf(page.Threads), w.gmail.Threads("")[:60])
		w.equal("first paint is loaded", slices.ContainsFunc(partials[0].Threads, mail.Thread.Loaded), false)
		for _, p := range partials {
			w.equal("places", idsOf(p.Threads), idsOf(page.Threads))
		}
		attached := w.gmail.Messages("has:attachment")
		for _, t := range page.Threads {
			for _, m := range t.Messages {
				w.equal("attachment", m.HasAttachment, slices.Contains(attached, mail.Ref{Message: m.ID, Thread: t.ID}))
			}
		}
	})
}

func TestRememberedListNeedsNoNetwork(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(200, 1)
		w.fails(errOf(w.Remembered(w.ctx, "in:inbox", 10)), mail.ErrNotFound, "not been seen")
		live := must(w.Browse(w.ctx, mail.Window{Query: "in:inbox", Rows: 10}, nil))(w)
		w.restart()
		w.gmail.SetOffline(true)
		remembered := must(w.Remembered(w.ctx, "in:inbox", 30))(w)
		w.equal("threads", remembered.Threads, live.Threads)

		w.gmail.SetOffline(false)
		next := must(w.Browse(w.ctx, mail.Window{PageToken: remembered.NextPageToken, Rows: 5}, nil))(w)
		w.equal("next page", idsOf(next.Threads), w.gmail.Threads("in:inbox")[10:15])
	})
}
