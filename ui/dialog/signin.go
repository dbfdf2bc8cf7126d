package dialog

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"gskim/ui/field"
	"gskim/ui/theme"
)

// SignIn shows the page on which to sign in, and takes a pasted redirect URL.
type SignIn struct {
	Address string
	// URL is empty until it is known.
	URL    string
	Pasted *field.Field
	Hints  []theme.Hint
}

// View draws across the whole screen and without sides, so that the URL can be
// selected and copied in one piece.
func (s *SignIn) View(th theme.Theme, width, height int) theme.Panel {
	text := func(style theme.Style, text string) string { return th.Line(width).PadTo(1).Add(style, text).String() }
	title := "Sign in again"
	if s.Address != "" {
		title += " as " + s.Address
	}
	lines := []string{
		th.Line(width).Add(th.Muted, "── ").Add(theme.Bold, title+" ").Fill(th.Muted, "─", width).String(),
		text(theme.Plain, "Open this page and allow access. Your mail and waiting changes stay."),
		text(theme.Plain, ""),
	}
	for rest := s.URL; rest != ""; {
		var part string
		part, rest = th.Split(rest, width)
		lines = append(lines, ansi.SetHyperlink(s.URL)+th.Line(width).Add(th.Accent, part).String()+ansi.ResetHyperlink())
	}
	lines = append(lines, text(theme.Plain, ""), text(th.Muted, "Browser on another machine? Paste the address that it ends up at:"))
	lines = lines[:min(len(lines), height-2)]

	input := th.Line(width).PadTo(1).Add(th.Accent+theme.Bold, "› ")
	caret := image.Pt(s.Pasted.Draw(th, input, input.Room()), len(lines))
	hints := th.Line(width).Add(th.Muted, "── ").Hints(s.Hints...).Add(theme.Plain, " ").Fill(th.Muted, "─", width)
	return theme.Panel{Lines: append(lines, input.String(), hints.String()), Width: width, Caret: &caret}
}
