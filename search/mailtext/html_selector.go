package mailtext

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// screenPixels is the width of the screen that @media rules are read for.
const screenPixels = 1280

// selector has a tag, or a name that starts with "." or "#", or both. The
// mark "*" alone matches every element.
type selector struct {
	tag  atom.Atom
	mark byte
	name string
}

// parseSelector reads a tag and the last name, and reports whether that is all.
func parseSelector(text string) (key selector, simple bool) {
	if text == "*" {
		return selector{mark: '*'}, false
	}
	tag := text
	if i := strings.LastIndexAny(text, ".#"); i >= 0 {
		tag, key.mark, key.name = text[:i], text[i], text[i+1:]
	}
	key.tag = atom.Lookup([]byte(strings.ToLower(tag)))
	return key, (key.tag != 0 || tag == "") && !strings.ContainsAny(key.name, " \t\r\n>+~")
}

// selectors yields those that match the element, the weakest first.
func (e styled) selectors() iter.Seq[selector] {
	return func(yield func(selector) bool) {
		named := func(mark byte, name string) bool {
			return yield(selector{mark: mark, name: name}) && yield(selector{tag: e.tag, mark: mark, name: name})
		}
		if !yield(selector{mark: '*'}) || !yield(selector{tag: e.tag}) {
			return
		}
		for name := range strings.FieldsSeq(e.class[:min(len(e.class), 256)]) {
			if !named('.', name) {
				return
			}
		}
		if e.id != "" {
			named('#', e.id)
		}
	}
}

// fitsScreen reports whether one of the media queries holds on a desktop. A
// feature other than width, such as a dark theme, does not.
func fitsScreen(queries string) bool {
	fails := func(term string) bool {
		feature, length, _ := strings.Cut(strings.Trim(term, "()"), ":")
		switch size, known := pixels(length); feature {
		case "", "screen", "onlyscreen", "all", "onlyall":
			return false
		case "min-width", "min-device-width":
			return !known || size > screenPixels
		case "max-width", "max-device-width":
			return size < screenPixels
		}
		return true
	}
	for query := range strings.SplitSeq(strings.Join(strings.Fields(queries), ""), ",") {
		if !slices.ContainsFunc(strings.Split(query, "and"), fails) {
			return true
		}
	}
	return false
}
