package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"

	"gskim/search/mail"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailure     = 1
	exitUsage       = 2
	exitSignIn      = 3
	exitUnreachable = 4
)

// errReaderGone is a pipe that was closed at the other end, as head does.
var errReaderGone = errors.New("the output was closed")

// resultWriter tells a failure to write results from one on the network, where
// the same error numbers mean something else.
type resultWriter struct{ io.Writer }

func (w resultWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	switch {
	case errors.Is(err, syscall.EPIPE):
		err = errReaderGone
	case err != nil:
		err = fmt.Errorf("cannot write the results: %w", err)
	}
	return n, err
}

// report tells the user about an error and gives the exit code.
func report(ctx context.Context, to *status, err error) int {
	switch {
	case err == nil || errors.Is(err, errReaderGone):
		return exitDone
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		to.say("gskim: " + interruption(err))
		return exitFailure
	}
	to.say("gskim: " + err.Error())
	return exitCode(err)
}

func exitCode(err error) int {
	switch {
	case errors.Is(err, mail.ErrInvalid):
		return exitUsage
	case errors.Is(err, mail.ErrSignIn), errors.Is(err, mail.ErrReadOnly):
		return exitSignIn
	case mail.OutOfReach(err):
		return exitUnreachable
	default:
		return exitFailure
	}
}

// advised is an error with a last line that says where things stand.
type advised struct {
	error
	advice string
}

func advise(err error, advice string) error { return advised{err, advice} }

func (e advised) Error() string { return e.error.Error() + "\n" + e.advice }
func (e advised) Unwrap() error { return e.error }

// interruption keeps the advice, but not the wording of a cancelled context.
func interruption(err error) string {
	if e, ok := errors.AsType[advised](err); ok {
		return "interrupted\n" + e.advice
	}
	return "interrupted"
}
