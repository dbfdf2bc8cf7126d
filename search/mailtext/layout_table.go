package mailtext

import (
	"slices"
	"strings"
)

const (
	columnGap = 3
	// minColumnWidth is the least that a column is squeezed to. If that is not
	// enough, each row becomes running text.
	minColumnWidth = 8
	// These bound the padding where lines have no limit: a cell wider than the
	// first sticks out, and a table wider than the second becomes running text.
	maxPaddedColumn = 80
	maxPaddedTable  = 400
	maxHeaderBytes  = 24
)

// gridColumns is where the columns of a grid are.
type gridColumns struct {
	// widths is 0 for a column that only makes room.
	widths []int
	// words is set for a column with a cell, below any header, that is no amount.
	words    [maxColumns]bool
	spanning []tableCell
	room     int
	fits     bool
}

func (l *layout) measureGrids(blocks []block) {
	for i := range blocks {
		b := &blocks[i]
		if b.row == nil || b.fold != notFolded && !l.Quotes {
			continue
		}
		if l.grids[b.row.grid] == nil {
			if l.grids == nil {
				l.grids = map[*grid]*gridColumns{}
			}
			l.grids[b.row.grid] = &gridColumns{room: maxPaddedTable}
		}
		g := l.grids[b.row.grid]
		g.room = min(g.room, l.Width-l.margins(b).marginWidth())
		first := len(g.widths) == 0
		for _, cell := range b.row.cells {
			g.widths = append(g.widths, make([]int, max(cell.column+cell.span-len(g.widths), 0))...)
			if cell.span > 1 {
				g.spanning = append(g.spanning, cell)
				continue
			}
			g.widths[cell.column] = max(g.widths[cell.column], l.cellWidth(cell))
			// The first row may be a header without saying so.
			if (!first || b.row.grid.rows == 1 || len(cell.lines[0].Text) > maxHeaderBytes) && !isAmount(cell.lines[0].Text) {
				g.words[cell.column] = true
			}
		}
	}
	for _, g := range l.grids {
		for _, cell := range g.spanning {
			widths := g.widths[cell.column : cell.column+cell.span]
			if lack := l.cellWidth(cell) - totalWidth(widths); lack > 0 {
				widths[slices.Index(widths, slices.Max(widths))] += lack
			}
		}
		g.squeeze()
	}
}

func (l *layout) cellWidth(cell tableCell) int {
	width := 1
	for _, line := range cell.lines {
		width = max(width, l.Method.StringWidth(line.Text))
	}
	return min(width, maxPaddedColumn)
}

func totalWidth(widths []int) int {
	total := 0
	for _, width := range widths {
		if width > 0 {
			total += width + columnGap
		}
	}
	return max(total-columnGap, 0)
}

// squeeze narrows the widest columns until the table fits.
func (g *gridColumns) squeeze() {
	for limit := slices.Max(g.widths); limit >= minColumnWidth && totalWidth(g.widths) > g.room; limit-- {
		for i := range g.widths {
			g.widths[i] = min(g.widths[i], limit)
		}
	}
	g.fits = totalWidth(g.widths) <= g.room
}

// isAmount reports whether text is a number, perhaps with a currency or a unit.
func isAmount(text string) bool {
	number := strings.TrimFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	return number != "" && len(text)-len(number) <= 5 && strings.Trim(number, "0123456789.,' ") == ""
}

type cellLine struct {
	text       *Rich
	start, end int
}

func (l *layout) tableRow(row *tableRow, line ScreenLine) {
	g := l.grids[row.grid]
	if !g.fits {
		text := row.joined(" · ")
		l.paragraph(&text, l.Width, line)
		return
	}
	wrapped := make([][]cellLine, len(row.cells))
	height := 0
	for i, cell := range row.cells {
		width := max(totalWidth(g.widths[cell.column:cell.column+cell.span]), 2)
		if l.Width == unlimited {
			width = unlimited
		}
		for j := range cell.lines {
			for start, end := range wrap(cell.lines[j].Text, width, l.Method) {
				wrapped[i] = append(wrapped[i], cellLine{&cell.lines[j], start, end})
			}
		}
		height = max(height, len(wrapped[i]))
	}
	for y := range height {
		used := 0
		for i, cell := range row.cells {
			if y < len(wrapped[i]) {
				used = l.cellLine(g, cell, wrapped[i][y], used)
			}
		}
		if row.header {
			l.builder.embolden()
		}
		l.built(line)
	}
	if row.header && row.grid.rows > 1 {
		l.border(totalWidth(g.widths), line)
	}
}

// cellLine adds one line of a cell to a line of which so many columns are used,
// and returns how many are used then.
func (l *layout) cellLine(g *gridColumns, cell tableCell, piece cellLine, used int) int {
	width := l.Method.StringWidth(piece.text.Text[piece.start:piece.end])
	left := totalWidth(g.widths[:cell.column])
	if left > 0 {
		left += columnGap
	}
	if cell.right || left > 0 && cell.span == 1 && !g.words[cell.column] {
		left += max(totalWidth(g.widths[cell.column:cell.column+cell.span])-width, 0)
	}
	if used > 0 {
		left = max(left, used+1)
	}
	l.builder.pad(left - used)
	l.builder.addRich(piece.text, piece.start, piece.end)
	return left + width
}

// embolden makes all that was built so far bold.
func (b *richBuilder) embolden() {
	text := b.take()
	for piece := range text.Pieces(0, len(text.Text)) {
		b.add(text.Text[piece.Start:piece.End], piece.Style|Bold, piece.Link)
	}
}
