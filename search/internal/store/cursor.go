package store

import (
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

// scan reads the places that a query gives, in chunks that grow while they are
// used up and shrink when they are skipped.
type scan struct {
	ctx context.Context
	t   *txn
	// query takes the first place as ?1 and the most rows as ?2, then values.
	query  string
	values args
	chunk  sorted
	size   int
	hits   int
	ended  bool
}

const (
	firstChunk = 64
	minChunk   = 4
	maxChunk   = 4096
)

func (s *scan) seek(from place) place {
	if next := s.chunk.seek(from); next != nowhere || s.ended {
		s.hits++
		return next
	}
	if s.t.fail(s.ctx.Err()) {
		return nowhere
	}
	switch {
	case s.size == 0:
		s.size = firstChunk
	case s.hits*8 >= s.size:
		s.size = min(s.size*2, maxChunk)
	default:
		s.size = max(s.size/2, minChunk)
	}
	s.chunk, s.hits = s.chunk[:0], 1
	var at int64
	s.t.each(s.query, append(args{from, s.size}, s.values...), func(scan scanner) {
		scan(&at)
		s.chunk = append(s.chunk, place(at))
	})
	s.ended = len(s.chunk) < s.size
	return s.chunk.seek(from)
}
