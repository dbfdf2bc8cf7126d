// Package theme is the browser's look: a few styles around one accent colour,
// and lines of an exact width drawn with them.
package theme

import (
	"fmt"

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

// FileMark stands for an attachment. Every common terminal font has it.
const FileMark = "⊕"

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
