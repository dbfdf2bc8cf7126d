package mail

import (
	"slices"
	"strings"
)

// LabelID names a label. System labels have fixed ids.
type LabelID string

// The system labels that gskim gives a meaning.
const (
	Inbox     LabelID = "INBOX"
	Unread    LabelID = "UNREAD"
	Starred   LabelID = "STARRED"
	Important LabelID = "IMPORTANT"
	Sent      LabelID = "SENT"
	Draft     LabelID = "DRAFT"
	Trash     LabelID = "TRASH"
	Spam      LabelID = "SPAM"
)

// UserMade reports whether the id is that of a label which the user created.
func (id LabelID) UserMade() bool { return strings.HasPrefix(string(id), "Label_") }

// Label is a label with the name that the user sees.
type Label struct {
	ID   LabelID
	Name string
}

// LabelSet is a sorted set of labels. Its methods never change the receiver,
// so sets can be shared between goroutines.
type LabelSet []LabelID

// NewLabelSet makes a set of the ids.
func NewLabelSet[ID ~string](ids ...ID) LabelSet {
	var set LabelSet
	for _, id := range ids {
		set = append(set, LabelID(id))
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// Has reports whether the label is in the set.
func (s LabelSet) Has(id LabelID) bool { return slices.Contains(s, id) }

// With is the set and the ids.
func (s LabelSet) With(ids ...LabelID) LabelSet { return NewLabelSet(slices.Concat(s, ids)...) }

// Without is the set less the ids.
func (s LabelSet) Without(ids ...LabelID) LabelSet {
	var rest LabelSet
	for _, id := range s {
		if !slices.Contains(ids, id) {
			rest = append(rest, id)
		}
	}
	return rest
}

// Scope says whether a search reaches into the trash and into spam.
type Scope struct {
	Trash bool
	Spam  bool
}

// Hides reports whether a message with these labels is out of scope.
func (s Scope) Hides(labels LabelSet) bool {
	return !s.Trash && labels.Has(Trash) || !s.Spam && labels.Has(Spam)
}
