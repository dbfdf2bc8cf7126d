package store

import (
	"math"
	"time"
)

// place is a message's row id in every table and in the word index. It is the
// time of receipt counted backwards, with a slot to tell apart messages of one
// millisecond. So any index read in order gives the newest mail first, and a
// search can stop as soon as its page is full.
type place int64

const (
	slotBits  = 8
	lastMilli = 1<<43 - 1 // in the year 2248
	// nowhere lies beyond every message.
	nowhere place = math.MaxInt64
)

// lastPlaceAt is the largest place of mail received at t or later.
func lastPlaceAt(t time.Time) place {
	milli := min(max(t.UnixMilli(), 0), lastMilli)
	return place(lastMilli-milli+1)<<slotBits - 1
}

func (p place) time() time.Time { return time.UnixMilli(lastMilli - int64(p>>slotBits)) }

// freePlace finds a place for mail received at t. When a millisecond is full,
// as after an import, it moves on to the next.
func (t *txn) freePlace(received time.Time) place {
	for last := lastPlaceAt(received); ; last -= 1 << slotBits {
		first, taken := last-1<<slotBits+1, last+1
		t.row(`SELECT place FROM messages WHERE place BETWEEN ? AND ? ORDER BY place LIMIT 1`, args{first, last}, &taken)
		if taken > first {
			return taken - 1
		}
	}
}
