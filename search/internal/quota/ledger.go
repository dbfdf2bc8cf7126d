package quota

import (
	"time"

	"gskim/search/mail"
)

const (
	// window is a little over Gmail's minute, since Gmail counts a call when it
	// arrives and the ledger when it leaves. A sliding window stays under a
	// fixed one wherever that starts; a token bucket does not.
	window = 62
	// MaxWidth is the most calls ever in flight.
	MaxWidth = 25
	minWidth = 3
	// widenEvery is how long a narrowed width takes to win back one call.
	widenEvery = 20 * time.Second
	// LongestPause bounds every stored deadline, so that a clock which was set
	// back cannot stop all calls for hours.
	LongestPause = 90 * time.Second

	ledgerVersion = 1
)

// ledger is what the processes of one account share. It has a fixed size, and
// its fields are exported for encoding/binary.
type ledger struct {
	Version int64
	Seconds [window]second
	// PausedUntil is when Gmail will take calls again, in Unix milliseconds.
	PausedUntil int64
	// UrgentUntil holds background work back while a person waits for units.
	UrgentUntil int64
	Width       int64
	NarrowedAt  int64
}

// second is what was spent in one second of the clock.
type second struct {
	Unix       int64
	Units      int32
	Background int32
}

func (l *ledger) record(unix int64, units, background int32) {
	slot := &l.Seconds[unix%window]
	if slot.Unix != unix {
		*slot = second{Unix: unix}
	}
	slot.Units += units
	slot.Background += background
}

// spend records the units and returns 0, or says how long to wait for them.
func (l *ledger) spend(now time.Time, limit, units int, priority mail.Priority) time.Duration {
	wait := until(now, l.PausedUntil)
	if limit > 0 {
		wait = max(wait, l.waitForRoom(now, limit, units, priority))
	}
	background := units
	if !priority.Background() {
		background = 0
		if wait > 0 {
			l.UrgentUntil = now.Add(wait + time.Second).UnixMilli()
		}
	} else {
		wait = max(wait, until(now, l.UrgentUntil))
	}
	if wait == 0 {
		l.record(now.Unix(), int32(units), int32(background))
	}
	return wait
}

func (l *ledger) waitForRoom(now time.Time, limit, units int, priority mail.Priority) time.Duration {
	var total, background int
	for unix := now.Unix(); unix > now.Unix()-window; unix-- {
		slot := l.Seconds[unix%window]
		if slot.Unix != unix {
			continue
		}
		total += int(slot.Units)
		background += int(slot.Background)
		// A call dearer than the whole share goes once the window is empty.
		if total+units > Share(limit, priority) || priority.Background() && background+units > limit/2 {
			return time.Unix(unix+window, 0).Sub(now)
		}
	}
	return 0
}

// Share is how full the minute may be for work of this priority to go ahead.
// All background work together never takes more than half. Idle work stops
// sooner, so that it cannot crowd out a prefetch.
func Share(limit int, priority mail.Priority) int {
	switch priority {
	case mail.Delivery, mail.Foreground:
		return limit
	case mail.Prefetch:
		return limit * 3 / 4
	case mail.Bulk:
		return limit / 2
	default:
		return limit / 3
	}
}

func (l *ledger) width(now time.Time) int {
	if l.Width == 0 {
		return MaxWidth
	}
	regained := now.Sub(time.UnixMilli(l.NarrowedAt)).Abs() / widenEvery
	return int(min(l.Width+int64(regained), MaxWidth))
}

// narrow takes one call off the width. After a wave in which Gmail refused
// some calls, that leaves just as many as it took. Halving would overshoot and
// cost a round trip for each further wave.
func (l *ledger) narrow(now time.Time, inFlight int) {
	width := l.width(now)
	if crowded := inFlight > backgroundWidth*2; crowded {
		width = min(width, inFlight)
	}
	l.Width, l.NarrowedAt = int64(max(width-1, minWidth)), now.UnixMilli()
}

func until(now time.Time, unixMilli int64) time.Duration {
	if wait := time.UnixMilli(unixMilli).Sub(now); wait > 0 && wait <= LongestPause {
		return wait
	}
	return 0
}
