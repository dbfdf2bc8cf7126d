package reader

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gskim/search/mailtext"
	"gskim/ui/keymap"
)

// maxMatches keeps one letter in a huge thread from costing much.
const maxMatches = 10_000

// finder is the state of a search in the thread.
type finder struct {
	needle string
	// origin is the top of the view when typing began.
	origin place
	// marks are in reading order. A match that wraps has one on each line.
	marks          []mark
	count, current int
}

// mark is a range of the paragraph on one line of a body.
type mark struct {
	item, line int
	start, end int
	match      int
}

// Finding reports whether a search is on, in which case n steps through it.
func (p *Pane) Finding() bool { return p.find.needle != "" }

// Find shows the first match from where the search began, in any case, and in
// collapsed messages too. Quotes unfold only if the text is nowhere else. The
// empty text ends the search and stays at the match.
func (p *Pane) Find(text string) {
	needle := foldCase(mailtext.Line(text))
	if !p.ready() || needle == p.find.needle {
		return
	}
	if !p.Finding() {
		p.find.origin = p.top
	}
	p.find, p.moved = finder{needle: needle, origin: p.find.origin}, true
	for i, it := range p.items {
		it.expanded, it.peeked = it.expanded || it.peeked && needle == "" && i >= p.top.item, false
	}
	if needle == "" {
		p.clamp()
		return
	}
	p.top = p.find.origin
	p.top.item = min(p.top.item, len(p.items)-1)
	if p.findAgain(); p.find.count == 0 && p.unfoldMatches() {
		p.findAgain()
	}
	if p.find.count == 0 {
		p.clamp()
		return
	}
	from := p.find.firstMark(p.top.item, p.top.line-p.shape(p.top.item).body)
	p.showMatch(p.find.marks[from%len(p.find.marks)].match)
}

// foldCase lowers the letters that keep their length, so that offsets hold.
func foldCase(text string) string {
	if lower := strings.ToLower(text); len(lower) == len(text) && utf8.RuneCountInString(text) == len(text) {
		return lower
	}
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

func (p *Pane) findAgain() {
	f := &p.find
	if f.marks, f.count = f.marks[:0], 0; f.needle == "" {
		return
	}
	for i, it := range p.items {
		p.complete(it)
		for n, line := range it.text.lines {
			first := n == 0 || it.text.lines[n-1].Paragraph != line.Paragraph
			if first && line.Paragraph != nil && line.Kind != mailtext.Marker && f.count < maxMatches {
				f.markParagraph(i, n, it.text.lines)
			}
		}
	}
	f.current = max(min(f.current, f.count-1), 0)
}

// markParagraph searches the paragraph that starts on a line as a whole, so
// that a phrase is found across a line break.
func (f *finder) markParagraph(item, n int, lines []mailtext.ScreenLine) {
	paragraph := lines[n].Paragraph
	text := foldCase(paragraph.Text)
	for end := 0; f.count < maxMatches; f.count++ {
		found := strings.Index(text[end:], f.needle)
		if found < 0 {
			return
		}
		start := end + found
		end = start + len(f.needle)
		for lines[n].End <= start {
			n++
		}
		for i := n; i < len(lines) && lines[i].Paragraph == paragraph && lines[i].Start < end; i++ {
			f.marks = append(f.marks, mark{item: item, line: i, start: start, end: end, match: f.count})
		}
	}
}

func (p *Pane) unfoldMatches() (unfolded bool) {
	for _, it := range p.items {
		if it.text.document == nil {
			continue
		}
		for text := range it.text.document.Hidden() {
			if strings.Contains(foldCase(text), p.find.needle) {
				it.quotes, unfolded = true, true
				break
			}
		}
	}
	return unfolded
}

// firstMark is the index of the first mark on or after a line of a body.
func (f *finder) firstMark(item, line int) int {
	i, _ := slices.BinarySearchFunc(f.marks, mark{item: item, line: line}, func(a, b mark) int {
		return cmp.Or(a.item-b.item, a.line-b.line)
	})
	return i
}

func (p *Pane) nextMatch(direction int) (notice string) {
	switch to := p.find.current + direction; {
	case !p.Finding():
		return p.options.Keys.Key(keymap.Find) + " finds text in the thread"
	case p.find.count == 0:
		return ""
	case to == p.find.count:
		p.showMatch(0)
		return "Back at the first match"
	case to < 0:
		p.showMatch(p.find.count - 1)
		return "Back at the last match"
	default:
		p.showMatch(to)
		return ""
	}
}

func (p *Pane) showMatch(match int) {
	i, _ := slices.BinarySearchFunc(p.find.marks, match, func(m mark, match int) int { return m.match - match })
	m := p.find.marks[i]
	p.find.current, p.current = match, m.item
	p.items[m.item].peeked = !p.items[m.item].expanded
	if at := (place{m.item, p.shape(m.item).body + m.line}); p.row(at) < 0 {
		p.top, _ = p.advance(at, -p.rows()/3)
	}
	p.clamp()
}

func (f *finder) status() string {
	if f.count == 0 {
		return "no match"
	}
	status := "match " + strconv.Itoa(f.current+1) + " of " + strconv.Itoa(f.count)
	if f.count == maxMatches {
		status += " or more"
	}
	return status
}
