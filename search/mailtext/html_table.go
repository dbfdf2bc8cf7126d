package mailtext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// Mail uses the same markup for layout and for data, role and <th> included, so
// a row counts as data by what its cells turn out to hold.
const (
	maxColumns = 64
	// A value is a cell of a few short lines. A row may also have one longer
	// cell, such as an item's description, and more once the table is known.
	maxValueLines, maxValueWidth = 6, 40
	maxCellLines, maxCellBytes   = 12, 400
	maxKnownCellBytes            = 2000
)

// tableRow is a row of data. Rows with the same grid share their columns.
type tableRow struct {
	grid   *grid
	cells  []tableCell
	header bool
}

// grid stands for one set of columns.
type grid struct{ rows int }

type tableCell struct {
	lines        []Rich
	column, span int
	right        bool
}

type tableState struct {
	// grid is set once a row has turned out to be data, with so many columns.
	grid    *grid
	columns int
	// first is the index of the first block of data.
	first int
	// taken counts, for each column, the rows that a cell above still covers.
	taken []uint8
}

// walkedCell is a cell that has something in it, and where its blocks are.
type walkedCell struct {
	*node
	column     int
	start, end int
}

// row renders each cell as flowing text, and then gathers the cells into one
// block if they are data.
func (w *htmlWalker) row(n *node, in inherited) {
	table := in.table
	if table == nil || n.tag != atom.Tr {
		table = &tableState{}
	}
	filled := 0
	for child := n.first; child != nil; child = child.next {
		if child.first != nil {
			filled++
		}
	}
	w.reserve(filled)
	cells, column := make([]walkedCell, 0, filled), 0
	for child := n.first; child != nil; child = child.next {
		if child.look.hidden() || !child.element && strings.TrimSpace(child.text) == "" {
			continue
		}
		cell := walkedCell{node: child, column: table.place(column, child), start: len(w.blocks)}
		gap := w.gap
		w.walk(child, in)
		w.endLine()
		if cell.end = len(w.blocks); cell.end > cell.start {
			cells = append(cells, cell)
		} else {
			w.gap = gap
		}
		column = cell.column + max(int(child.colspan), 1)
	}
	for i := range table.taken {
		table.taken[i] = max(table.taken[i], 1) - 1
	}
	if len(cells) == 0 {
		w.gap = true // An empty row is there to make room.
	} else if !w.gather(cells, column, table, in) {
		w.separate(cells)
	}
}

// place finds the first free column from this one on.
func (t *tableState) place(column int, cell *node) int {
	for column < len(t.taken) && t.taken[column] > 0 {
		column++
	}
	if end := column + int(cell.colspan); cell.rowspan > 1 && end <= maxColumns {
		t.taken = append(t.taken, make([]uint8, max(end-len(t.taken), 0))...)
		for i := column; i < end; i++ {
			t.taken[i] = cell.rowspan
		}
	}
	return column
}

// separate puts blank lines between columns of a layout, and around paragraphs
// that have a cell to themselves.
func (w *htmlWalker) separate(cells []walkedCell) {
	const paragraphBytes = 80
	for i, cell := range cells {
		first := &w.blocks[cell.start]
		if i > 0 || len(first.Text) > paragraphBytes && first.bullet == "" && first.kind == Prose {
			first.gap = true
		}
	}
	last := &w.blocks[len(w.blocks)-1]
	w.gap = w.gap || len(cells) > 1 || len(last.Text) > paragraphBytes && last.bullet == "" && last.kind == Prose
}

// gather replaces the cells' blocks by one, and reports whether it did.
func (w *htmlWalker) gather(cells []walkedCell, columns int, table *tableState, in inherited) bool {
	known := table.grid != nil && table.columns == columns
	if columns > maxColumns || len(cells) == 1 && (!known || cells[0].column == 0 && !w.isValue(cells[0])) {
		return false
	}
	start := cells[0].start
	if len(cells) == 2 && w.hang(cells[0], cells[1]) {
		return true
	}
	row, ok := w.dataRow(cells, known, in)
	if !ok {
		return false
	}
	first := w.blocks[start]
	b := block{gap: first.gap, quote: in.quote, origin: in.origin, signed: in.signed, indent: in.indent}
	w.blocks = w.blocks[:start]
	if table.grid == nil && row.isMenu() {
		b.Rich = row.joined("  ")
		w.blocks = append(w.blocks, b)
		return true
	}
	if table.grid == nil {
		table.grid, table.columns, table.first = w.gridAbove(row), columns, start
	}
	row.grid = table.grid
	declared := !slices.ContainsFunc(cells, func(c walkedCell) bool { return c.tag != atom.Th })
	row.header = row.grid.rows == 0 && row.isFlat() && (declared || row.looksLikeHeader())
	row.grid.rows++
	b.kind, b.row = TableRow, row
	w.blocks = append(w.blocks, b)
	return true
}

// isValue reports whether a cell is one short line in one column.
func (w *htmlWalker) isValue(cell walkedCell) bool {
	b := &w.blocks[cell.start]
	return cell.colspan == 1 && cell.end-cell.start == 1 && b.kind == Prose && len(b.Text) <= maxValueWidth
}

