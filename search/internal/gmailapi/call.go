package gmailapi

import (
	"cmp"
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"

	"gskim/search/internal/quota"
)

const (
	answerTimeout   = 20 * time.Second
	downloadTimeout = 2 * time.Minute
	// abandonedCallLingers is how long Gmail may go on counting a cancelled
	// call as in flight.
	abandonedCallLingers = 300 * time.Millisecond
	// atOnce is not zero: timers that are due from the start can crash the race
	// detector on a simulated clock (go.dev/issue/78156).
	atOnce = time.Microsecond
)

// terms say what a call costs and how it may be treated.
type terms struct {
	units int
	// large allows the time that a big body takes to travel.
	large bool
	// finish lets a call that is under way run on when its context ends: it is
	// paid for, and its answer is worth keeping.
	finish bool
	// once forbids a retry unless Gmail is known not to have acted.
	once bool
}

// call pays for and makes one request, and retries it while that makes sense.
func call[T any](ctx context.Context, c *Client, t terms, request func(context.Context) (T, error)) (T, error) {
	delays := &backoff.ExponentialBackOff{
		InitialInterval: 60 * time.Millisecond, RandomizationFactor: 0.3, Multiplier: 2.5, MaxInterval: 5 * time.Second,
	}
	tries := make(map[trouble]int)
	return backoff.Retry(ctx, func() (T, error) {
		var none T
		place, err := c.gate.Enter(ctx, t.units)
		if err != nil {
			return none, backoff.Permanent(err)
		}
		flight, cancel := c.flightContext(ctx, t)
		defer cancel()
		reply, err := request(flight)
		if err == nil {
			place.Leave()
			return reply, nil
		}
		if ended := cmp.Or(ctx.Err(), c.life.Err()); ended != nil {
			time.AfterFunc(abandonedCallLingers, place.Leave)
			return none, backoff.Permanent(ended)
		}
		// The gate must be narrowed or paused before the place is given away.
		defer place.Leave()
		f := classify(err, t.units, c.now())
		if f.trouble == crowded {
			place.Narrow()
		}
		tries[f.trouble]++
		if tries[f.trouble] >= f.trouble.tries() || f.pause > quota.LongestPause || t.once && f.trouble.mayHaveActed() {
			return none, backoff.Permanent(f.err)
		}
		if f.pause > 0 {
			c.gate.Pause(f.pause)
		} else if f.trouble == crowded && tries[crowded] == 1 {
			return none, &backoff.RetryAfterError{Duration: atOnce} // the narrowed gate makes it wait for a place
		}
		return none, f.err
	}, backoff.WithBackOff(delays), backoff.WithMaxElapsedTime(0))
}

func (c *Client) flightContext(ctx context.Context, t terms) (context.Context, context.CancelFunc) {
	if t.finish {
		ctx = c.life
	}
	if t.large {
		return context.WithTimeout(ctx, downloadTimeout)
	}
	return context.WithTimeout(ctx, answerTimeout)
}
