package search_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

// roundTrips counts the waves of calls that the work waits for, and their units.
func (w *world) roundTrips(work func()) (trips, units int) {
	w.gmail.Set(func(s *fakegmail.Settings) { s.Latency, s.MethodLatency = time.Second, nil })
	units, took := w.cost(work)
	return int(took / time.Second), units
}

func TestFirstSearchTakesTwoRoundTripsAndTheNextOne(t *testing.T) {
	for _, account := range []string{fakegmail.Address, ""} {
		t.Run("account="+account, func(t *testing.T) {
			run(t, func(w *world) {
				w.gmail.Generate(1000, 1)
				w.options.Account = account
				w.restart()
				page := func() { must(w.Search(w.ctx, mail.Request{Query: "in:inbox"}))(w) }
				trips, units := w.roundTrips(page)
				w.equal("round trips", trips, 2)
				w.atMost("units", units, 620)
				for range 2 {
					trips, units = w.roundTrips(page)
					w.equal("round trips again", trips, 1)
					w.atMost("units again", units, 20)
				}
			})
		})
	}
}

func TestOlderRowsOfABrowserCostNoMoreThanTheNewest(t *testing.T) {
	run(t, func(w *world) {
		for i := range 1500 {
			w.one(fakegmail.Mail{Subject: []string{"wanted", "other"}[min(i%10, 1)]})
		}
		window := mail.Window{Query: "wanted", Rows: 30}
		var threads []mail.Thread
		page := func() {
			p := must(w.Browse(w.ctx, window, nil))(w)
			threads, window.PageToken = append(threads, p.Threads...), p.NextPageToken
		}
		page()
		w.cost(page)
		w.one(fakegmail.Mail{Thread: w.gmail.Threads("wanted")[100], Subject: "late"})
		units, _ := w.cost(func() { page(); page(); page() })
		w.atMost("units of 90 rows", units, 90*20+100)
		w.agrees("wanted", threads)
	})
}

func TestCapOfTenCallsCostsOneMoreRoundTrip(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(1000, 1)
		w.gmail.Set(func(s *fakegmail.Settings) { s.Concurrency = 10 })
		trips, _ := w.roundTrips(func() { must(w.Search(w.ctx, mail.Request{Query: "in:inbox"}))(w) })
		w.equal("round trips", trips, 3)
	})
}

func TestEachMessageIsFetchedOnce(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(200, 1)
		w.likeGmail()
		var searches sync.WaitGroup
		for range 20 {
			searches.Go(func() {
				if err := errOf(w.Search(w.ctx, mail.Request{})); err != nil {
					t.Error(err)
				}
			})
		}
		searches.Wait()
		w.one(fakegmail.Mail{Thread: w.gmail.Threads("")[3]})
		w.restart()
		w.search("in:inbox")
		w.search("")
		for id, times := range w.gmail.Stats().Fetched {
			w.atMost("gets of "+string(id), times, 1)
		}
	})
}

func TestSearchesOverNewMailWaitForQuotaAndNeverFail(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(500, 1)
		w.likeGmail()
		w.agrees("", w.search(""))
		stats := w.gmail.Stats()
		w.equal("calls refused", stats.Throttled, 0)
		w.atMost("calls in flight", stats.PeakInFlight, 25)
		select {
		case <-w.Waits():
		default:
			t.Error("the wait was not announced")
		}
	})
}

func TestMinuteSpentByAnotherProgramIsWaitedOut(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(100, 1)
		w.likeGmail()
		w.gmail.Set(func(s *fakegmail.Settings) { s.Quota = 700 })
		w.agrees("", w.search(""))
	})
}

func TestWidthNarrowsAndIsRemembered(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(300, 1)
		w.likeGmail()
		w.gmail.Set(func(s *fakegmail.Settings) { s.Concurrency = 10 })
		r := mail.Request{PageSize: 50}
		page := func() { r.PageToken = must(w.Search(w.ctx, r))(w).NextPageToken }
		trips, _ := w.roundTrips(page)
		w.atMost("round trips", trips, 8)
		w.restart()
		w.gmail.ResetStats()
		trips, _ = w.roundTrips(page)
		w.atMost("round trips of the next page", trips, 7)
		w.atMost("calls refused", w.gmail.Stats().Throttled, 1)
	})
}

func TestProcessesShareOneBudgetAndAPersonGoesFirst(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(700, 1)
		w.likeGmail()
		syncing, filling := w.process(), w.process()
		failures := make(chan error, 2)
		go func() { failures <- errOf(syncing.Sync(w.ctx, search.SyncRequest{}, nil)) }()
		go func() { failures <- filling.Fill(w.ctx) }()
		time.Sleep(50 * time.Second)
		w.atMost("units of background work", w.gmail.Stats().PeakUnits, 3000)

		old := fmt.Sprint("before:", time.Now().AddDate(0, 0, -9).Unix())
		_, took := w.cost(func() { must(w.Search(w.ctx, mail.Request{Query: old, PageSize: 50}))(w) })
		w.atMost("seconds that a search waits", int(took.Seconds()), 1)
		w.check(<-failures)
		w.check(<-failures)
		w.atMost("units in a minute", w.gmail.Stats().PeakUnits, 6000)
		w.agrees("", w.offline(""))
	})
}

func TestClockJumpsStopNoSearch(t *testing.T) {
	for _, jump := range []time.Duration{-24 * time.Hour, -30 * time.Second, 400 * 24 * time.Hour} {
		t.Run(jump.String(), func(t *testing.T) {
			run(t, func(w *world) {
				w.gmail.Generate(400, 1)
				w.likeGmail()
				r := mail.Request{PageSize: 50}
				for range 4 {
					r.PageToken = must(w.Search(w.ctx, r))(w).NextPageToken
				}
				w.options.Now = func() time.Time { return time.Now().Add(jump) }
				w.restart()
				_, took := w.cost(func() { w.equal("the rest", idsOf(w.walk(w.Search, r)), w.gmail.Threads("")[200:]) })
				w.atMost("seconds", int(took.Seconds()), 130)
			})
		})
	}
}
