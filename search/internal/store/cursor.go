package store

import (
	"cmp"
	"context"
	"slices"
)

// A cursor is a set of places that is read in rising order. Searches combine
// cursors and let each skip ahead to the others' hits, so that the rarest
// condition sets the pace whichever it is.
type cursor interface {
	// seek gives the first place in the set at or after from, or nowhere. from
	// never falls between calls.
	seek(from place) place
}

// span is every place from first to last, whether or not a message is there.
type span struct{ first, last place }

func (s span) seek(from place) place {
	if from = max(from, s.first); from > s.last {
		return nowhere
	}
	return from
}

// sorted is a set that is held in memory.
type sorted []place

func (s sorted) seek(from place) place {
	if i, _ := slices.BinarySearch(s, from); i < len(s) {
		return s[i]
	}
	return nowhere
}

type allOf []cursor

func (all allOf) seek(from place) place {
	for i := 0; i < len(all) && from != nowhere; i++ {
		if next := all[i].seek(from); next != from {
			if from = next; i > 0 {
				i = -1
			}
		}
	}
	return from
}

type anyOf []cursor

func (options anyOf) seek(from place) place {
	first := nowhere
	for _, option := range options {
		if first = min(first, option.seek(from)); first == from {
			break
		}
	}
	return first
}

// complement is every place that its cursor lacks. The cursor must hold only
// places of messages, or there would be billions to step over.
type complement struct{ of cursor }

func (c complement) seek(from place) place {
	for from != nowhere && c.of.seek(from) == from {
		from++
	}
	return from
}

// remembering keeps a cursor's last answer. A combined cursor may be asked
// again for a place that it has already searched beyond.
type remembering struct {
	cursor
	last place
}

func remember(c cursor) cursor { return &remembering{cursor: c, last: -1} }

func (r *remembering) seek(from place) place {
	if from > r.last {
		r.last = r.cursor.seek(from)
	}
	return r.last
}

// scan reads the places that a query gives. It steps to a place that is near,
// and runs the query anew from one that is far.
type scan struct {
	ctx context.Context
	// rows take the first place as ?1, then values.
	rows   *stream
	values args
	// at is the current row, or 0 before the first.
	at place
	// gap is about how far apart the rows are, or 0 if that is not known yet.
	gap place
}

// stepsPerStart is about how many rows can be read in the time that it takes
// to run a query anew.
const stepsPerStart = 32

func (s *scan) seek(from place) place {
	for steps := 0; s.at < from || s.at == 0; steps++ {
		if s.rows.t.fail(s.ctx.Err()) {
			return nowhere
		}
		if s.at == 0 || steps > 2*stepsPerStart || s.gap > 0 && (from-s.at)/s.gap > stepsPerStart {
			s.rows.start(append(args{from}, s.values...))
			s.step()
		} else if before := s.at; s.step() {
			s.gap = (7*cmp.Or(s.gap, s.at-before) + s.at - before) / 8
		}
	}
	return s.at
}

func (s *scan) step() (found bool) {
	s.at = nowhere
	if found = s.rows.next(); found {
		s.rows.scan((*int64)(&s.at))
	}
	return found
}
