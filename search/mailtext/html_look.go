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
	// pixels is the size of the font, or 0 if that is not given as a length.
	pixels uint8
	lift   lift
	// Unlike the other ways to hide, visibility can be undone by a child.
	visibility visibility
	// A box shows nothing if it is transparent and does not fade in, or flat and
	// clipped. A speck is no more than two pixels wide or high.
	flat                                  dimensions
	transparent, animated, clipped, speck bool
}

type visibility uint8

const (
	visibilityInherited visibility = iota
	visible
	invisible
)

// lift is how far text is above the line.
type lift uint8

const (
	onTheLine lift = iota
	// atTheTop raises only text that is smaller than its neighbour.
	atTheTop
	superscript
)

// dimensions is a set of the properties that bound a box.
type dimensions uint8

const (
	byHeight dimensions = 1 << iota
	byWidth
	byMaxHeight
	byMaxWidth
)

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

func (l *look) hidden() bool {
	return l.display == displayNone || l.transparent && !l.animated || l.flat != 0 && l.clipped
}

// declareAll applies those of "name: value; ...", in lower case, that are
// "!important", or else those that are not.
func (l *look) declareAll(declarations string, important bool) {
	if important && !strings.Contains(declarations, "!") {
		return
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		name, value, ok := strings.Cut(declaration, ":")
		if value, _, marked := strings.Cut(value, "!"); ok && marked == important {
			l.declare(strings.TrimSpace(name), strings.TrimSpace(value))
		}
	}
}

func (l *look) declare(name, value string) {
	switch name {
	case "display":
		l.setDisplay(value)
	case "visibility":
		l.setVisibility(value)
	case "opacity":
		l.transparent = atMost(value, 0)
	case "animation", "animation-name":
		l.animated = value != "none"
	case "overflow", "overflow-y":
		l.clipped = value == "hidden"
	case "height":
		l.setDimension(byHeight, value)
	case "width":
		l.setDimension(byWidth, value)
	case "max-height":
		l.setDimension(byMaxHeight, value)
	case "max-width":
		l.setDimension(byMaxWidth, value)
	case "vertical-align":
		l.setLift(value)
	case "top":
		if strings.HasPrefix(value, "-") {
			l.lift = max(l.lift, atTheTop)
		}
	case "font-size":
		l.setSize(value)
	case "font":
		l.setSize(value) // A size that is no length, such as "small", is readable.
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

func (l *look) setVisibility(value string) {
	switch value {
	case "hidden":
		l.visibility = invisible
	case "visible", "initial":
		l.visibility = visible
	default:
		l.visibility = visibilityInherited
	}
}

func (l *look) setDimension(which dimensions, length string) {
	if l.flat &^= which; atMost(length, 1) {
		l.flat |= which
	}
	l.speck = l.speck || atMost(length, 2)
}

func (l *look) setLift(value string) {
	switch value {
	case "super":
		l.lift = superscript
	case "top", "text-top":
		l.lift = max(l.lift, atTheTop)
	}
}

func (l *look) setSize(value string) {
	size, known := pixels(value)
	l.pixels = uint8(min(size, 255))
	switch {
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
