package mail

import "slices"

// BatchSize is the most messages that Gmail changes in one call.
const BatchSize = 1000

// Batch is one edit made to many messages.
type Batch struct {
	Add      LabelSet
	Remove   LabelSet
	Messages []Ref
}

// SameEdit reports whether both batches add and remove the same labels.
func (b Batch) SameEdit(other Batch) bool {
	return slices.Equal(b.Add, other.Add) && slices.Equal(b.Remove, other.Remove)
}

// Batches groups edits, each of a different message, into the fewest batches.
func Batches(edits []Edit) []Batch {
	var batches []Batch
	for _, e := range edits {
		like := Batch{Add: e.Add, Remove: e.Remove}
		i := slices.IndexFunc(batches, func(b Batch) bool { return len(b.Messages) < BatchSize && b.SameEdit(like) })
		if i < 0 {
			i, batches = len(batches), append(batches, like)
		}
		batches[i].Messages = append(batches[i].Messages, e.Ref)
	}
	return batches
}
