// Package mailtext turns the body of a message into text that is safe to show.
// HTML, plain text and invitations all become one Document of blocks, from
// which come the reader's lines, the plain text and the links.
package mailtext

// The limits on one message. Past them the text says what was left out.
const (
	// MaxBytes bounds the source of all sections together.
	MaxBytes = 16 << 20
)
