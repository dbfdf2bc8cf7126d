package cli

import (
	"bufio"
	"context"
	"io"
	"iter"
	"os"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"gskim/search/mail"
	"gskim/ui/theme"
)

const (
	usualWidth = 80
	maxLine    = 1 << 20
)

// columns is the width of a terminal, and 0 for any other stream.
func columns(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return usualWidth
}

func isTerminal(stream any) bool { return columns(stream) > 0 }

// page writes styled results. Styles are reduced to what the terminal can
// show, and taken out for anything else.
type page struct {
	io.Writer
	theme theme.Theme
	// width is 0 unless the results go to a terminal.
	width int
}

func (a *app) newPage(mode theme.Mode) page {
	p := page{theme: theme.New(mode, nil), width: columns(a.Out)}
	profile := colorprofile.NoTTY
	if p.width > 0 {
		var environ []string
		for _, name := range []string{"TERM", "COLORTERM", "NO_COLOR", "CLICOLOR", "WT_SESSION"} {
			if value := a.Getenv(name); value != "" {
				environ = append(environ, name+"="+value)
			}
		}
		profile = colorprofile.Env(environ)
	}
	p.Writer = &colorprofile.Writer{Forward: a.out, Profile: profile}
	return p
}

// lines reads until the input or ctx ends. A read cannot be cancelled, so one
// that is under way is left behind.
func lines(ctx context.Context, in io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLine)
		scanned := make(chan bool, 1)
		for {
			go func() { scanned <- scanner.Scan() }()
			select {
			case <-ctx.Done():
				yield("", ctx.Err())
				return
			case more := <-scanned:
				if !more && scanner.Err() != nil {
					yield("", mail.ErrInvalid.Errorf("cannot read the input, whose lines may be up to 1 MB long: %w", scanner.Err()))
				}
				if !more || !yield(scanner.Text(), nil) {
					return
				}
			}
		}
	}
}
