package mail

import (
	"errors"
	"fmt"
)

// Kind sorts errors by what the user can do about them. Test with errors.Is.
type Kind string

// The kinds of error.
const (
	// ErrInvalid is bad usage: a query, page token, id or setting.
	ErrInvalid Kind = "invalid input"
	// ErrSignIn means that nothing will work until the user signs in.
	ErrSignIn Kind = "sign-in needed"
	// ErrReadOnly means that the sign-in does not allow changes.
	ErrReadOnly Kind = "read-only sign-in"
	// ErrUnreachable means that Gmail did not answer, or kept failing.
	ErrUnreachable Kind = "Gmail is unreachable"
	// ErrThrottled means that Gmail kept asking to slow down.
	ErrThrottled Kind = "Gmail is throttling"
	// ErrNotFound means that the thing is not in Gmail, or not in the cache.
	ErrNotFound Kind = "not found"
	// ErrRefused means that Gmail said no and will say so again.
	ErrRefused Kind = "refused by Gmail"
	// ErrUncertain means that a message may or may not have been sent.
	ErrUncertain Kind = "outcome unknown"
)

// Error names the kind.
func (k Kind) Error() string { return string(k) }

// Errorf makes an error of this kind whose text is only the formatted message,
// which should name the cause and the fix.
func (k Kind) Errorf(format string, args ...any) error {
	return kindError{kind: k, cause: fmt.Errorf(format, args...)}
}

// OutOfReach reports whether Gmail gave no answer, as opposed to a refusal.
func OutOfReach(err error) bool {
	return errors.Is(err, ErrUnreachable) || errors.Is(err, ErrThrottled)
}

type kindError struct {
	kind  Kind
	cause error
}

func (e kindError) Error() string   { return e.cause.Error() }
func (e kindError) Unwrap() []error { return []error{e.kind, e.cause} }
