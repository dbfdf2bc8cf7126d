package search_test

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"gskim/search"
	"gskim/search/mail"
)

// Two hours of use on a simulated clock. It runs alone, as it measures the process.
func TestSoakLeavesMemoryAndGoroutinesFlat(t *testing.T) {
	if testing.Short() {
		t.Skip("makes thousands of calls")
	}
	synctest.Test(t, func(t *testing.T) {
		w, random := newWorld(t), rand.New(rand.NewPCG(1, 0))
		w.gmail.Generate(150, 1)
		w.likeGmail()
		halfHour := func() (heap, goroutines int) {
			for range 120 {
				// Faults may fail any of these.
				page, _ := w.Browse(w.ctx, mail.Window{Query: pick(random, "", "in:inbox", "is:unread", randomTerm(random)), Rows: 20}, func(mail.Page) {})
				if len(page.Threads) > 0 {
					thread := pick(random, page.Threads...)
					_, _ = w.Bodies(w.ctx, thread, mail.Prefetch)
					w.press(pick(random, mail.Archive, mail.MoveToInbox, mail.Star, mail.MarkRead), thread)
				}
				_, _ = w.Typing(w.ctx, randomTerm(random), 20)
				_, _ = w.Deliver(w.ctx, nil)
				_, _ = w.Poll(w.ctx)
				w.meddle(random)
				time.Sleep(15 * time.Second)
			}
			w.gmail.ClearFaults()
			time.Sleep(5 * time.Minute)
			w.gmail.ResetStats()
			runtime.GC()
			runtime.GC() // the second empties the pools
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			return int(memory.HeapAlloc), runtime.NumGoroutine()
		}
		firstHeap, firstGoroutines := halfHour()
		for range 3 {
			heap, goroutines := halfHour()
			t.Logf("heap %+d KB, goroutines %+d", (heap-firstHeap)>>10, goroutines-firstGoroutines)
			w.atMost("growth of the heap, the fake's new mail included", heap-firstHeap, 1<<20)
			w.atMost("goroutines", goroutines, firstGoroutines)
		}
		w.send()
		w.agrees("", w.search(""))
		w.check(search.Check(w.ctx, w.dirs))
	})
}
