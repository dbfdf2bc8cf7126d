package mailtext

import (
	"iter"
	"slices"
	"sort"
)

// Style is a set of ways in which text stands out.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Underline
	Strike
	Code
	Heading
	// Picture is the description of an image.
	Picture
	// Border is a drawn line.
	Border
)

// Run is a range of bytes with a style or a link.
type Run struct {
	Start, End int
	Style      Style
	// Link is empty or a target that is safe to open.
	Link string
}

// Rich is one line of clean text. Its runs are in order and never overlap, and
// the text between them is plain.
type Rich struct {
	Text string
	Runs []Run
}

// Pieces covers a range of the text with runs, plain ones included.
func (r *Rich) Pieces(start, end int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		i := sort.Search(len(r.Runs), func(i int) bool { return r.Runs[i].End > start })
		for at := start; at < end; {
			piece := Run{End: end}
			switch {
			case i == len(r.Runs):
			case r.Runs[i].Start > at:
				piece.End = r.Runs[i].Start
			default:
				piece = r.Runs[i]
				i++
			}
			piece.Start, piece.End = at, min(piece.End, end)
			if !yield(piece) {
				return
			}
			at = piece.End
		}
	}
}

// all reports whether the test holds for every piece that is not one space.
func (r *Rich) all(test func(Run) bool) bool {
	for piece := range r.Pieces(0, len(r.Text)) {
		if r.Text[piece.Start:piece.End] != " " && !test(piece) {
			return false
		}
	}
	return true
}

func (r *Rich) isPicture() bool {
	return r.Text != "" && r.all(func(run Run) bool { return run.Style&Picture != 0 })
}

// texts yields the block's text, or that of each of its cells.
func (b *block) texts() iter.Seq[*Rich] {
	return func(yield func(*Rich) bool) {
		if b.row == nil {
			_ = b.Text == "" || yield(&b.Rich)
			return
		}
		for _, cell := range b.row.cells {
			for i := range cell.lines {
				if !yield(&cell.lines[i]) {
					return
				}
			}
		}
	}
}

type richBuilder struct {
	text []byte
	runs []Run
}

func (b *richBuilder) add(text string, style Style, link string) {
	start := len(b.text)
	b.text = append(b.text, text...)
	if text == "" || style == 0 && link == "" {
		return
	}
	if n := len(b.runs) - 1; n >= 0 && b.runs[n].Style == style && b.runs[n].Link == link {
		// One run across a space keeps an underline whole.
		if last := &b.runs[n]; last.End == start || last.End == start-1 && b.text[start-1] == ' ' {
			last.End = len(b.text)
			return
		}
	}
	b.runs = append(b.runs, Run{Start: start, End: len(b.text), Style: style, Link: link})
}

// addLinking adds text and makes links of the web addresses in it.
func (b *richBuilder) addLinking(text string, style Style) {
	for text != "" {
		start, end, target := findURL(text)
		b.add(text[:start], style, "")
		b.add(text[start:end], style, target)
		text = text[end:]
	}
}

func (b *richBuilder) addRich(r *Rich, start, end int) {
	for piece := range r.Pieces(start, end) {
		b.add(r.Text[piece.Start:piece.End], piece.Style, piece.Link)
	}
}

func (b *richBuilder) pad(columns int) {
	for range columns {
		b.text = append(b.text, ' ')
	}
}

// take returns what was built and starts afresh.
func (b *richBuilder) take() Rich {
	rich := Rich{Text: string(b.text)}
	if len(b.runs) > 0 {
		rich.Runs = slices.Clone(b.runs)
	}
	b.text, b.runs = b.text[:0], b.runs[:0]
	return rich
}
