package mailtext

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"
)

// rendered is an HTML part as text.
type rendered struct {
	blocks []block
	// unseen are the links that have no text.
	unseen []Link
	// pictured is set if a picture was left out for want of a description.
	pictured bool
}

func renderHTML(source string, markStrikes bool) rendered {
	page := buildTree(source)
	w := htmlWalker{markStrikes: markStrikes, base: parseBase(page.base)}
	w.children(page.root, inherited{pixels: 16})
	w.endLine()
	w.dropRepeatedPictures()
	if n := len(w.blocks); n > 0 && w.blocks[n-1].kind == Rule {
		w.blocks = w.blocks[:n-1]
	}
	if page.flattened {
		w.blocks = append(w.blocks, noticeBlocks(fmt.Sprintf("Text nested more than %d elements deep is shown without its layout.", maxNesting))...)
	}
	if page.cut {
		w.blocks = append(w.blocks, noticeBlocks(fmt.Sprintf("The rest is left out: gskim reads up to %d pieces of HTML.", maxNodes))...)
	}
	return w.rendered
}

// inherited is what an element passes on to its children.
type inherited struct {
	style         Style
	size          fontSize
	pixels        uint8
	lift          lift
	invisible     bool
	spacing       spacing
	quote, indent uint8
	origin        origin
	signed        bool
	link          string
	list          *listState
	table         *tableState
}

type listState struct {
	counter counter
	next    int
	depth   int
}

func (w *htmlWalker) children(n *node, in inherited) {
	for child := n.first; child != nil && len(w.blocks) <= maxBlocks; child = child.next {
		w.walk(child, in)
	}
}

func (w *htmlWalker) walk(n *node, in inherited) {
	if !n.element {
		w.text(n.text, in)
		return
	}
	if n.look.hidden() {
		return
	}
	in = in.under(n)
	if n.tag == atom.A && n.text != "" {
		in.link = resolveURL(w.base, n.text)
	}
	if letter := n.first; n.look.dingbats && letter != nil && !letter.element {
		letter.text = dingbat(letter.text)
	}
	switch n.tag {
	case atom.Br:
		w.lineBreak()
		return
	case atom.Img:
		w.image(n, in)
		return
	case atom.Area:
		w.keepLink(Link{URL: resolveURL(w.base, n.text)})
	case atom.Input:
		w.text(n.text, in)
	}
	// Cells and columns are often set inline, to stack on a narrow screen.
	isColumn := n.look.display == displayBox && isBlock(n.tag) && n.tag != atom.Li || isCell(n.tag) || n.tag == atom.Table
	if n.look.display >= displayBlock || isColumn {
		w.block(n, in)
		return
	}
	apart := n.look.display == displayBox || isBlock(n.tag)
	w.space, w.padded = w.space || apart, w.padded || n.look.padded
	if n.tag == atom.Q {
		w.text("“", in)
		defer w.text("”", in)
	}
	w.children(n, in)
	w.space, w.padded = w.space || apart, w.padded || n.look.padded
}

// dingbat gives the symbol that Wingdings draws for a letter.
func dingbat(letter string) string {
	switch letter {
	case "J":
		return "🙂"
	case "L":
		return "🙁"
	case "à", "è":
		return "→"
	case "ü":
		return "✓"
	case "§", "Ø", "v", "n", "l":
		return "•"
	}
	return letter
}

func (in inherited) under(n *node) inherited {
	in.style = in.style&^n.look.remove | n.look.add
	switch {
	case n.look.size != sizeInherited:
		in.size = n.look.size
	case in.size == sizeUnreadable && (n.classed || n.tag == atom.Table || isHeading(n.tag)):
		// Layouts zero the font to close gaps, and restore it by rules not read here.
		in.size = sizeNormal
	}
	if n.look.spacing != spacingInherited {
		in.spacing = n.look.spacing
	}
	if n.look.visibility != visibilityInherited {
		in.invisible = n.look.visibility == invisible
	}
	in.pixels, in.lift = cmp.Or(n.look.pixels, in.pixels), max(in.lift, n.look.lift)
	in.signed = in.signed || n.signed
	return in
}

