package mail

import (
	"strconv"
	"time"
)

// ActionID numbers an account's actions in the order they were made.
type ActionID int64

// Action is a change worked out message by message.
type Action struct {
	// ID is 0 for a plan that is not on disk, and when there is nothing to do.
	ID    ActionID
	Verb  Verb
	Edits []Edit
	// Undo marks an action that takes back an earlier one with this Verb.
	Undo bool
	Time time.Time
}

// Threads lists the threads that the action touches, in the order of its edits.
func (a Action) Threads() []ThreadID {
	var ids []ThreadID
	seen := make(map[ThreadID]bool)
	for _, e := range a.Edits {
		if !seen[e.Thread] {
			seen[e.Thread] = true
			ids = append(ids, e.Thread)
		}
	}
	return ids
}

// String says what the action did, such as "Archived 3 threads".
func (a Action) String() string {
	done := a.Verb.Done(len(a.Threads()))
	if a.Undo {
		return "Undone: " + done
	}
	return done
}

// Done says that the verb was done to so many threads.
func (v Verb) Done(threads int) string {
	what := Count(threads, "thread")
	switch v {
	case Archive:
		return "Archived " + what
	case MoveToInbox:
		return "Moved " + what + " to the inbox"
	case MoveToTrash:
		return "Trashed " + what
	case MarkSpam:
		return "Marked " + what + " as spam"
	case Star:
		return "Starred " + what
	case Unstar:
		return "Unstarred " + what
	case MarkRead, Open:
		return "Marked " + what + " read"
	case MarkUnread:
		return "Marked " + what + " unread"
	case Move:
		return "Moved " + what
	default:
		return "Relabelled " + what
	}
}

// Count writes a number with its noun, such as "1 thread" or "3 threads".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Refusal is an action that Gmail will never take. It has left the view.
type Refusal struct {
	Action Action
	Reason string
}
