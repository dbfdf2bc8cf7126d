package mail

// HistoryID is a point in the life of a mailbox. Later points are larger.
type HistoryID uint64

// Snapshot is a message as it stood after its last change.
type Snapshot struct {
	Message
	Changed HistoryID
}

// EventKind says what happened to a message.
type EventKind int

// The kinds of event. The cache stores these numbers.
const (
	Added EventKind = iota
	Deleted
	Labelled
	Unlabelled
)

// Event is one change in a mailbox's history.
type Event struct {
	Ref
	ID   HistoryID
	Kind EventKind
	// Labels are those that were put on or taken off.
	Labels LabelSet
}
