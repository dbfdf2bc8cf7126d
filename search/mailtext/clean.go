package mailtext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	noBreakSpace = '\u00a0'
	nonJoiner    = '\u200c'
	joiner       = '\u200d'
	blackFlag    = '\U0001f3f4'
)

// Line makes text safe to show on one line. Control characters, direction
// overrides and invisible padding go, and white space collapses to single
// spaces. Joiners inside emoji and words stay.
func Line(s string) string {
	s = clean(s)
	if isTidy(s) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// isTidy reports whether the only white space is single spaces between words.
func isTidy(s string) bool {
	afterSpace := true
	for _, r := range s {
		if r == ' ' && afterSpace || r != ' ' && unicode.IsSpace(r) {
			return false
		}
		afterSpace = r == ' '
	}
	return !afterSpace
}

// clean removes all that could drive a terminal or is there only to be unseen.
// Tabs and line feeds stay, and other ways to move the cursor become spaces.
func clean(s string) string {
	start := 0
	for start < len(s) && isPlainASCII(s[start]) {
		start++
	}
	if start == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)), s[:start]...)
	last := ' '
	for rest := s[start:]; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		switch {
		case r < utf8.RuneSelf && isPlainASCII(byte(r)):
		case r == '\x1b':
			rest = skipControlSequence(rest)
			continue
		case r == noBreakSpace || r == '\u3000':
		case unicode.IsSpace(r) || r == '\u2800':
			r = ' '
		case r == joiner || r == nonJoiner:
			if next, size := utf8.DecodeRuneInString(rest); size == 0 || !joins(last) || !joins(next) {
				continue
			}
		case isTag(r) && (last == blackFlag || isTag(last) && last != '\U000e007f'):
			// The flags of England, Scotland and Wales are spelled with tags.
		case isInvisible(r):
			continue
		}
		out, last = utf8.AppendRune(out, r), r
	}
	if string(out) == s {
		return s
	}
	return string(out)
}

func isPlainASCII(b byte) bool { return b >= ' ' && b < 0x7f || b == '\n' || b == '\t' }

// skipControlSequence drops the rest of a sequence such as "[31m", which logs
// sent by mail are full of.
func skipControlSequence(s string) string {
	if !strings.HasPrefix(s, "[") {
		return s
	}
	rest := strings.TrimLeft(s[1:], "0123456789;:?")
	if rest == "" || rest[0] < '@' || rest[0] > '~' {
		return s
	}
	return rest[1:]
}

// joins reports whether a joiner beside the rune can mean something.
func joins(r rune) bool { return r >= 0x600 && !unicode.IsSpace(r) && !isInvisible(r) }

func isTag(r rune) bool { return r >= 0xe0000 && r <= 0xe007f }

func isInvisible(r rune) bool {
	switch r {
	case '\u00ad', '\u034f', '\u061c', '\u115f', '\u1160', '\u17b4', '\u17b5', '\u180e', '\u2800', '\u3164', '\ufeff', '\uffa0':
		return true
	}
	return unicode.IsControl(r) || isTag(r) ||
		r >= 0x200b && r <= 0x200f || r >= 0x202a && r <= 0x202e || r >= 0x2060 && r <= 0x206f || r >= 0xfff9 && r <= 0xfffc
}
