// Package statusline draws the bottom line: what just happened on the left,
// and where the user is on the right.
package statusline

import "gskim/ui/theme"

// Props is all that the line depends on.
type Props struct {
	Theme theme.Theme
	Width int
	// Message is what just happened, and Offer the key that follows it up.
	Message string
	Offer   theme.Hint
	// Trouble marks a Message that tells of a failure.
	Trouble bool
	// State lasts, such as being offline. Place is the position in the list.
	State string
	Place string
	// Hints are shown if there is room for them.
	Hints [4]theme.Hint
}

// Line draws the status line and keeps the last one.
type Line struct{ memo theme.Memo[Props] }

const (
	margin = 2
	gap    = 3
	// tallest bounds the lines that a long message may take.
	tallest = 4
)

// View gives one line, with more above it for a message that does not fit.
func (l *Line) View(p Props) []string { return l.memo.Get(p, p.draw) }

func (p Props) draw() []string {
	th := p.Theme
	style, message := theme.Plain, p.Message
	if p.Trouble {
		style, message = th.Warning, "! "+message
	}
	offer := ""
	if p.Offer.Key != "" {
		offer = " · " + p.Offer.Key + " " + p.Offer.Does
	}
	var lines []string
	if room := p.Width - margin - 1 - th.Width(offer); th.Width(message) > room-p.stateWidth() {
		wrapped := th.Wrap(message, room)
		for _, text := range wrapped[:min(len(wrapped), tallest)-1] {
			lines = append(lines, th.Line(p.Width).PadTo(margin).Add(style, text).String())
		}
		message = wrapped[len(lines)]
	}
	line := th.Line(p.Width).PadTo(margin).Add(style, message)
	if offer != "" {
		line.Add(th.Muted, " · ").Hints(p.Offer)
	}
	if line.Room() <= p.stateWidth() && p.State != "" {
		lines, line = append(lines, line.String()), th.Line(p.Width)
	}
	return append(lines, p.right(line))
}

func (p Props) stateWidth() int {
	if p.State == "" {
		return 0
	}
	return p.Theme.Width(p.State) + gap
}

// right adds the state, then the place and the hints as far as they fit.
func (p Props) right(line *theme.Line) string {
	th := p.Theme
	width, place := p.stateWidth(), ""
	if w := th.Width(p.Place) + gap; p.Place != "" && width+w < line.Room() {
		width, place = width+w, p.Place
	}
	var hints []theme.Hint
	for _, h := range p.Hints {
		if w := th.HintsWidth(h) + gap; h.Key != "" && width+w < line.Room() {
			width, hints = width+w, append(hints, h)
		}
	}
	line.PadTo(p.Width - 1 - width)
	if p.State != "" {
		line.PadTo(line.Column()+gap).Add(th.Star, p.State)
	}
	if place != "" {
		line.PadTo(line.Column()+gap).Add(th.Muted, place)
	}
	return line.PadTo(line.Column() + gap).Hints(hints...).String()
}