func (w *htmlWalker) block(n *node, in inherited) {
	w.endLine()
	in.lift = onTheLine
	spaced := isList(n.tag) && in.list == nil
	w.gap = w.gap || spaced || n.look.above != 0 && n.tag != atom.Li && w.bullet == "" || isHeading(n.tag)
	switch {
	case n.tag == atom.Hr:
		w.rule(in)
	case n.tag == atom.Blockquote:
		if in.quote = min(in.quote+1, maxQuoteDepth); n.cited {
			in.origin = fromEarlierMail
		} else if in.quote == 1 {
			in.origin = fromElsewhere
		}
	case n.tag == atom.Table:
		in.table = &tableState{}
	case n.look.listLevel > 0 && in.list == nil:
		in.indent = min(in.indent+2*(n.look.listLevel-1), maxIndent)
	case n.tag == atom.Dd:
		in.indent = min(in.indent+2, maxIndent)
	case isList(n.tag):
		list := &listState{counter: n.look.counter, next: max(int(n.number), 1)}
		if in.list != nil {
			list.depth = in.list.depth + 1
			// Gmail puts an inner list beside the items of the outer one, not in one.
			in.indent = max(in.indent, uint8(min(2*list.depth, maxIndent)))
		}
		in.list = list
	case n.tag == atom.Li:
		w.bullet = in.list.bullet(n)
		in.indent = min(in.indent+uint8(len([]rune(w.bullet))), maxIndent)
	}
	start := len(w.blocks)
	if n.look.display == displayRow && (n.tag == atom.Tr || holdsOnlyElements(n)) {
		w.row(n, in)
	} else {
		w.children(n, in)
	}
	w.endLine()
	if n.look.ruled && n.tag == atom.Div && len(w.blocks) > start {
		w.blocks[start].ruled = true
	}
	switch {
	case n.tag == atom.Li:
		w.bullet = ""
	case n.tag == atom.Table:
		w.endTable(in.table)
	case n.look.listLevel > 0 && len(w.blocks) > start:
		w.blocks[start].hangTypedBullet()
	}
	w.gap = w.gap || spaced || n.look.below != 0 && n.tag != atom.Li
}

func holdsOnlyElements(n *node) bool {
	for child := n.first; child != nil; child = child.next {
		if !child.element && strings.TrimSpace(child.text) != "" {
			return false
		}
	}
	return true
}

// bullet marks the next item. An item outside any list has a nil list.
func (l *listState) bullet(item *node) string {
	if l == nil {
		return "• "
	}
	if item.number > 0 {
		l.next = int(item.number)
	}
	number := l.next
	l.next++
	switch {
	case l.counter == countNone || item.look.counter == countNone:
		return ""
	case l.counter == countBullets:
		return [...]string{"• ", "◦ "}[l.depth%2]
	case l.counter == countRoman && number < 40:
		units := [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
		return strings.Repeat("x", number/10) + units[number%10] + ". "
	case l.counter == countLower && number <= 26:
		return string(rune('a'+number-1)) + ". "
	case l.counter == countUpper && number <= 26:
		return string(rune('A'+number-1)) + ". "
	}
	return strconv.Itoa(number) + ". "
}

func (w *htmlWalker) rule(in inherited) {
	if n := len(w.blocks); n > 0 && w.blocks[n-1].kind != Rule && !in.invisible {
		w.blocks = append(w.blocks, block{kind: Rule, gap: true, quote: in.quote, origin: in.origin, signed: in.signed})
	}
	w.gap = true
}

// undescribed stands for a picture that came with the mail and has no description.
const undescribed = "image"

// image shows a picture's description. Spacers and tracking pixels have none,
// or are specks.
func (w *htmlWalker) image(n *node, in inherited) {
	if n.look.speck || in.invisible {
		return
	}
	description := Line(n.text)
	if saysNothing(description) {
		if !n.embedded {
			w.keepLink(Link{URL: in.link})
			w.pictured = true
			return
		}
		description = undescribed
	}
	in.size, in.spacing = sizeNormal, spacingCollapsed
	if isEmoji(description) {
		w.text(description, in)
		return
	}
	if n.look.display == displayBlock {
		w.endLine()
		defer w.endLine()
	}
	in.style = Picture
	w.space = true
	w.text("["+description+"]", in)
	w.space = true
}

func saysNothing(description string) bool {
	description = strings.ToLower(description)
	return emptyDescriptions.has(description) || strings.Trim(description, `"'.-_*| `) == "" ||
		strings.Contains(description, "://") || strings.HasPrefix(description, "cid:") ||
		!strings.Contains(description, " ") && imageEndings.any(description, strings.HasSuffix)
}

func isEmoji(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 0x2000 || r >= 0x2e80 && r < 0xfe00 })
}

func (w *htmlWalker) keepLink(link Link) {
	if link.URL != "" {
		w.unseen = append(w.unseen, link)
	}
}
