package mirror

import (
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Want is a thread that should be whole and trusted in the cache.
type Want struct {
	Thread mail.ThreadID
	// Listed are members that Gmail has just named, which history may not have yet.
	Listed []mail.MessageID
	Depth  gmailapi.Depth
}

// Wants groups listed messages by thread, in the order of each thread's first.
func Wants(refs []mail.Ref, depth gmailapi.Depth) []Want {
	var wants []Want
	at := make(map[mail.ThreadID]int, len(refs))
	for _, ref := range refs {
		i, seen := at[ref.Thread]
		if !seen {
			i, at[ref.Thread] = len(wants), len(wants)
			wants = append(wants, Want{Thread: ref.Thread, Depth: depth})
		}
		wants[i].Listed = append(wants[i].Listed, ref.Message)
	}
	return wants
}

// WantsByID wants threads of which no listing has named any member.
func WantsByID(ids []mail.ThreadID, depth gmailapi.Depth) []Want {
	wants := make([]Want, len(ids))
	for i, id := range ids {
		wants[i] = Want{Thread: id, Depth: depth}
	}
	return wants
}

// Cost is the price in units of getting what the cached thread lacks, or 0.
func (w Want) Cost(t store.Thread) int {
	switch lone, whole := w.lack(t); {
	case whole:
		return w.Depth.Cost(gmailapi.ThreadCost)
	case lone != "":
		return w.Depth.Cost(gmailapi.MessageCost)
	default:
		return 0
	}
}

// lack says what to get: one message, the whole thread, or nothing. Two
// messages cost as much as their thread, which is one call.
func (w Want) lack(t store.Thread) (lone mail.MessageID, whole bool) {
	if t.Trust == store.Stale {
		return "", true
	}
	lacking := slices.Clone(t.Missing)
	for _, id := range w.Listed {
		if !slices.Contains(lacking, id) && t.Find(id) < 0 {
			lacking = append(lacking, id)
		}
	}
	for _, m := range t.Messages {
		if w.Depth == gmailapi.Full && !slices.Contains(t.WithBody, m.ID) {
			lacking = append(lacking, m.ID)
		}
	}
	if len(lacking) == 1 {
		return lacking[0], false
	}
	return "", len(lacking) > 1
}

// ThreadsOf lists the wanted threads.
func ThreadsOf(wants []Want) []mail.ThreadID {
	ids := make([]mail.ThreadID, len(wants))
	for i, w := range wants {
		ids[i] = w.Thread
	}
	return ids
}
