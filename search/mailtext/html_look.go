package mailtext

import (
	"cmp"
	"strconv"
	"strings"
)

// look is the part of an element's CSS that matters in a terminal.
type look struct {
	display display
	// add and remove change the inherited style.
	add, remove Style
	size        fontSize
	spacing     spacing
	counter     counter
	// above and below say what keeps the element away from its neighbours.
	above, below room
	right        bool
	// padded is set when there is room to the left or right.
	padded bool
	// ruled is set by a border above, which Outlook draws over earlier mail.
	ruled bool
	// dingbats is a font of symbols, in which Outlook sets smileys and bullets.
	dingbats bool
	// listLevel is set for a paragraph that Word shows as an item of a list.
	listLevel uint8
	// invisible is set by visibility and opacity. A box that is flat and clipped
	// shows nothing either, and a speck is no more than two pixels wide or high.
	invisible, flat, clipped, speck bool
}

type display uint8

const (
	displayInline display = iota
	// displayBox is inline but set apart, like a button.
	displayBox
	displayBlock
	displayRow
	displayNone
)

type fontSize uint8

const (
	sizeInherited fontSize = iota
	sizeUnreadable
	sizeNormal
	sizeLarge
)

type spacing uint8

const (
	spacingInherited spacing = iota
	spacingCollapsed
	// spacingLines keeps line breaks, and spacingKept also every space.
	spacingLines
	spacingKept
)

// counter is how a list marks its items.
type counter uint8

const (
	countBullets counter = iota
	countNone
	countDigits
	countLower
	countUpper
	countRoman
)

type room uint8

const (
	margin room = 1 << iota
	padding
)

func (l *look) hidden() bool { return l.display == displayNone || l.invisible || l.flat && l.clipped }

// declareAll applies "name: value; ..." in lower case.
func (l *look) declareAll(declarations string) {
	for declaration := range strings.SplitSeq(declarations, ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			value, _, _ = strings.Cut(value, "!")
			l.declare(strings.TrimSpace(name), strings.TrimSpace(value))
		}
	}
}

func (l *look) declare(name, value string) {
	switch name {
	case "display":
		l.setDisplay(value)
	case "visibility":
		l.invisible = l.invisible || value == "hidden"
	case "opacity":
		l.invisible = l.invisible || atMost(value, 0)
	case "overflow", "overflow-y":
		l.clipped = value == "hidden"
	case "height", "width", "max-height", "max-width":
		l.flat = l.flat || atMost(value, 1)
		l.speck = l.speck || atMost(value, 2)
	case "font-size":
		l.setSize(value)
	case "font":
		for word := range strings.FieldsSeq(value) {
			size, _, _ := strings.Cut(word, "/")
			if _, known := pixels(size); known && (size == "0" || !isNumber(size)) {
				l.setSize(size)
				break
			}
		}
	case "font-family":
		l.dingbats = strings.Contains(value, "wingdings")
	case "mso-list":
		if _, level, found := strings.Cut(value, "level"); found && level != "" && isDigit(level[0]) {
			l.listLevel = level[0] - '0'
		}
	case "font-weight":
		weight, _ := strconv.Atoi(value)
		l.setStyle(Bold, weight >= 600 || strings.HasPrefix(value, "bold"), value != "inherit")
	case "font-style":
		l.setStyle(Italic, value == "italic", value != "inherit")
	case "text-decoration", "text-decoration-line":
		l.setStyle(Strike, strings.Contains(value, "line-through"), false)
	case "text-align":
		l.right = value == "right" || value == "end"
	case "white-space":
		l.setSpacing(value)
	case "list-style", "list-style-type":
		l.setCounter(value)
	case "margin", "margin-top", "margin-bottom":
		l.setRoom(margin, name, value)
	case "padding", "padding-top", "padding-bottom":
		l.setRoom(padding, name, value)
	case "margin-left", "margin-right", "padding-left", "padding-right":
		l.setPadded(value)
	case "border-top", "border-top-style":
		l.ruled = strings.Contains(value, "solid")
	case "float":
		l.padded = l.padded || value != "none"
	}
}

func (l *look) setDisplay(value string) {
	switch value {
	case "none":
		l.display = displayNone
	case "inline":
		l.display = displayInline
	case "inline-block", "inline-flex":
		l.display = displayBox
	case "flex", "table-row":
		l.display = displayRow
	case "block", "table", "table-cell", "inline-table", "grid", "list-item":
		l.display = displayBlock
	}
}

func (l *look) setSize(value string) {
	switch size, known := pixels(value); {
	case known && size <= 1:
		l.size = sizeUnreadable
	case known && size >= 22:
		l.size = sizeLarge
	case value != "inherit":
		l.size = sizeNormal
	}
}

func (l *look) setStyle(style Style, on, off bool) {
	if on {
		l.add, l.remove = l.add|style, l.remove&^style
	} else if off {
		l.add, l.remove = l.add&^style, l.remove|style
	}
}

func (l *look) setSpacing(value string) {
	switch value {
	case "pre":
		l.spacing = spacingKept
	case "pre-wrap", "pre-line", "break-spaces":
		if l.spacing != spacingKept {
			l.spacing = spacingLines
		}
	case "normal":
		l.spacing = spacingCollapsed
	}
}

// setCounter takes the values of both CSS and the type attribute.
func (l *look) setCounter(value string) {
	switch value {
	case "none":
		l.counter = countNone
	case "a", "lower-alpha", "lower-latin":
		l.counter = countLower
	case "A", "upper-alpha", "upper-latin":
		l.counter = countUpper
	case "i", "I", "lower-roman", "upper-roman":
		l.counter = countRoman
	}
}

// setRoom notes the margins and paddings that are worth a blank line.
func (l *look) setRoom(kind room, name, value string) {
	set := func(side *room, length string) {
		if size, known := pixels(length); known && size >= 8 {
			*side |= kind
		} else if known {
			*side &^= kind
		}
	}
	top, rest, _ := strings.Cut(value, " ")
	if side, _, _ := strings.Cut(rest, " "); !strings.Contains(name, "-") {
		l.setPadded(cmp.Or(side, top))
	}
	bottom := top
	if _, rest, ok := strings.Cut(rest, " "); ok {
		bottom, _, _ = strings.Cut(rest, " ")
	}
	if !strings.HasSuffix(name, "-bottom") {
		set(&l.above, top)
	}
	if !strings.HasSuffix(name, "-top") {
		set(&l.below, bottom)
	}
}

func (l *look) setPadded(length string) {
	size, _ := pixels(length)
	l.padded = l.padded || size >= 4
}

func atMost(length string, limit float64) bool {
	size, known := pixels(length)
	return known && size <= limit
}

// pixels reads a length, taking the font to be 16 pixels high.
func pixels(length string) (size float64, known bool) {
	unit := strings.TrimLeft(length, "0123456789.")
	if len(unit) == len(length) {
		return 0, false
	}
	size, err := strconv.ParseFloat(length[:len(length)-len(unit)], 64)
	switch unit {
	case "", "px":
	case "pt":
		size *= 4.0 / 3
	case "em", "rem":
		size *= 16
	case "in":
		size *= 96
	case "cm":
		size *= 38
	default:
		return 0, err == nil && size == 0
	}
	return size, err == nil
}
