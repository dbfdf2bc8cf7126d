package main

import (
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func measureArchive(b *bench) {
	const matches, others = 3000, 500
	const promotions = "category:promotions"
	w := b.world(0)
	for n := range matches + others {
		labels := []mail.LabelID{mail.Inbox, "CATEGORY_PROMOTIONS"}
		if n%((matches+others)/others) == 0 {
			labels = []mail.LabelID{mail.Inbox, mail.Unread}
		}
		w.Gmail.Deliver(fakegmail.Mail{Labels: labels})
	}
	b.likeGmail(w)
	timed := func(wantInbox int, args ...string) (time.Duration, int) {
		w.Gmail.ResetStats()
		began := time.Now()
		w.Output(args...)
		took := time.Since(began)
		if left := len(w.Gmail.Threads(inbox)); left != wantInbox {
			b.Fatalf("gskim %q left %d threads in the inbox, want %d", args, left, wantInbox)
		}
		return took, w.Gmail.Stats().Units
	}
	var archiving, undoing samples
	var archiveUnits, undoUnits int
	for range b.runs {
		w.Env["GSKIM_HOME"] = b.TempDir()
		took, units := timed(others, "archive", "--query", promotions, "--yes")
		archiving, archiveUnits = append(archiving, took), max(archiveUnits, units)
		took, units = timed(matches+others, "undo")
		undoing, undoUnits = append(undoing, took), max(undoUnits, units)
	}
	table("Every match at once, whole process, empty cache", "Work", "Time", "Units", "Target", "Met")
	row("Archive 3,000 matches", archiving.median(), archiveUnits, "≤ 5 s, ≤ 500 units", archiving.median() <= 5*time.Second && archiveUnits <= 500)
	row("Undo that", undoing.median(), undoUnits, "", "")
}
