package mailtext

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxHeadingBytes tells a headline from a paragraph in a large font.
const maxHeadingBytes = 160

// htmlWalker collects blocks, one line of text at a time.
type htmlWalker struct {
	rendered
	// base is what relative links start from, or nil.
	base *url.URL
	// line is the text so far of the block that current describes.
	line    richBuilder
	current block
	column  int
	// pixels is the size of the font that the line ends in.
	pixels uint8
	// These wait for the next text: a space, a blank line, a list's bullet, and
	// the no-break spaces with which mail programs indent or fill a blank line.
	space  bool
	gap    bool
	bullet string
	filler int
	// padded asks for a space unless the next text starts with punctuation.
	padded bool
	// markStrikes puts tildes around struck text, for output without styles.
	markStrikes bool
}

func (w *htmlWalker) text(text string, in inherited) {
	if in.size == sizeUnreadable || in.invisible {
		return
	}
	if in.size == sizeLarge && len(strings.TrimSpace(text)) <= maxHeadingBytes {
		in.style |= Heading
	}
	text = clean(text)
	if in.spacing < spacingLines {
		w.words(text, in)
		return
	}
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		line = expandTabs(strings.ReplaceAll(line, "\u00a0", " "), w.column)
		if len(w.line.text) == 0 && in.spacing == spacingLines && strings.TrimSpace(line) == "" {
			line = ""
		}
		if line != "" {
			w.write(line, in)
			w.column += utf8.RuneCountInString(line)
		}
		if ended {
			w.lineBreak()
		}
		if len(w.blocks) > maxBlocks {
			return
		}
	}
}

// words adds text whose white space collapses.
func (w *htmlWalker) words(text string, in inherited) {
	for text != "" {
		switch {
		case text[0] <= ' ':
			// Indentation alternates no-break spaces with ordinary ones.
			if w.filler > 0 && !w.space {
				w.filler++
			}
			w.space, text = true, text[1:]
		case strings.HasPrefix(text, "\u00a0"):
			w.space, text = len(w.line.text) > 0, text[len("\u00a0"):]
			w.filler++
		default:
			end := phraseLength(text)
			w.write(text[:end], in)
			text = text[end:]
		}
	}
}

// phraseLength measures the words at the start that only single spaces part.
func phraseLength(text string) int {
	blankAt := func(i int) bool {
		return i == len(text) || text[i] <= ' ' || text[i] == 0xc2 && text[i+1] == 0xa0
	}
	for i := range len(text) {
		if blankAt(i) && (text[i] != ' ' || blankAt(i+1)) {
			return i
		}
	}
	return len(text)
}

func (w *htmlWalker) write(text string, in inherited) {
	if in.lift != onTheLine {
		text = w.raised(text, in)
	}
	w.pixels = in.pixels
	switch {
	case len(w.line.text) == 0:
		w.current = block{gap: w.gap, quote: in.quote, origin: in.origin, signed: in.signed, indent: in.indent, bullet: w.bullet}
		if in.spacing == spacingKept {
			w.current.kind = Preformatted
		}
		if w.filler > 1 && w.filler < maxIndent && w.bullet == "" {
			w.current.indent = min(in.indent+uint8(w.filler), maxIndent)
		}
		w.gap, w.bullet = false, ""
	case w.line.text[len(w.line.text)-1] == ' ':
	case w.space, w.padded && !closesPhrase(text) && w.line.text[len(w.line.text)-1] != '(':
		w.line.pad(1)
	}
	w.space, w.padded, w.filler = false, false, 0
	if w.markStrikes && in.style&Strike != 0 {
		text = "~" + text + "~"
	}
	if in.link == "" {
		w.line.addLinking(text, in.style)
	} else {
		w.line.add(text, in.style, in.link)
	}
}

