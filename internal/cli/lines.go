package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"

	"gskim/search/mail"
)

const maxLine = 1 << 20

// lineReader reads lines without blocking past the end of a context. A read
// cannot be cancelled, so one that is under way serves the next call.
type lineReader struct {
	scanner *bufio.Scanner
	scanned chan bool
	pending bool
}

func newLineReader(in io.Reader) *lineReader {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, maxLine)
	return &lineReader{scanner: scanner, scanned: make(chan bool, 1)}
}

// next fails with io.EOF at the end of the input.
func (r *lineReader) next(ctx context.Context) (string, error) {
	if !r.pending {
		r.pending = true
		go func() { r.scanned <- r.scanner.Scan() }()
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case more := <-r.scanned:
		r.pending = false
		if more {
			return r.scanner.Text(), nil
		}
		if err := r.scanner.Err(); err != nil {
			return "", mail.ErrInvalid.Errorf("cannot read the input, whose lines may be up to 1 MB long: %w", err)
		}
		return "", io.EOF
	}
}

// lines reads until the input ends, or up to the first error.
func (r *lineReader) lines(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for {
			line, err := r.next(ctx)
			if errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}
