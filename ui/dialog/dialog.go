// Package dialog draws questions, and the screens that stand in for an empty
// list.
package dialog

import "gskim/ui/theme"

// Dialog is a few words and the keys that answer them.
type Dialog struct {
	Title string
	// Text is paragraphs.
	Text  []string
	Hints []theme.Hint
}

const idealWidth = 64

// View draws the dialog in a box that fits a screen.
func (d Dialog) View(th theme.Theme, width, height int) theme.Panel {
	width = min(max(idealWidth, th.HintsWidth(d.Hints...)+2), width-theme.BoxMargin)
	blank := th.Line(width).String()
	lines := []string{blank}
	for _, paragraph := range d.Text {
		for _, text := range th.Wrap(paragraph, width-2) {
			lines = append(lines, th.Line(width).PadTo(1).Add(theme.Plain, text).String())
		}
		lines = append(lines, blank)
	}
	// Answers that the border has no room for get lines of their own.
	hints, answers := d.Hints, []string(nil)
	for ; len(hints) > 1 && th.HintsWidth(hints...) >= width; hints = hints[1:] {
		answers = append(answers, th.Line(width).PadTo(1).Hints(hints[0]).String())
	}
	lines = append(lines[:min(len(lines), height-2-len(answers))], answers...)
	return th.Box(d.Title, theme.Panel{Lines: lines, Width: width}, hints...)
}

// Centred draws the dialog without a box, in the middle of an area.
func (d Dialog) Centred(th theme.Theme, width, height int) []string {
	var lines []string
	add := func(style theme.Style, paragraph string) {
		for _, text := range th.Wrap(paragraph, min(idealWidth, width-2)) {
			lines = append(lines, th.Line(width).PadTo((width-th.Width(text))/2).Add(style, text).String())
		}
	}
	add(theme.Bold, d.Title)
	for _, paragraph := range d.Text {
		add(th.Muted, paragraph)
	}
	if len(d.Hints) > 0 {
		add(theme.Plain, "")
		lines = append(lines, th.Line(width).PadTo((width-th.HintsWidth(d.Hints...))/2).Hints(d.Hints...).String())
	}
	above := theme.Block(nil, width, (height-len(lines))*2/5)
	return theme.Block(append(above, lines...), width, height)
}
