// Package theme is the browser's look: a few styles around one accent colour,
// and lines of an exact width drawn with them.
package theme

import (
	"fmt"
	"image/color"

	"github.com/charmbracelet/x/ansi"
)

// Mode is the user's choice of theme. The zero value acts as Auto.
type Mode string

// The modes.
const (
	// Auto follows the terminal's background.
	Auto  Mode = "auto"
	Dark  Mode = "dark"
	Light Mode = "light"
	// Mono uses no colour at all.
	Mono Mode = "mono"
)

// ParseMode reads the name of a mode. Empty is Auto.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case "":
		return Auto, nil
	case Auto, Dark, Light, Mono:
		return mode, nil
	}
	return Auto, fmt.Errorf("unknown theme %q: use auto, dark, light or mono", name)
}

// Style is a ready-made escape sequence, so that drawing only joins strings.
// Styles combine with +, and the later one wins.
type Style string

// The styles that are the same in every theme.
const (
	Plain     Style = ""
	Bold      Style = "\x1b[1m"
	Italic    Style = "\x1b[3m"
	Underline Style = "\x1b[4m"
	Strike    Style = "\x1b[9m"

	faint   Style = "\x1b[2m"
	reverse Style = "\x1b[7m"
)

// Render gives the text in this style.
func (s Style) Render(text string) string {
	if s == Plain || text == "" {
		return text
	}
	return string(s) + text + ansi.ResetStyle
}

// Theme is the styles for one terminal. Themes compare with ==. Text itself
// keeps the terminal's own colour, and nothing may be told by colour alone.
type Theme struct {
	// Muted is secondary text, and Faint is for rules and borders.
	Muted Style
	Faint Style
	// Accent marks what is new, chosen or can be acted on.
	Accent Style
	// Warning marks errors, and Star the star.
	Warning Style
	Star    Style
	// Match marks search terms, and Found the current one among them.
	Match Style
	Found Style
	// Cursor is the background of the current row.
	Cursor Style
	// Method measures text as this terminal does.
	Method ansi.Method
}

// New makes the theme for a mode. The background is the terminal's, or nil
// while that is unknown; Auto then keeps to colours that suit any background.
func New(mode Mode, background color.Color) Theme {
	switch {
	case mode == Mono:
		return Theme{Muted: faint, Faint: faint, Warning: Bold, Match: Bold + Underline, Found: reverse}
	case mode == Dark && (background == nil || isLight(background)):
		background = rgb(0x16161e)
	case mode == Light && (background == nil || !isLight(background)):
		background = rgb(0xffffff)
	case background == nil:
		return coloured(palette{accent: rgb(0x4d8be8), warning: rgb(0xdf5a5a), star: rgb(0xc9960c), muted: rgb(0x83889a), rule: rgb(0x6c7080)})
	}
	if isLight(background) {
		ink := rgb(0x1c2540)
		return coloured(palette{
			accent: rgb(0x1f5fd0), warning: rgb(0xc0362c), star: rgb(0xb57d00),
			muted: blend(background, ink, 66), rule: blend(background, ink, 20), cursor: blend(background, ink, 8),
		})
	}
	ink := rgb(0xd0daff)
	return coloured(palette{
		accent: rgb(0x7aa2f7), warning: rgb(0xf7768e), star: rgb(0xe0af68),
		muted: blend(background, ink, 58), rule: blend(background, ink, 20), cursor: blend(background, ink, 11),
	})
}

type palette struct{ accent, warning, star, muted, rule, cursor color.Color }

func coloured(p palette) Theme {
	ink := func(c color.Color) Style { return Style(ansi.Style{}.ForegroundColor(c).String()) }
	t := Theme{Muted: ink(p.muted), Faint: ink(p.rule), Accent: ink(p.accent), Warning: ink(p.warning), Star: ink(p.star)}
	t.Match = t.Accent + Bold + Underline
	t.Found = t.Accent + reverse
	if p.cursor != nil {
		t.Cursor = Style(ansi.Style{}.BackgroundColor(p.cursor).String())
	}
	return t
}

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func isLight(c color.Color) bool { return color.GrayModel.Convert(c).(color.Gray).Y > 0x7f }

// blend moves a colour so many percent of the way to another.
func blend(from, to color.Color, percent uint32) color.Color {
	r1, g1, b1, _ := from.RGBA()
	r2, g2, b2, _ := to.RGBA()
	mix := func(a, b uint32) uint8 { return uint8((a*(100-percent) + b*percent) / 100 >> 8) }
	return color.RGBA{R: mix(r1, r2), G: mix(g1, g2), B: mix(b1, b2), A: 0xff}
}
