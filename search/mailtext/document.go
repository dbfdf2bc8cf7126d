// Package mailtext turns the body of a message into text that is safe to show.
// HTML, plain text and invitations all become one Document of blocks, from
// which come the reader's lines, the plain text and the links.
package mailtext

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode"

	"gskim/search/mail"
)

// The limits on one message. Past them the text says what was left out.
const (
	// MaxBytes bounds the source of all sections together.
	MaxBytes = 16 << 20
	// maxBlocks bounds the paragraphs, or in plain text the lines.
	maxBlocks = 500_000
	// maxNodes bounds the elements and pieces of text in one HTML part.
	maxNodes = 1_000_000
	// maxNesting bounds how deep HTML elements nest. It is the browsers' limit.
	maxNesting = 512
	// Deeper quotes and lists are shown at these depths.
	maxQuoteDepth = 20
	maxIndent     = 40
)

// Kind says what a block, or a line made from it, is.
type Kind uint8

// The kinds.
const (
	// Prose is a paragraph, wrapped to a comfortable measure.
	Prose Kind = iota
	// Preformatted is a line whose spacing matters. It may fill the screen.
	Preformatted
	// TableRow is a row of a data table.
	TableRow
	// Rule is a horizontal line.
	Rule
	// Title opens an invitation, a report or an enclosed message.
	Title
	// Notice is gskim's own word about something that it cannot show.
	Notice
	// Marker stands for folded text and says how much that is.
	Marker
)

// origin is where a quote is from. Plain text does not tell.
type origin uint8

const (
	fromEarlierMail origin = iota + 1
	// fromElsewhere is a blockquote that no mail program made, such as a pull quote.
	fromElsewhere
)

// block is one paragraph, preformatted line or table row.
type block struct {
	Rich
	kind Kind
	// gap asks for a blank line above.
	gap bool
	// quote is the depth of quoting, and origin what the markup says of it.
	quote  uint8
	origin origin
	// signed is set when the markup says that this is part of a signature.
	signed bool
	fold   fold
	// ruled is set on the first block under a border.
	ruled bool
	// continues is set on a line of plain text that seems to go on with the
	// sentence of the line above, where the sender's program broke it.
	continues bool
	// indent is in columns. A bullet or label hangs in the end of it.
	indent uint8
	bullet string
	row    *tableRow
}

// Document is a parsed body. It never changes, so goroutines can share it.
type Document struct {
	blocks []block
	// unseen are links that have no text in the blocks.
	unseen       []Link
	alternatives bool
	html         bool
	pictured     bool
}

// Options say how to read a body.
type Options struct {
	// OtherPart picks, of an HTML and a plain part, the one not shown by default.
	OtherPart bool
	// Zone is for the times of invitations. Nil is the local zone.
	Zone *time.Location
	// unstyled is for output that has only characters to show a style with.
	unstyled bool
}

// Parse reads a body, in time and memory proportional to its size.
func Parse(body mail.Body, options Options) *Document {
	if options.Zone == nil {
		options.Zone = time.Local
	}
	d := &Document{}
	room, foldable := MaxBytes, !body.Forward && !body.Automated
	alone := !slices.ContainsFunc(body.Sections, func(s mail.Section) bool { return s.Kind != mail.Invitation })
	for _, section := range body.Sections {
		whole := len(section.Plain) + len(section.HTML)
		section.HTML = section.HTML[:min(len(section.HTML), room)]
		section.Plain = section.Plain[:min(len(section.Plain), room-len(section.HTML))]
		room -= whole
		blocks := d.read(section, options, alone)
		// All that follows an enclosure may belong to the enclosed message.
		foldable = foldable && section.Kind != mail.Enclosure
		if foldable && section.Kind == mail.Content {
			markFolds(blocks, body.Standalone)
		}
		d.add(blocks)
		if room < 0 || len(d.blocks) > maxBlocks {
			d.blocks = d.blocks[:min(len(d.blocks), maxBlocks)]
			d.add(noticeBlocks(fmt.Sprintf("The rest is left out: gskim shows up to %d MB or %d lines of a message.", MaxBytes>>20, maxBlocks)))
			break
		}
	}
	if len(d.blocks) == 0 && d.pictured {
		d.blocks = pictureBlocks(d.unseen)
	}
	return d
}

// Alternatives reports whether there is both an HTML and a plain part.
func (d *Document) Alternatives() bool { return d.alternatives }

