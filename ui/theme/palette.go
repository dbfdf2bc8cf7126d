package theme

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// For makes the theme for a terminal, whose background is nil while unknown. Each
// depth has colours of its own, since the nearest match to a tinted grey is navy
// or purple.
func For(profile colorprofile.Profile, mode Mode, background color.Color) Theme {
	switch {
	case mode == Mono || profile == colorprofile.ASCII || profile == colorprofile.NoTTY:
		return Theme{Muted: faint, Faint: faint, Warning: Bold, Match: Bold + Underline, Found: reverse}
	case mode == Dark && (background == nil || isLight(background)):
		background = rgb(0x16161e)
	case mode == Light && (background == nil || !isLight(background)):
		background = rgb(0xffffff)
	}
	switch {
	case profile == colorprofile.ANSI:
		return basic(background).theme()
	case background == nil:
		// These can be read on any background.
		return palette{accent: indexed(69), warning: indexed(167), star: indexed(172), muted: indexed(244), rule: indexed(242)}.theme()
	case profile == colorprofile.TrueColor:
		return tinted(background).theme()
	}
	return greyed(background).theme()
}

// palette is a theme's colours. The last three may be nil.
type palette struct{ accent, warning, star, muted, rule, cursor color.Color }

// tinted takes its shades from the background, so that it suits any scheme.
func tinted(background color.Color) palette {
	if isLight(background) {
		ink := rgb(0x1c2540)
		return palette{
			accent: rgb(0x1f5fd0), warning: rgb(0xc0362c), star: rgb(0xa86f00),
			muted: blend(background, ink, 66), rule: blend(background, ink, 22), cursor: blend(background, ink, 8),
		}
	}
	ink := rgb(0xdde2f2)
	return palette{
		accent: rgb(0x7aa2f7), warning: rgb(0xf7768e), star: rgb(0xe0af68),
		muted: blend(background, ink, 56), rule: blend(background, ink, 20), cursor: blend(background, ink, 12),
	}
}

// greyed is tinted in 256 colours.
func greyed(background color.Color) palette {
	p := tinted(background)
	p.muted, p.rule, p.cursor = grey(p.muted), grey(p.rule), grey(p.cursor)
	if isLight(background) {
		p.accent, p.warning, p.star = indexed(26), indexed(160), indexed(130)
	} else {
		p.accent, p.warning, p.star = indexed(111), indexed(210), indexed(179)
	}
	return p
}

// basic keeps to sixteen colours, none of which is close to the background.
func basic(background color.Color) palette {
	if background != nil && isLight(background) {
		return palette{accent: ansi.Blue, warning: ansi.Red, star: ansi.Yellow}
	}
	return palette{accent: ansi.Cyan, warning: ansi.BrightRed, star: ansi.Yellow}
}

func (p palette) theme() Theme {
	ink := func(c color.Color) Style {
		if c == nil {
			return faint
		}
		return Style(ansi.Style{}.ForegroundColor(c).String())
	}
	t := Theme{Muted: ink(p.muted), Faint: ink(p.rule), Accent: ink(p.accent), Warning: ink(p.warning), Star: ink(p.star)}
	// Links have the accent, so a match needs another colour.
	t.Match = t.Star + Bold + Underline
	t.Found = t.Accent + reverse
	if p.cursor != nil {
		t.Cursor = Style(ansi.Style{}.BackgroundColor(p.cursor).String())
	}
	return t
}

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func indexed(index int) color.Color { return ansi.IndexedColor(index) }

// grey picks from the ramp that ends the 256 colours: 8, 18 and so on to 238.
func grey(c color.Color) color.Color { return indexed(232 + min(max(lightness(c)-3, 0)/10, 23)) }

func lightness(c color.Color) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

func isLight(c color.Color) bool { return lightness(c) > 0x7f }

// blend moves a colour so many percent of the way to another.
func blend(from, to color.Color, percent uint32) color.Color {
	r1, g1, b1, _ := from.RGBA()
	r2, g2, b2, _ := to.RGBA()
	mix := func(a, b uint32) uint8 { return uint8((a*(100-percent) + b*percent) / 100 >> 8) }
	return color.RGBA{R: mix(r1, r2), G: mix(g1, g2), B: mix(b1, b2), A: 0xff}
}
