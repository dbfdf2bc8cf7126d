package query

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words splits text into the words that searches compare: runs of letters,
// digits and marks, without case, accents or compatibility forms. In scripts
// written without spaces each character is a word, so that a phrase finds any
// run of them. The index stores these words, so a change here needs a new index.
func Words(text string) []string {
	s := splitter{words: make([]string, 0, len(text)/6+1)}
	s.split(text)
	return s.words
}

// splitter folds a text into one buffer, of which the words are slices.
type splitter struct {
	words []string
	// spans has the source of each word, if it is not nil to begin with.
	spans  []Span
	folded strings.Builder
	// mark is where the current word starts in folded, and source its origin.
	mark   int
	source Span
}

func (s *splitter) split(text string) {
	s.folded.Grow(len(text))
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c >= utf8.RuneSelf:
			at = s.character(text, at)
		case asciiWordByte(c):
			at = s.ascii(text, at)
		default:
			s.endWord()
			at++
		}
	}
	s.endWord()
}

func asciiWordByte(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

// ascii takes a run of ASCII letters and digits, and returns its end.
func (s *splitter) ascii(text string, start int) int {
	end, lower := start, byte(0x20)
	for ; end < len(text) && asciiWordByte(text[end]); end++ {
		// Digits have the lower-case bit too.
		lower &= text[end]
	}
	s.cover(Span{start, end})
	if lower != 0 {
		s.folded.WriteString(text[start:end])
		return end
	}
	for i := start; i < end; i++ {
		s.folded.WriteByte(text[i] | 0x20)
	}
	return end
}

// character takes one character beyond ASCII, and returns its end.
func (s *splitter) character(text string, start int) int {
	r, n := utf8.DecodeRuneInString(text[start:])
	var plain string
	switch {
	case !inWord(r):
		// This comes before decomposing, which would make letters of ™.
		plain = text[start : start+n]
	case standsAlone(r):
		// Composing keeps a voicing mark with its kana, and Hangul in syllables.
		n = max(n, norm.NFKC.NextBoundaryInString(text[start:], true))
		plain = norm.NFKC.String(text[start : start+n])
	default:
		plain = text[start : start+n]
		if parts := norm.NFKD.PropertiesString(plain).Decomposition(); parts != nil {
			plain = string(parts)
		}
	}
	for _, r := range plain {
		s.add(r, Span{start, start + n})
	}
	return start + n
}

func (s *splitter) add(r rune, source Span) {
	switch {
	case ignored(r):
		s.source.End = source.End
	case !inWord(r):
		s.endWord()
	case standsAlone(r):
		s.endWord()
		s.cover(source)
		s.folded.WriteRune(r)
		s.endWord()
	default:
		s.cover(source)
		// Going through upper case joins ς with σ and ı with i.
		r = unicode.ToLower(unicode.ToUpper(r))
		if spelling := plainSpelling(r); spelling != "" {
			s.folded.WriteString(spelling)
		} else {
			s.folded.WriteRune(r)
		}
	}
}

// cover extends the current word's source, or begins a new word there.
func (s *splitter) cover(source Span) {
	if s.folded.Len() == s.mark {
		s.source.Start = source.Start
	}
	s.source.End = source.End
}

func (s *splitter) endWord() {
	if s.folded.Len() == s.mark {
		return
	}
	s.words = append(s.words, s.folded.String()[s.mark:])
	s.mark = s.folded.Len()
	if s.spans != nil {
		s.spans = append(s.spans, s.source)
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// ignored reports accents, optional vowel points and invisible joiners. The
// vowel signs of Indic scripts and Thai are spelling, and stay.
func ignored(r rune) bool {
	switch {
	case r == 0xAD, r == 0x640, r == 0x200C, r == 0x200D, r == 0x2060, r == 0xFEFF:
		return true
	case r >= 0x300 && r < 0x700, r >= 0x1AB0 && r < 0x1B00, r >= 0x1DC0 && r < 0x2100, r >= 0xFE00 && r < 0xFE30, r >= 0xE0100:
		return unicode.IsMark(r)
	}
	return false
}

// standsAlone reports the blocks of Thai, Lao, Myanmar, Khmer, Chinese, Japanese
// and Korean.
func standsAlone(r rune) bool {
	return r >= 0xE00 && (r < 0xF00 || r >= 0x1000 && r < 0x10A0 || r >= 0x1100 && r < 0x1200 ||
		r >= 0x1780 && r < 0x1800 || r >= 0x2E80 && r < 0xA000 || r >= 0xAC00 && r < 0xD800 ||
		r >= 0xF900 && r < 0xFB00 || r >= 0xFF66 && r < 0xFFE0 || r >= 0x20000 && r < 0x40000)
}

// plainSpelling covers the Latin letters that Unicode does not decompose.
func plainSpelling(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	}
	return ""
}
