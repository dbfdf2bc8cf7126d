package store

import (
	"context"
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
		ids, next := compiled.newestThreads(place(from), limit)
		result.Next = Position(next)
		threads := t.threads(ids, Summaries)
		hits := compiled.hitsIn(ids)
		for _, id := range ids {
			thread := threads[id].Thread
			for i, m := range thread.Messages {
				_, thread.Messages[i].Matched = hits[m.ID]
			}
			result.Threads = append(result.Threads, thread)
		}
	})
	return result, err
}

// Matching tells which messages of the threads match.
func (c *Cache) Matching(ctx context.Context, s Search, ids []mail.ThreadID) (matching map[mail.MessageID]bool, err error) {
	matching = make(map[mail.MessageID]bool)
	err = c.read(func(t *txn) {
		for id := range newCompiler(ctx, t, s).hitsIn(ids) {
			matching[id] = true
		}
	})
	return matching, err
}

type hit struct {
	place  place
	thread mail.ThreadID
}

// newestThreads reads matches until it has a page of threads and the first of the next.
func (c *compiler) newestThreads(start place, limit int) (ids []mail.ThreadID, next place) {
	matches, seen := c.matches(), make(map[mail.ThreadID]bool)
	for from := start; from != nowhere && c.t.err == nil; {
		var places []place
		for len(places) <= max(limit-len(ids), 8) {
			if from = matches.seek(from); from == nowhere {
				break
			}
			places = append(places, from)
			from++
		}
		for _, h := range c.firstHits(places, start, seen) {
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
			if scan(&h.place, &h.thread); !seen[h.thread] {
				seen[h.thread] = true
				first, ids = append(first, h), append(ids, h.thread)
			}
		})
	if start == 0 {
		return first
	}
	onEarlierPage := make(map[mail.ThreadID]bool)
	for _, h := range c.hitsIn(ids) {
		onEarlierPage[h.thread] = onEarlierPage[h.thread] || h.place < start
	}
	return slices.DeleteFunc(first, func(h hit) bool { return onEarlierPage[h.thread] })
}

// hitsIn finds the matching messages of some threads.
func (c *compiler) hitsIn(ids []mail.ThreadID) map[mail.MessageID]hit {
	hits := make(map[mail.MessageID]hit)
	if len(ids) == 0 {
		return hits
	}
	var members []hit
	var names []mail.MessageID
	c.t.each(`SELECT m.place, m.thread, m.id FROM json_each(?) j CROSS JOIN messages m ON m.thread = j.value ORDER BY m.place`,
		args{c.t.encode(ids)}, func(scan scanner) {
			var h hit
			var name mail.MessageID
			scan(&h.place, &h.thread, &name)
			members, names = append(members, h), append(names, name)
		})
	matches := c.matches()
	for i, h := range members {
		if matches.seek(h.place) == h.place {
			hits[names[i]] = h
		}
	}
	return hits
}
