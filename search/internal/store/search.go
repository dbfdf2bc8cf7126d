package store

import (
	"context"
	"maps"
	"slices"

	"gskim/search/mail"
)

// Position is where a page of a cache search ended. The zero value is the start.
type Position int64

// Result is one page of a cache search, newest matching message first.
type Result struct {
	// Threads have their stored labels, and Matched set on the hits.
	Threads []mail.Thread
	// Next is 0 unless another thread follows.
	Next Position
}

// Search finds up to limit threads whose newest match lies at from or after it.
func (c *Cache) Search(ctx context.Context, s Search, from Position, limit int) (result Result, err error) {
	err = c.read(func(t *txn) {
		compiled := newCompiler(ctx, t, s)
		matches := &recording{cursor: compiled.matches(), to: place(from)}
		ids, next := compiled.newestThreads(matches, limit)
		result.Next = Position(next)
		threads := t.threads(ids, Summaries)
		markHits(threads, matches.has)
		for _, id := range ids {
			result.Threads = append(result.Threads, threads[id].Thread)
		}
	})
	return result, err
}

// Matching reads threads as Threads does, with Matched set on the hits.
func (c *Cache) Matching(ctx context.Context, s Search, ids []mail.ThreadID) (threads map[mail.ThreadID]Thread, err error) {
	err = c.read(func(t *txn) { threads = newCompiler(ctx, t, s).matching(ids, Summaries) })
	return threads, err
}

func (c *compiler) matching(ids []mail.ThreadID, detail Detail) map[mail.ThreadID]Thread {
	threads, matches := c.t.threads(ids, detail), c.matches()
	markHits(threads, func(at place) bool { return matches.seek(at) == at })
	return threads
}

// markHits asks about the threads' messages in rising order of place.
func markHits(threads map[mail.ThreadID]Thread, matches func(place) bool) {
	marks := make(map[place]*bool)
	for _, thread := range threads {
		for i, m := range thread.Messages {
			marks[thread.places[m.ID]] = &thread.Messages[i].Matched
		}
	}
	for _, at := range slices.Sorted(maps.Keys(marks)) {
		*marks[at] = matches(at)
	}
}

// recording reads a cursor and can tell later what it has passed, which spares
// running a search twice.
type recording struct {
	cursor
	passed sorted
	// to is the first place that has not been read.
	to place
}

// more reads up to so many further places.
func (r *recording) more(n int) []place {
	before := len(r.passed)
	for len(r.passed) < before+n && r.to != nowhere {
		if r.to = r.seek(r.to); r.to != nowhere {
			r.passed = append(r.passed, r.to)
			r.to++
		}
	}
	return r.passed[before:]
}

func (r *recording) has(at place) bool {
	if at < r.to {
		return r.passed.seek(at) == at
	}
	return r.seek(at) == at
}

type hit struct {
	place  place
	thread mail.ThreadID
}

// newestThreads reads matches until it has a page of threads and the first of the next.
func (c *compiler) newestThreads(matches *recording, limit int) (ids []mail.ThreadID, next place) {
	start, seen := matches.to, make(map[mail.ThreadID]bool)
	for matches.to != nowhere && c.t.err == nil {
		for _, h := range c.firstHits(matches.more(max(limit+1-len(ids), 4)), start, seen) {
			if len(ids) == limit {
				return ids, h.place
			}
			ids = append(ids, h.thread)
		}
	}
	return ids, 0
}

// firstHits keeps those of the matching places that are their thread's newest match.
func (c *compiler) firstHits(places []place, start place, seen map[mail.ThreadID]bool) (first []hit) {
	if len(places) == 0 {
		return nil
	}
	var ids []mail.ThreadID
	c.t.each(`SELECT m.place, m.thread FROM json_each(?) j CROSS JOIN messages m ON m.place = j.value`,
		args{c.t.encode(places)}, func(scan scanner) {
			var h hit
			if scan((*int64)(&h.place), (*string)(&h.thread)); !seen[h.thread] {
				seen[h.thread] = true
				first, ids = append(first, h), append(ids, h.thread)
			}
		})
	if start == 0 {
		return first
	}
	threads := c.matching(ids, LabelsOnly)
	return slices.DeleteFunc(first, func(h hit) bool {
		thread := threads[h.thread]
		onEarlierPage := func(m mail.Message) bool { return m.Matched && thread.places[m.ID] < start }
		return slices.ContainsFunc(thread.Messages, onEarlierPage)
	})
}