// FromHTML reports whether an HTML part is what is shown.
func (d *Document) FromHTML() bool { return d.html }

// Hidden yields the text of the quoted history and signatures that fold away.
func (d *Document) Hidden() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range d.blocks {
			if d.blocks[i].fold == notFolded {
				continue
			}
			for text := range d.blocks[i].texts() {
				if !yield(text.Text) {
					return
				}
			}
		}
	}
}

func (d *Document) add(blocks []block) {
	switch {
	case len(d.blocks) == 0:
		d.blocks = blocks
	case len(blocks) > 0:
		blocks[0].gap = true
		d.blocks = append(d.blocks, blocks...)
	}
}

func (d *Document) read(section mail.Section, options Options, alone bool) []block {
	switch section.Kind {
	case mail.Invitation:
		return invitationBlocks(section.Plain, options.Zone, alone)
	case mail.Enclosure:
		title, fields, _ := strings.Cut(section.Plain, "\n")
		return cardBlocks(title, strings.SplitN(fields, "\n", maxBlocks))
	case mail.Notice:
		return noticeBlocks(section.Plain)
	}
	if section.HTML == "" {
		return plainBlocks(section.Plain)
	}
	rich := renderHTML(section.HTML, options.unstyled)
	d.unseen, d.pictured = append(d.unseen, rich.unseen...), d.pictured || rich.pictured
	both := strings.TrimSpace(section.Plain) != ""
	d.alternatives = d.alternatives || both
	if both && saysMore(section.Plain, rich.blocks) != options.OtherPart {
		return plainBlocks(section.Plain)
	}
	d.html = true
	return rich.blocks
}

// saysMore reports whether the plain part is the real message, and the HTML
// blank, only pictures, or only a pointer to another version.
func saysMore(plain string, rich []block) bool {
	const stubLetters = 200
	var shown strings.Builder
	for i := range rich {
		for text := range rich[i].texts() {
			if shown.Len()+len(text.Text) > 4*stubLetters {
				return false
			}
			shown.WriteString(text.Text + " ")
		}
	}
	plain = plain[:min(len(plain), 64<<10)]
	inHTML, inPlain := countLetters(shown.String()), countLetters(plain)
	isStub := func(text string, letters int) bool {
		return letters < stubLetters && stubHints.any(strings.ToLower(text), strings.Contains)
	}
	switch {
	case shown.Len() == 0:
		return true
	case inHTML >= stubLetters || isStub(plain, inPlain):
		return false
	}
	return inPlain > 3*inHTML+20 || isStub(shown.String(), inHTML) && inPlain > inHTML/2
}

// countLetters leaves out addresses, which a plain part spells out and HTML hides.
func countLetters(text string) int {
	letters := 0
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "://") || strings.Contains(word, "cid:") || strings.Contains(word, "mailto:") {
			continue
		}
		for _, r := range word {
			if unicode.IsLetter(r) {
				letters++
			}
		}
	}
	return letters
}

func noticeBlocks(sentence string) []block {
	return []block{{Rich: Rich{Text: "[" + Line(sentence) + "]"}, kind: Notice, gap: true}}
}

// pictureBlocks stands in for a message that has no words, and spells out where
// its first pictures lead.
func pictureBlocks(links []Link) []block {
	const maxSpelled = 5
	blocks := noticeBlocks("This message has only pictures, which gskim does not fetch.")
	var list linkList
	for _, link := range links {
		list.add(link)
	}
	for _, link := range list.links[:min(len(list.links), maxSpelled)] {
		blocks = append(blocks, block{Rich: Rich{Text: link.URL, Runs: []Run{{End: len(link.URL), Link: link.URL}}}})
	}
	return blocks
}

// cardBlocks sets a title above "Name: value" fields, with the values aligned.
func cardBlocks(title string, fields []string) []block {
	blocks := []block{{Rich: Rich{Text: Line(title)}, kind: Title}}
	widest := 0
	for _, field := range fields {
		name, value, _ := strings.Cut(Line(field), ": ")
		if value == "" || len(name)+2 > maxIndent {
			continue
		}
		var text richBuilder
		text.addLinking(value, 0)
		blocks = append(blocks, block{Rich: text.take(), bullet: name + ": "})
		widest = max(widest, len(name)+2)
	}
	for i := 1; i < len(blocks); i++ {
		blocks[i].indent = uint8(widest)
		blocks[i].bullet += strings.Repeat(" ", widest-len(blocks[i].bullet))
	}
	return blocks
}
