package mailtext

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// QuoteWidth is the number of columns that each level of quoting takes.
const QuoteWidth = 2

// Frame is the room that a document is laid out in.
type Frame struct {
	// Width is the most columns that a line may take.
	Width int
	// Measure is the most that prose takes, which is less on a wide screen.
	Measure int
	// Quotes shows quoted history and signatures in place of their markers.
	Quotes bool
	Method ansi.Method
}

// ScreenLine is one line of a laid-out document: the marks of its quote depth,
// then Indent columns that end in Bullet, then a range of a paragraph.
type ScreenLine struct {
	// Paragraph is nil on a blank line. The lines of one paragraph share it.
	Paragraph  *Rich
	Start, End int
	Bullet     string
	Kind       Kind
	Quote      uint8
	Indent     uint8
}

// Text is the line without its quote marks, indent and bullet.
func (l ScreenLine) Text() string {
	if l.Paragraph == nil {
		return ""
	}
	return l.Paragraph.Text[l.Start:l.End]
}

// Margin is the indent and the bullet.
func (l ScreenLine) Margin() string {
	return strings.Repeat(" ", max(int(l.Indent)-utf8.RuneCountInString(l.Bullet), 0)) + l.Bullet
}

// Layout wraps the document into lines.
func (d *Document) Layout(frame Frame) []ScreenLine {
	frame.Width = max(frame.Width, 2)
	frame.Measure = min(max(frame.Measure, 2), frame.Width)
	lines := len(d.blocks) + len(d.blocks)/4
	for i := range d.blocks {
		if d.blocks[i].gap {
			lines++
		}
	}
	l := layout{Frame: frame, lines: make([]ScreenLine, 0, lines)}
	l.measureGrids(d.blocks)
	var above *block
	for blocks := d.blocks; len(blocks) > 0; {
		b, n := &blocks[0], 1
		if b.fold != notFolded && !frame.Quotes {
			b, n = foldMarker(blocks)
		} else if len(blocks) > 1 && blocks[1].continues {
			b, n = l.reflowed(blocks)
		}
		if above != nil && l.parted(above, b) {
			l.lines = append(l.lines, ScreenLine{Quote: l.margins(&block{quote: min(above.quote, b.quote)}).Quote})
		}
		l.block(b)
		above, blocks = b, blocks[n:]
	}
	return l.lines
}

type layout struct {
	Frame
	lines   []ScreenLine
	grids   map[*grid]*gridColumns
	builder richBuilder
}

// reflowed joins a line that is too long with those that continue it, as each
// would otherwise leave a word or two on a line of their own. It counts them.
func (l *layout) reflowed(blocks []block) (*block, int) {
	room := l.Measure - l.margins(&blocks[0]).marginWidth()
	if lineLength(blocks[0].Text, room, l.Method) == len(blocks[0].Text) {
		return &blocks[0], 1
	}
	joined, n := blocks[0], 0
	for ; n == 0 || n < len(blocks) && blocks[n].continues && blocks[n].fold == joined.fold; n++ {
		l.builder.pad(min(n, 1))
		l.builder.addRich(&blocks[n].Rich, 0, len(blocks[n].Text))
	}
	joined.Rich = l.builder.take()
	return &joined, n
}

// parted reports whether a blank line goes between two blocks.
func (l *layout) parted(above, b *block) bool {
	if above.row != nil && b.row != nil && above.row.grid == b.row.grid {
		// Padded cells would space a whole table double.
		return b.gap && !above.row.header && (!above.row.isFlat() || !b.row.isFlat())
	}
	return b.gap
}

// margins starts a line of the block. On a narrow screen the quote marks and
// the indent give way, so that half of the line is left for text.
func (l *layout) margins(b *block) ScreenLine {
	line := ScreenLine{Kind: b.kind, Quote: uint8(min(int(b.quote), l.Measure/4/QuoteWidth)), Bullet: b.bullet}
	line.Indent = uint8(min(int(b.indent), l.Measure/2-QuoteWidth*int(line.Quote)))
	return line
}

func (l ScreenLine) marginWidth() int { return QuoteWidth*int(l.Quote) + int(l.Indent) }

func (l *layout) block(b *block) {
	line := l.margins(b)
	switch b.kind {
	case TableRow:
		l.tableRow(b.row, line)
	case Rule:
		l.border(min(l.Measure-line.marginWidth(), ruleWidth), line)
	case Preformatted:
		l.paragraph(&b.Rich, l.Width, line)
	default:
		l.paragraph(&b.Rich, l.Measure, line)
	}
}

const ruleWidth = 40

func (l *layout) border(columns int, line ScreenLine) {
	l.builder.add(strings.Repeat("─", columns), Border, "")
	l.built(line)
}

// built adds what the builder holds as one line.
func (l *layout) built(line ScreenLine) {
	text := l.builder.take()
	line.Paragraph, line.End = &text, len(text.Text)
	l.lines = append(l.lines, line)
}

func (l *layout) paragraph(text *Rich, width int, line ScreenLine) {
	if utf8.RuneCountInString(line.Bullet) > int(line.Indent) {
		// With no room to hang in, the bullet joins the text.
		l.builder.add(line.Bullet, 0, "")
		l.builder.addRich(text, 0, len(text.Text))
		joined := l.builder.take()
		text, line.Bullet = &joined, ""
	}
	line.Paragraph = text
	for line.Start, line.End = range wrap(text.Text, max(width-line.marginWidth(), 1), l.Method) {
		l.lines = append(l.lines, line)
		line.Bullet = ""
	}
}
