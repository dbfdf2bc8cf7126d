package mailtext

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// wrap yields the byte range of each line. It breaks at spaces and between
// wide characters, and inside a word only if that is longer than a line.
func wrap(text string, width int, method ansi.Method) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(text); {
			next := start + lineLength(text[start:], width, method)
			if end := start + len(strings.TrimRight(text[start:next], " ")); end > start && !yield(start, end) {
				return
			}
			start = len(text) - len(strings.TrimLeft(text[next:], " "))
		}
	}
}

// lineLength is how many bytes go on the first line: at least one character.
func lineLength(text string, width int, method ansi.Method) int {
	if len(text) <= width {
		return len(text) // No character is wider than its bytes.
	}
	fit, used, afterWide := 0, 0, false
	for i := 0; i < len(text); {
		size, columns := 1, 1
		if text[i] >= utf8.RuneSelf || i+1 < len(text) && text[i+1] >= utf8.RuneSelf {
			size, columns = firstCharacter(text[i:], method)
		}
		if text[i] == ' ' || (afterWide || columns > 1) && !closesPhrase(text[i:]) {
			fit = i
		}
		if used += columns; used > width {
			return cmp.Or(fit, i, size)
		}
		i, afterWide = i+size, columns > 1
	}
	return len(text)
}

// firstCharacter measures what shows as one character. A pile of accents higher
// than any script needs counts as several, which bounds the bytes of a line.
func firstCharacter(text string, method ansi.Method) (size, columns int) {
	const maxBytes = 64
	end := min(len(text), maxBytes)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	cluster, _ := ansi.FirstGraphemeCluster(text[:end], method)
	return max(len(cluster), 1), max(method.StringWidth(cluster), 1)
}

// closesPhrase reports whether text starts with a mark that may not start a line.
func closesPhrase(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("、。，．！？：；）」』】ー.,!?:;)", r)
}
