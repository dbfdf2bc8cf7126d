package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
)

// settle is long enough for the browser to finish prefetching.
const settle = 2 * time.Second

// The newest mail is numbered, with marks that each show in one place only.
func inRow(n int) string     { return fmt.Sprintf("Note%04dx", n) }
func inSummary(n int) string { return fmt.Sprintf("%s%04d@", summaryMark, n) }
func inReader(n int) string  { return fmt.Sprintf("End%04dx", n) }

const summaryMark = "copy"

// cursor is the number of the thread whose summary shows, or -1.
func cursor(text string) int {
	_, rest, _ := strings.Cut(text, summaryMark)
	n := -1
	if _, err := fmt.Sscanf(rest, "%d@", &n); err != nil {
		return -1
	}
	return n
}

func measureBrowser(b *bench) {
	keys := 15 * b.runs
	w := b.world(liveMessages)
	for n := 40 * (b.runs + 1); n >= 0; n-- {
		w.Gmail.Deliver(fakegmail.Mail{
			Subject: inRow(n), To: fakegmail.Address, Cc: inSummary(n) + "example.org",
			Text: strings.Repeat("A line that is long enough to push the end out of the snippet.\n", 8) + inReader(n),
		})
	}
	w.Output("sync", "in:anywhere")
	b.likeGmail(w)
	table(fmt.Sprintf("The browser in a %d×%d terminal, headers cached", w.Width, w.Height), "Work", "Samples", "Median", "p95", "Target", "Met")
	perFrame := func(work string, times samples) {
		row(work, len(times), times.median(), times.p95(), "p95 ≤ "+cell(frame), times.p95() <= frame)
	}

	page := b.firstPage(w)
	launch := func() time.Duration {
		screen := w.Start()
		defer b.quit(screen)
		return screen.See(page...).Sub(screen.Started)
	}
	// This launch fails if the list needs any reply.
	_, release := w.Gmail.Hold(fakegmail.AnyMethod)
	b.Cleanup(release)
	launch()
	release()
	launches := b.repeat(launch)
	row("Launch to a full list, before any reply", len(launches), launches.median(), launches.p95(), "≤ 75 ms", launches.median() <= 75*time.Millisecond)

	screen := w.Start()
	screen.See(page...)
	turns, opens := b.turnPages(screen, len(page)), b.openThreads(screen)
	perFrame("Next page", turns)
	perFrame("Open a prefetched thread", opens)
	perFrame("`j`", step(screen, "j", keys))
	screen.Press("g", "g")
	screen.See(inSummary(0))
	perFrame("`e`, archive", step(screen, "e", keys))
	perFrame("`e` held down, 30 a second", hold(screen, "e", keys))
	b.quit(screen)
}

// firstPage runs the browser for the first time, and gives the rows that fit.
func (b *bench) firstPage(w *ptytest.World) (rows []string) {
	screen := w.Start()
	defer b.quit(screen)
	screen.See(inRow(0))
	time.Sleep(settle)
	for text := screen.Text(); strings.Contains(text, inRow(len(rows))); {
		rows = append(rows, inRow(len(rows)))
	}
	return rows
}

func (b *bench) quit(screen *ptytest.Screen) {
	screen.Press("ctrl+c")
	screen.Wait()
}

// press presses a key after a pause, and gives the time of the press. The pause
// varies so that keys do not fall in step with the frames.
func press(screen *ptytest.Screen, key string) time.Time {
	time.Sleep(40*time.Millisecond + rand.N(frame))
	pressed := time.Now()
	screen.Press(key)
	return pressed
}

func (b *bench) turnPages(screen *ptytest.Screen, rows int) samples {
	defer screen.See(inSummary(0))
	defer screen.Press("g", "g")
	first := 0
	return b.repeat(func() time.Duration {
		time.Sleep(settle / 2)
		first += rows
		pressed := press(screen, "right")
		return screen.See(inRow(first), inRow(first+rows-1)).Sub(pressed)
	})
}

func (b *bench) openThreads(screen *ptytest.Screen) samples {
	n := 0
	return b.repeat(func() time.Duration {
		time.Sleep(settle)
		pressed := press(screen, "enter")
		took := screen.See(inReader(n)).Sub(pressed)
		n++
		screen.Press("u", "j")
		screen.See(inSummary(n))
		return took
	})
}

// movedPast waits for the paint that shows the cursor beyond thread n.
func movedPast(screen *ptytest.Screen, n int) time.Time {
	return screen.WaitFor("the cursor to pass "+inRow(n), func(text string) bool { return cursor(text) > n })
}

// step times a key that moves the cursor on, waiting for each paint.
func step(screen *ptytest.Screen, key string, count int) (times samples) {
	start := cursor(screen.Text())
	for i := range count {
		pressed := press(screen, key)
		times = append(times, movedPast(screen, start+i).Sub(pressed))
	}
	return times
}

// hold times such a key as a keyboard repeats it, whether or not it has painted.
func hold(screen *ptytest.Screen, key string, count int) (times samples) {
	start := cursor(screen.Text())
	presses := make(chan time.Time, count)
	go func() {
		repeat := time.NewTicker(33 * time.Millisecond)
		defer repeat.Stop()
		for range count {
			<-repeat.C
			presses <- time.Now()
			screen.Press(key)
		}
	}()
	for i := range count {
		pressed := <-presses
		times = append(times, movedPast(screen, start+i).Sub(pressed))
	}
	return times
}
