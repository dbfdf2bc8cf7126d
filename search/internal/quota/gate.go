// Package quota keeps all of an account's processes under Gmail's limits: so
// many units a minute, and so many calls in flight.
package quota

import (
	"context"
	"slices"
	"sync"
	"time"

	"gskim/search/mail"
)

// backgroundWidth is the most calls in flight that nobody waits for.
const backgroundWidth = 4

type priorityKey struct{}

// WithPriority marks the calls made under the context. The default is Foreground.
func WithPriority(ctx context.Context, priority mail.Priority) context.Context {
	return context.WithValue(ctx, priorityKey{}, priority)
}

// PriorityOf is the priority of calls made under the context.
func PriorityOf(ctx context.Context) mail.Priority {
	priority, _ := ctx.Value(priorityKey{}).(mail.Priority)
	return priority
}

// Gate admits calls to Gmail, the most urgent first and otherwise in order.
type Gate struct {
	limit int
	now   func() time.Time
	waits chan time.Time

	mu     sync.Mutex
	ledger ledger
	file   *sharedFile
	// unjoined is the path of a file that has yet to be opened.
	unjoined   string
	queue      []*waiter
	retry      *time.Timer
	inFlight   int
	background int
	// delivered is when a change last went out.
	delivered time.Time
	// peak is the most calls in flight since there was none.
	peak int
	// ended counts the calls that have left. Calls admitted at one count are a wave.
	ended int
	// refusedWave is the wave that narrowed the gate last, and narrowedAt the count then.
	refusedWave, narrowedAt int
}

type waiter struct {
	units    int
	priority mail.Priority
	admitted chan struct{}
	wave     int
}

// Place is a call's place in flight.
type Place struct {
	gate   *Gate
	waiter *waiter
}

// Leave gives the place away, once the call has ended.
func (p Place) Leave() { p.gate.leave(p.waiter) }

// NewGate makes a gate for so many units a minute. A limit of 0 turns pacing off.
func NewGate(limit int, now func() time.Time) *Gate {
	return &Gate{limit: limit, now: now, waits: make(chan time.Time, 1)}
}

// ShareThrough joins the ledger in the file. If nothing has been spent so far,
// the file stays closed until something is: offline work has no use for it.
func (g *Gate) ShareThrough(path string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.file != nil {
		return
	}
	if g.unjoined = path; g.ledger != (ledger{}) {
		g.join()
	}
}

// join brings along what was spent so far. Without the file this process paces
// itself alone, which is no reason to fail.
func (g *Gate) join() {
	file, err := openShared(g.unjoined)
	if g.unjoined = ""; err != nil {
		return
	}
	own := g.ledger
	g.file, g.ledger = file, ledger{}
	g.update(func() {
		for _, s := range own.Seconds {
			if s.Units > 0 {
				g.ledger.record(s.Unix, s.Units, s.Background)
			}
		}
	})
}

// Close leaves the shared ledger.
func (g *Gate) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	file := g.file
	if g.file, g.unjoined = nil, ""; file == nil {
		return nil
	}
	return file.close()
}

// Waits tells until when foreground work, or a sync, has to wait. Only the latest is kept.
func (g *Gate) Waits() <-chan time.Time { return g.waits }

// Enter waits for a place and for the units. Leave it when the call has ended.
func (g *Gate) Enter(ctx context.Context, units int) (Place, error) {
	if err := ctx.Err(); err != nil {
		return Place{}, err
	}
	w := &waiter{units: units, priority: PriorityOf(ctx), admitted: make(chan struct{})}
	g.mu.Lock()
	behind := len(g.queue)
	for behind > 0 && g.queue[behind-1].priority > w.priority {
		behind--
	}
	g.queue = slices.Insert(g.queue, behind, w)
	g.admit()
	g.mu.Unlock()

	select {
	case <-w.admitted:
		return Place{g, w}, nil
	case <-ctx.Done():
		g.leave(w)
		return Place{}, ctx.Err()
	}
}

func (g *Gate) leave(w *waiter) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.queue, w); i >= 0 {
		g.queue = slices.Delete(g.queue, i, i+1)
	} else {
		g.inFlight--
		g.ended++
		if w.priority.Background() {
			g.background--
		}
		if g.inFlight == 0 {
			g.peak = 0
		}
	}
	g.admit()
}

// Narrow allows fewer calls in flight, because Gmail refused this one as too
// many. A call that set out behind a wave whose refusals were still on their
// way was only crowded out by them, and tells nothing new.
func (p Place) Narrow() {
	g, wave := p.gate, p.waiter.wave
	g.mu.Lock()
	defer g.mu.Unlock()
	if wave > g.refusedWave && wave <= g.narrowedAt {
		return
	}
	g.refusedWave, g.narrowedAt = wave, g.ended
	g.update(func() { g.ledger.narrow(g.now(), g.peak) })
}

// Pause holds back every call of the account for a while.
func (g *Gate) Pause(d time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.update(func() {
		now := g.now()
		g.ledger.PausedUntil = now.Add(max(d, until(now, g.ledger.PausedUntil))).UnixMilli()
	})
}

// admit lets in as much of the head of the queue as fits.
func (g *Gate) admit() {
	if g.retry != nil {
		g.retry.Stop()
	}
	for len(g.queue) > 0 {
		w, now := g.queue[0], g.now()
		if g.inFlight >= g.ledger.width(now) || w.priority.Background() && g.background >= backgroundWidth {
			return
		}
		var wait time.Duration
		g.update(func() { wait = g.ledger.spend(now, g.limitFor(w.priority, now), w.units, w.priority) })
		if wait > 0 {
			g.admitAfter(wait)
			if !w.priority.Background() || w.priority == mail.Bulk {
				g.announce(now.Add(wait))
			}
			return
		}
		g.queue = g.queue[1:]
		if w.priority == mail.Delivery {
			g.delivered = now
		}
		w.wave = g.ended
		g.inFlight++
		g.peak = max(g.peak, g.inFlight)
		if w.priority.Background() {
			g.background++
		}
		close(w.admitted)
	}
}

// limitFor keeps a twentieth of the minute for changes while the user is making
// them. The rows that refill the list would otherwise spend it all.
func (g *Gate) limitFor(priority mail.Priority, now time.Time) int {
	if priority != mail.Delivery && now.Sub(g.delivered).Abs() < time.Minute {
		return g.limit - g.limit/20
	}
	return g.limit
}

func (g *Gate) admitAfter(wait time.Duration) {
	g.retry = time.AfterFunc(wait, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.admit()
	})
}

func (g *Gate) announce(until time.Time) {
	select {
	case <-g.waits:
	default:
	}
	g.waits <- until
}

func (g *Gate) update(change func()) {
	if g.unjoined != "" {
		g.join()
	}
	if g.file == nil {
		change()
		return
	}
	g.file.update(&g.ledger, change)
}