// endTable sets a table of data apart from the text around it.
func (w *htmlWalker) endTable(table *tableState) {
	if table.grid != nil && table.grid.rows > 1 && table.first < len(w.blocks) {
		w.blocks[table.first].gap, w.gap = true, true
	}
}

// hang makes a list item of a row that is a bullet or a number beside text.
func (w *htmlWalker) hang(left, right walkedCell) bool {
	mark, item := w.blocks[left.start], &w.blocks[right.start]
	if left.end-left.start > 1 || item.bullet != "" || item.kind != Prose || bulletOf(mark.Text+" x") == "" && mark.Text != "·" {
		return false
	}
	item.bullet, item.gap = mark.Text+" ", mark.gap
	for i := right.start; i < right.end; i++ {
		w.blocks[i].indent = min(w.blocks[i].indent+uint8(utf8.RuneCountInString(mark.Text)+1), maxIndent)
	}
	w.blocks = slices.Delete(w.blocks, left.start, left.end)
	return true
}

func (w *htmlWalker) dataRow(cells []walkedCell, known bool, in inherited) (*tableRow, bool) {
	row := &tableRow{}
	long, pictures := 0, 0
	for _, walked := range cells {
		if walked.end-walked.start > maxCellLines {
			return nil, false
		}
		cell := tableCell{column: walked.column, span: max(int(walked.colspan), 1), right: walked.look.right}
		size, widest := 0, 0
		for _, b := range w.blocks[walked.start:walked.end] {
			line, ok := b.asCellLine(in)
			if size += len(line.Text); !ok || size > maxKnownCellBytes || size > maxCellBytes && !known {
				return nil, false
			}
			if line.Text != "" {
				cell.lines = append(cell.lines, line)
				widest = max(widest, utf8.RuneCountInString(line.Text))
			}
		}
		switch {
		case len(cell.lines) == 0:
			continue
		case len(cell.lines) == 1 && cell.lines[0].isPicture():
			pictures++
		case widest > maxValueWidth || len(cell.lines) > maxValueLines:
			long++
		}
		row.cells = append(row.cells, cell)
	}
	if len(row.cells) == 0 || !known && (long > 1 || long == 1 && len(row.cells)-pictures < 2) {
		return nil, false
	}
	// An item's photograph is usually described by the name beside it.
	if len(row.cells) > 2 && len(row.cells[0].lines) == 1 && describes(&row.cells[0].lines[0], row.cells[1].lines[0].Text) {
		w.keepLink(Link{URL: row.cells[0].lines[0].Runs[0].Link})
		row.cells = row.cells[1:]
	}
	return row, true
}

// asCellLine flattens a block, unless it has a structure that a cell would lose.
func (b *block) asCellLine(in inherited) (Rich, bool) {
	switch {
	case b.quote != in.quote || b.kind == Preformatted || len(b.Text) > maxKnownCellBytes:
		return Rich{}, false
	case b.row != nil:
		if b.row.grid.rows > 1 || !b.row.isFlat() {
			return Rich{}, false
		}
		return b.row.joined(" "), true
	case b.bullet != "":
		var line richBuilder
		line.add(b.bullet, 0, "")
		line.addRich(&b.Rich, 0, len(b.Text))
		return line.take(), true
	}
	return b.Rich, true
}

// gridAbove continues the table just above if it has the same shape. Many
// receipts make a table of each line.
func (w *htmlWalker) gridAbove(row *tableRow) *grid {
	for _, b := range slices.Backward(w.blocks[max(len(w.blocks)-2, 0):]) {
		if b.row != nil && slices.EqualFunc(b.row.cells, row.cells, tableCell.alignsWith) {
			return b.row.grid
		}
		if b.kind != Rule {
			break
		}
	}
	return &grid{}
}

func (c tableCell) alignsWith(other tableCell) bool {
	return c.column == other.column && c.span == other.span && c.right == other.right
}

// looksLikeHeader reports whether the row is three or more names in bold.
func (r *tableRow) looksLikeHeader() bool {
	return len(r.cells) > 2 && !slices.ContainsFunc(r.cells, func(c tableCell) bool {
		return isAmount(c.lines[0].Text) || !c.lines[0].all(func(run Run) bool { return run.Style&Bold != 0 })
	})
}

func (r *tableRow) isFlat() bool {
	return !slices.ContainsFunc(r.cells, func(c tableCell) bool { return len(c.lines) > 1 })
}

// isMenu reports whether the row is only links, icons and what parts them.
func (r *tableRow) isMenu() bool {
	return r.isFlat() && !slices.ContainsFunc(r.cells, func(c tableCell) bool {
		line := &c.lines[0]
		return line.Text != "|" && line.Text != "•" && !line.all(func(run Run) bool { return run.Link != "" || run.Style&Picture != 0 })
	})
}

// joined is the row as running text.
func (r *tableRow) joined(separator string) Rich {
	var text richBuilder
	for i, cell := range r.cells {
		if i > 0 {
			text.add(separator, 0, "")
		}
		for j := range cell.lines {
			text.pad(min(j, 1))
			text.addRich(&cell.lines[j], 0, len(cell.lines[j].Text))
		}
	}
	return text.take()
}
