package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
)

// The size of a cell, and the margin around the screen, in pixels.
const cellWidth, cellHeight, margin = 9, 20, 14

// scheme is a terminal's own colours.
type scheme struct{ background, text, edge string }

// draw makes an SVG of a screen. Every word is given its place, and lines are
// drawn as shapes, so that the grid holds whatever font the viewer has.
func draw(rows [][]uv.Cell, look scheme) string {
	var fills, shapes, words strings.Builder
	for y, row := range rows {
		for x := 0; x < len(row); {
			cell, end := row[x], runEnd(row, x)
			left, top, width := x*cellWidth, y*cellHeight, (end-x)*cellWidth
			ink := hex(cell.Style.Fg, look.text)
			if cell.Style.Bg != nil {
				fmt.Fprintf(&fills, `<path d="M%d %dh%dv%dh-%dz" fill="%s"/>`, left, top, width, cellHeight, width, hex(cell.Style.Bg, ""))
			}
			if cell.Style.Underline != uv.UnderlineNone {
				fmt.Fprintf(&shapes, `<path d="M%d %dh%dv1h-%[3]dz" fill="%s"/>`, left, top+17, width, ink)
			}
			if path := shape(cell.Content, width); path != "" {
				fmt.Fprintf(&shapes, `<path d="M%d %d%s" fill="%s"/>`, left, top, path, ink)
			} else if text := textOf(row[x:end]); strings.TrimSpace(text) != "" {
				fmt.Fprintf(&words, `<text x="%d" y="%d" fill="%s"%s>%s</text>`, left, top+15, ink, attributes(cell.Style, text, width), html.EscapeString(text))
			}
			x = end
		}
		words.WriteByte('\n')
	}
	width, height := len(rows[0])*cellWidth+2*margin, len(rows)*cellHeight+2*margin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d">
<rect x=".5" y=".5" width="%d" height="%d" rx="10" fill="%s" stroke="%s"/>
<g transform="translate(%[7]d %[7]d)" font-size="15" font-family="Menlo,'DejaVu Sans Mono',Consolas,monospace">
<g shape-rendering="crispEdges">%s%s</g>
%s</g></svg>
`, width, height, width-1, height-1, look.background, look.edge, margin, &fills, &shapes, &words)
}

// runEnd gives the end of a word, of a gap or of a rule. Any other glyph stands
// alone, since its width differs between fonts.
func runEnd(row []uv.Cell, x int) int {
	kind := func(c uv.Cell) string {
		switch {
		case c.Content == " " || c.Content == "─":
			return c.Content
		case len(c.Content) == 1:
			return "word"
		}
		return ""
	}
	first, end := row[x], x+max(row[x].Width, 1)
	for end < len(row) && kind(first) != "" && kind(row[end]) == kind(first) && row[end].Style.Equal(&first.Style) {
		end++
	}
	return min(end, len(row))
}

func textOf(cells []uv.Cell) string {
	var text strings.Builder
	for _, c := range cells {
		text.WriteString(c.Content)
	}
	return text.String()
}

// shape is the outline of a line-drawing glyph from its cell's corner, or "".
func shape(glyph string, width int) string {
	across := fmt.Sprintf("m0 10h%dv1h-%[1]dz", width)
	return map[string]string{
		"─": across,
		"│": "m4 0h1v20h-1z",
		"┬": across + "m4 0h1v10h-1z",
		"┴": across + "m4-10h1v10h-1z",
		"▌": "h4v20h-4z",
	}[glyph]
}

func attributes(style uv.Style, text string, width int) string {
	var list string
	if utf8.RuneCountInString(text) == width/cellWidth && width > cellWidth {
		list += fmt.Sprintf(` textLength="%d"`, width)
	}
	if style.Attrs&uv.AttrBold != 0 {
		list += ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrItalic != 0 {
		list += ` font-style="italic"`
	}
	return list
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
