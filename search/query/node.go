package query

import (
	"time"

	"gskim/search/mail"
)

// Node is one part of a query's syntax tree. Gmail matches it per message.
type Node interface{ node() }

// And matches if all of its parts do, so an empty And matches everything.
type And []Node

// Or matches if any of its parts does.
type Or []Node

// Not matches if Node does not.
type Not struct{ Node Node }

// Field is the part of a message that a Text searches.
type Field int

// The fields.
const (
	// Anywhere is the subject, From, To, Cc, the body and file names.
	Anywhere Field = iota
	From
	// To also covers Cc and Bcc.
	To
	Cc
	Bcc
	Subject
	List
	DeliveredTo
	MessageID
	Filename
)

// Text matches whole words that stand next to each other in a field.
type Text struct {
	Field Field
	// Words are folded as the function Words folds them. There is at least one.
	Words []string
	// Prefix makes the last word match every word that starts with it.
	Prefix bool
	// Me stands for the account's own address in place of Words.
	Me bool
}

// HasLabel matches messages that carry a system label.
type HasLabel struct{ ID mail.LabelID }

// NamedLabel matches messages that carry a label of this name. See Resolve.
type NamedLabel struct {
	Name string
	// Prefix makes it match every label whose name starts with Name.
	Prefix bool
}

// HasUserLabel matches messages that carry any label which the user made.
type HasUserLabel struct{}

// HasAttachment matches messages with an attached file.
type HasAttachment struct{}

// Received matches mail received in [From, Until). A zero bound is open.
type Received struct{ From, Until time.Time }

// Size matches messages of more than Bytes, or with Smaller those of no more.
type Size struct {
	Bytes   int64
	Smaller bool
}

// Unsupported is an operator that only Gmail can answer, as it was typed.
type Unsupported struct{ Text string }

func (And) node()           {}
func (Or) node()            {}
func (Not) node()           {}
func (Text) node()          {}
func (HasLabel) node()      {}
func (NamedLabel) node()    {}
func (HasUserLabel) node()  {}
func (HasAttachment) node() {}
func (Received) node()      {}
func (Size) node()          {}
func (Unsupported) node()   {}