// raised keeps a superscript apart from the line, where 19<sup>99</sup> would
// read as 1999. Fine print is set in <sup> too, so longer numbers stay as they are.
func (w *htmlWalker) raised(text string, in inherited) string {
	const level, high, longest = "0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", 3
	joins := len(w.line.text) > 0 && !w.space && isDigit(w.line.text[len(w.line.text)-1])
	switch {
	case in.lift == atTheTop && (!joins || in.pixels >= w.pixels):
	case strings.Trim(text, level) == "" && utf8.RuneCountInString(text) <= longest:
		return strings.Map(func(r rune) rune { return []rune(high)[slices.Index([]rune(level), r)] }, text)
	case joins && strings.ContainsAny(text, level) && !strings.ContainsAny(text[:1], ".,(["):
		return "^" + text
	}
	return text
}

func (w *htmlWalker) lineBreak() {
	w.gap = w.gap || len(w.line.text) == 0
	w.endLine()
}

func (w *htmlWalker) endLine() {
	if len(w.line.text) == 0 {
		w.gap = w.gap || w.filler > 0
	} else {
		b := w.current
		b.Rich = w.line.take()
		b.trimRight()
		if b.Text == "" {
			w.gap = true
		} else {
			w.reserve(1)
			w.blocks = append(w.blocks, b)
		}
	}
	w.space, w.filler, w.column = false, 0, 0
}

// reserve makes room for n more blocks. Append adds only a quarter to a long
// slice, and so copies it far more often.
func (w *htmlWalker) reserve(n int) {
	if cap(w.blocks)-len(w.blocks) < n {
		w.blocks = slices.Grow(w.blocks, max(n, len(w.blocks)))
	}
}

// hangTypedBullet makes a bullet of the first word. Word types its bullets out,
// as whatever letter their font draws as one.
func (b *block) hangTypedBullet() {
	mark, rest, _ := strings.Cut(b.Text, " ")
	if mark == "·" || mark == "o" {
		mark = "•"
	}
	lettered := len(mark) <= 5 && strings.HasSuffix(mark, ".") && strings.Trim(mark, "abcdefghivx.") == ""
	if b.bullet != "" || rest == "" || !lettered && bulletOf(mark+" x") == "" {
		return
	}
	var text richBuilder
	text.addRich(&b.Rich, len(b.Text)-len(rest), len(b.Text))
	b.Rich, b.bullet = text.take(), mark+" "
	b.indent = min(b.indent+uint8(utf8.RuneCountInString(b.bullet)), maxIndent)
}

// dropRepeatedPictures removes each line of pictures that says only what the next
// line, usually a headline, says too. With text between them, repeats have a
// meaning, such as "Sold out" above two items of three.
func (w *htmlWalker) dropRepeatedPictures() {
	kept := w.blocks[:0]
	for i, b := range w.blocks {
		// Each picture that came with the mail is another, so its place matters.
		if b.bullet != "" || !b.isPicture() || i+1 == len(w.blocks) || b.Text == "["+undescribed+"]" ||
			b.Text != w.blocks[i+1].Text && !describes(&b.Rich, w.blocks[i+1].Text) {
			kept = append(kept, b)
			continue
		}
		for _, run := range b.Runs {
			w.keepLink(Link{URL: run.Link, Text: b.Text[run.Start:run.End]})
		}
		w.blocks[i+1].gap = b.gap
	}
	w.blocks = kept
}

// describes reports whether the picture's description only repeats the text.
func describes(picture *Rich, text string) bool {
	return len(picture.Text) > 2 && picture.Text[0] == '[' && hasPrefixFold(text, picture.Text[1:len(picture.Text)-1]) && picture.isPicture()
}

func (r *Rich) trimRight() {
	r.Text = strings.TrimRight(r.Text, " \u3000")
	for len(r.Runs) > 0 {
		last := &r.Runs[len(r.Runs)-1]
		if last.End = min(last.End, len(r.Text)); last.Start < last.End {
			return
		}
		r.Runs = r.Runs[:len(r.Runs)-1]
	}
}
