package outbox

import (
	"cmp"
	"maps"
	"slices"

	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Overlay is the actions that the cache may not show yet, in order. Stored
// labels are only ever what Gmail last said, and every view is those with the
// overlay on top, so a sync cannot bring an archived thread back.
type Overlay struct {
	actions  []store.Queued
	byThread map[mail.ThreadID][]mail.Edit
}

func newOverlay(actions []store.Queued) Overlay {
	o := Overlay{actions: actions, byThread: make(map[mail.ThreadID][]mail.Edit)}
	for _, edit := range o.Edits() {
		o.byThread[edit.Thread] = append(o.byThread[edit.Thread], edit)
	}
	return o
}

// Keeping adds the actions that still waited in an earlier overlay. A listing
// that was asked for back then may be older than their delivery, even if they
// have settled since. Those that Gmail had by then must not be kept: another
// client may have taken them back long ago.
func (o Overlay) Keeping(earlier Overlay) Overlay {
	if earlier.Empty() {
		return o
	}
	all := slices.Concat(o.actions, slices.DeleteFunc(slices.Clone(earlier.actions), store.Queued.Delivered))
	slices.SortStableFunc(all, func(a, b store.Queued) int { return cmp.Compare(a.ID, b.ID) })
	return newOverlay(slices.CompactFunc(all, func(a, b store.Queued) bool { return a.ID == b.ID }))
}

// Empty reports whether there are no actions.
func (o Overlay) Empty() bool { return len(o.actions) == 0 }

// IDs lists the actions.
func (o Overlay) IDs() []mail.ActionID {
	ids := make([]mail.ActionID, len(o.actions))
	for i, action := range o.actions {
		ids[i] = action.ID
	}
	return ids
}

// Delivered is the part that Gmail has.
func (o Overlay) Delivered() Overlay {
	return newOverlay(slices.DeleteFunc(slices.Clone(o.actions), func(q store.Queued) bool { return !q.Delivered() }))
}

// Waiting counts the actions that Gmail does not have yet.
func (o Overlay) Waiting() int { return len(o.actions) - len(o.Delivered().actions) }

// Edits gives every edit in order.
func (o Overlay) Edits() []mail.Edit {
	var edits []mail.Edit
	for _, action := range o.actions {
		edits = append(edits, action.Edits...)
	}
	return edits
}

// Threads lists the threads that have edits, in no order.
func (o Overlay) Threads() []mail.ThreadID { return slices.Collect(maps.Keys(o.byThread)) }

// Apply gives the thread as the user should see it.
func (o Overlay) Apply(t mail.Thread) mail.Thread {
	if len(o.byThread[t.ID]) == 0 {
		return t
	}
	return t.Edited(o.byThread[t.ID])
}
