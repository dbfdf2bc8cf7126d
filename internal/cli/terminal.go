package cli

import (
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"gskim/ui/theme"
)

const usualWidth = 80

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
	p := page{width: columns(a.Out)}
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
	p.theme = theme.For(profile, mode, nil)
	p.Writer = &colorprofile.Writer{Forward: a.out, Profile: profile}
	return p
}
