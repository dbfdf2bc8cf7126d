package reader

import (
	"strconv"

	"gskim/search/mailtext"
)

// place is a line of the thread. Counting within a message means that no other
// message has to be wrapped to know where the view is.
type place struct{ item, line int }

// shape is where the parts of a message start among its lines. The header is
// at 0, or at 1 below a rule.
type shape struct{ header, body, files, end int }

func (p *Pane) shape(i int) shape {
	it := p.items[i]
	var s shape
	if i > 0 && (it.isOpen() || p.items[i-1].isOpen()) {
		s.header = 1
	}
	if !it.isOpen() {
		return shape{header: s.header, body: s.header + 1, files: s.header + 1, end: s.header + 1}
	}
	p.prepare(it)
	s.body = s.header + 1 + len(it.recipients) + 1
	s.files = s.body + len(it.text.lines)
	switch {
	case len(it.text.lines) == 0 && len(it.files) == 0:
		s.files += len(p.standIn(it))
	case len(it.text.lines) > 0 && len(it.files) > 0:
		s.files++
	}
	s.end = s.files + len(it.files) + 1
	return s
}

// length is the number of lines of a message. It is exact if it is no more
// than needed, and otherwise may be that of a preview.
func (p *Pane) length(i, needed int) int {
	// The last lines of a preview are cut off, and are never shown.
	const raggedLines = 50
	s := p.shape(i)
	if it := p.items[i]; it.whole != nil && it.isOpen() && needed >= s.files-raggedLines {
		p.complete(it)
		s = p.shape(i)
	}
	return s.end
}

const everyLine = 1 << 30

// advance moves so many lines down or up, and says how many it could not.
func (p *Pane) advance(from place, lines int) (to place, short int) {
	to = place{from.item, from.line + lines}
	for to.line < 0 {
		if to.item == 0 {
			return place{}, -to.line
		}
		to.item--
		to.line += p.length(to.item, everyLine)
	}
	for {
		length := p.length(to.item, to.line)
		if to.line < length {
			return to, 0
		}
		if to.item == len(p.items)-1 {
			return place{to.item, length - 1}, to.line - length + 1
		}
		to = place{to.item + 1, to.line - length}
	}
}

// rows is the number of lines that scroll.
func (p *Pane) rows() int { return p.height - len(p.titleLines()) }

// clamp keeps the screen full and the cursor on it.
func (p *Pane) clamp() {
	p.view = nil
	p.top, _ = p.advance(p.top, 0)
	bottom, short := p.advance(p.top, p.rows()-1)
	p.top, _ = p.advance(p.top, -short)
	if bottom.item > p.top.item && bottom.line < p.shape(bottom.item).header {
		bottom.item--
	}
	p.current = min(max(p.current, p.top.item), bottom.item)
}

// Scroll moves the text by so many lines, down if positive.
func (p *Pane) Scroll(lines int) {
	if p.ready() {
		p.moved = true
		p.top, _ = p.advance(p.top, lines)
		p.clamp()
	}
}

// row is the line of the screen that a place is on, or -1 if it is out of view.
func (p *Pane) row(at place) int {
	rows := p.rows()
	row := at.line - p.top.line
	for i := p.top.item; i < at.item && row-at.line < rows; i++ {
		row += p.length(i, rows+p.top.line)
	}
	if at.item < p.top.item || row < 0 || row >= rows {
		return -1
	}
	return row
}

// goTo puts the cursor on a message, and scrolls unless all of it is in view.
func (p *Pane) goTo(i int) {
	s := p.shape(i)
	if p.row(place{i, s.header}) < 0 || p.row(place{i, s.end - 1}) < 0 {
		if p.top = (place{i, s.header}); i > p.current && !p.items[i].isOpen() {
			p.top, _ = p.advance(p.top, 1-p.rows())
		}
	}
	p.current = i
	p.clamp()
}

// anchor is the first text in view, and the number of lines above it.
type anchor struct {
	paragraph     *mailtext.Rich
	offset, above int
}

func (p *Pane) anchor() anchor {
	if !p.ready() || !p.moved {
		return anchor{}
	}
	// Table rows and blank lines are made anew, so look a little further.
	s, lines := p.shape(p.top.item), p.items[p.top.item].text.lines
	for i := p.top.line - s.body; i >= 0 && i < len(lines) && i < p.top.line-s.body+p.rows(); i++ {
		if line := lines[i]; line.Paragraph != nil && line.Kind <= mailtext.Preformatted {
			return anchor{line.Paragraph, line.Start, s.body + i - p.top.line}
		}
	}
	return anchor{}
}

func (p *Pane) restore(a anchor) {
	s := p.shape(p.top.item)
	for i, line := range p.items[p.top.item].text.lines {
		if a.paragraph != nil && line.Paragraph == a.paragraph && line.End > a.offset {
			p.top.line = max(s.body+i-a.above, 0)
			break
		}
	}
	p.top.line = min(p.top.line, p.length(p.top.item, p.top.line)-1)
}

// Status says where the view is, for the status line.
func (p *Pane) Status() string {
	if !p.ready() {
		return ""
	}
	if p.Finding() {
		return p.find.status()
	}
	status := ""
	if len(p.items) > 1 {
		status = "message " + strconv.Itoa(p.current+1) + " of " + strconv.Itoa(len(p.items))
	}
	bottom, _ := p.advance(p.top, p.rows()-1)
	it, length := p.items[p.current], p.shape(p.current).end
	if bottom.item != p.current || length <= p.rows() {
		return status
	}
	if it.whole != nil {
		length *= sourceBytes(*it.Body) / previewBytes
	}
	if status != "" {
		status += " · "
	}
	return status + strconv.Itoa(100*(bottom.line+1)/length) + "%"
}
