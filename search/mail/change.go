package mail

import "slices"

// Verb is a kind of triage. Verbs are stored with waiting changes.
type Verb string

// The verbs.
const (
	Archive     Verb = "archive"
	MoveToInbox Verb = "inbox"
	MoveToTrash Verb = "trash"
	MarkSpam    Verb = "spam"
	Star        Verb = "star"
	Unstar      Verb = "unstar"
	MarkRead    Verb = "read"
	MarkUnread  Verb = "unread"
	// Relabel adds and removes the labels of its Change.
	Relabel Verb = "label"
	// Move is Relabel that also leaves the inbox, spam and the trash.
	Move Verb = "move"
	// Open is the MarkRead that reading a thread causes. It is no undo step.
	Open Verb = "open"
)

// Change is what the user asked to have done to some threads.
type Change struct {
	Verb Verb
	// Add and Remove belong to Relabel and Move.
	Add    LabelSet
	Remove LabelSet
}

// Labels gives the labels that the change adds and removes. Gmail takes INBOX
// off trashed mail by itself but never puts it back, so it is named here for
// undo to restore.
func (c Change) Labels() (add, remove LabelSet) {
	switch c.Verb {
	case Archive:
		return nil, LabelSet{Inbox}
	case MoveToInbox:
		return LabelSet{Inbox}, LabelSet{Spam, Trash}
	case MoveToTrash:
		return LabelSet{Trash}, LabelSet{Inbox, Spam}
	case MarkSpam:
		return LabelSet{Spam}, LabelSet{Inbox, Trash}
	case Star:
		return LabelSet{Starred}, nil
	case Unstar:
		return nil, LabelSet{Starred}
	case MarkRead, Open:
		return nil, LabelSet{Unread}
	case MarkUnread:
		return LabelSet{Unread}, nil
	case Move:
		return c.Add, c.Remove.With(Inbox, Spam, Trash).Without(c.Add...)
	default:
		if c.Add.Has(Trash) || c.Add.Has(Spam) {
			return c.Add, c.Remove.With(Inbox)
		}
		if c.Add.Has(Inbox) {
			return c.Add, c.Remove.With(Spam, Trash)
		}
		return c.Add, c.Remove
	}
}

// Edits gives what the change does to each message of the thread. Messages
// that it leaves as they are have no edit.
func (c Change) Edits(t Thread) []Edit {
	add, remove := c.Labels()
	messages := t.Messages
	if c.Verb == Star && t.Loaded() {
		messages = []Message{t.starTarget()}
	}
	var edits []Edit
	for _, m := range messages {
		edit := Edit{
			Ref:    Ref{Message: m.ID, Thread: t.ID},
			Add:    add.Without(m.Labels...),
			Remove: remove.Without(remove.Without(m.Labels...)...),
		}
		if len(edit.Add)+len(edit.Remove) > 0 {
			edits = append(edits, edit)
		}
	}
	return edits
}

// starTarget is the newest message that is no draft. One in the trash or in
// spam is a last resort, as its star would not show.
func (t Thread) starTarget() Message {
	for _, m := range slices.Backward(t.Messages) {
		if !m.Labels.Has(Draft) && !(Scope{}).Hides(m.Labels) {
			return m
		}
	}
	if newest, ok := t.Newest(); ok {
		return newest
	}
	return t.Messages[len(t.Messages)-1]
}

// Edit is exactly what changes on one message.
type Edit struct {
	Ref
	Add    LabelSet
	Remove LabelSet
}

// Apply gives the labels after the edit.
func (e Edit) Apply(labels LabelSet) LabelSet { return labels.Without(e.Remove...).With(e.Add...) }

// Inverse is the edit that takes this one back.
func (e Edit) Inverse() Edit { return Edit{Ref: e.Ref, Add: e.Remove, Remove: e.Add} }

// Inverse gives the edits that take these back.
func Inverse(edits []Edit) []Edit {
	back := make([]Edit, len(edits))
	for i, e := range edits {
		back[i] = e.Inverse()
	}
	return back
}

// Then is the one edit that this and the next edit of its message come to.
func (e Edit) Then(next Edit) Edit {
	return Edit{Ref: next.Ref, Add: next.Apply(e.Add), Remove: next.Inverse().Apply(e.Remove)}
}

// Edited is a copy of the thread after those of the edits that concern it.
func (t Thread) Edited(edits []Edit) Thread {
	t.Messages = slices.Clone(t.Messages)
	for _, e := range edits {
		if e.Thread != t.ID {
			continue
		}
		if i := t.Find(e.Message); i >= 0 {
			t.Messages[i].Labels = e.Apply(t.Messages[i].Labels)
		}
	}
	return t
}
