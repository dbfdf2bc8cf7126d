package mailtext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// node is an element, or a piece of text, with only what showing it needs.
type node struct {
	first, next *node
	// text is a text's characters, a link's target or an image's description.
	text string
	tag  atom.Atom
	look look
	// number is where a list or its item starts counting.
	number           int32
	colspan, rowspan uint8
	element          bool
	// The markup may call an element earlier mail (cited) or a signature
	// (signed). An embedded image came with the mail.
	cited, signed, embedded, classed bool
}

// treeBuilder nests tokens as a browser would, as far as text is concerned.
// html.Parse will not do: it refuses deep documents whole, and reopening
// unclosed formatting lets a small mail make a tree of millions of nodes.
type treeBuilder struct {
	tokens *html.Tokenizer
	sheet  styleSheet
	open   []openElement
	spare  []node
	nodes  int
	// flattened is set once nesting has passed the limit.
	flattened bool
	// base is the first target of a <base>.
	base string
}

// tree is a parsed HTML part.
type tree struct {
	root *node
	base string
	// flattened and cut say that the limits of nesting and of size were passed.
	flattened, cut bool
}

type openElement struct {
	*node
	last *node
	// name is set for tags that have no atom, such as Word's <o:p>.
	name string
	// within has at least the tags of this element and of those around it.
	within tagSet
	scope  scope
}

// tagSet saves searching hundreds of open elements for one that is not there.
// Tags share its bits, so only a miss is certain.
type tagSet uint64

func setOf(tag atom.Atom) tagSet {
	if isHeading(tag) {
		tag = atom.H1
	}
	return 1 << (tag % 61)
}

func (b *treeBuilder) push(element openElement) {
	element.within = b.top().within | setOf(element.tag)
	element.scope |= b.top().scope
	b.open = append(b.open, element)
}

func (b *treeBuilder) mayBeOpen(tag atom.Atom) bool { return b.top().within&setOf(tag) != 0 }

func buildTree(source string) tree {
	root := &node{element: true}
	b := treeBuilder{tokens: html.NewTokenizer(strings.NewReader(source)), open: []openElement{{node: root}}}
	for b.nodes < maxNodes {
		switch kind := b.tokens.Next(); kind {
		case html.ErrorToken:
			return tree{root: root, base: b.base, flattened: b.flattened}
		case html.TextToken:
			b.text()
		case html.StartTagToken, html.SelfClosingTagToken:
			b.start(kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := b.tokens.TagName()
			b.end(atom.Lookup(name), name)
		}
	}
	return tree{root: root, base: b.base, flattened: b.flattened, cut: true}
}

func (b *treeBuilder) top() *openElement { return &b.open[len(b.open)-1] }

func (b *treeBuilder) append(n node) *node {
	if len(b.spare) == 0 {
		b.spare = make([]node, min(16+b.nodes, 1024))
	}
	child := &b.spare[0]
	*child, b.spare = n, b.spare[1:]
	b.nodes++
	parent := b.top()
	if parent.last == nil {
		parent.first = child
	} else {
		parent.last.next = child
	}
	parent.last = child
	return child
}

func (b *treeBuilder) text() {
	switch text := b.tokens.Text(); b.top().tag {
	case atom.Style:
		b.sheet.read(string(text))
	case atom.Table, atom.Tbody, atom.Tr:
		if strings.TrimSpace(string(text)) != "" {
			b.append(node{text: string(text)})
		}
	default:
		b.append(node{text: string(text)})
	}
}

func (b *treeBuilder) start(selfClosing bool) {
	name, more := b.tokens.TagName()
	tag := atom.Lookup(name)
	if selfClosing || tag == atom.Noscript {
		b.tokens.NextIsNotRawText()
	}
	switch tag {
	case atom.Html, atom.Head, atom.Body:
		_, b.top().scope = b.element(tag, more)
		return
	}
	b.closeImplied(tag)
	if len(b.open) > maxNesting {
		b.open, b.flattened = b.open[:len(b.open)-1], true
	}
	if isCell(tag) && (b.top().tag == atom.Table || isRowGroup(b.top().tag)) {
		b.push(openElement{node: b.append(node{tag: atom.Tr, element: true, look: defaultLook(atom.Tr)})})
	}
	opened := openElement{}
	if tag == 0 {
		opened.name = string(name)
	}
	element, scope := b.element(tag, more)
	opened.node, opened.scope = b.append(element), scope
	if tag == atom.Base && b.base == "" {
		b.base = element.text
	}
	// Browsers ignore the slash of <div/> or <a/>.
	if !isVoid(tag) && (!selfClosing || tag != 0 && opened.look.display != displayNone) {
		b.push(opened)
	}
}

// closeImplied ends the elements that a start tag ends by itself.
func (b *treeBuilder) closeImplied(tag atom.Atom) {
	switch {
	case isCell(tag):
		b.closeTo(func(t atom.Atom) bool { return t == atom.Tr || isRowGroup(t) || t == atom.Table })
	case tag == atom.Tr:
		b.closeTo(func(t atom.Atom) bool { return isRowGroup(t) || t == atom.Table })
	case isRowGroup(tag):
		b.closeTo(func(t atom.Atom) bool { return t == atom.Table })
	case tag == atom.Li, tag == atom.A:
		b.end(tag, nil)
	case tag == atom.Dt, tag == atom.Dd:
		b.end(atom.Dt, nil)
		b.end(atom.Dd, nil)
	case isBlock(tag) && b.mayBeOpen(atom.P):
		// Only inline elements can lie between a paragraph and the top.
		for i := len(b.open) - 1; i > 0; i-- {
			if open := b.open[i].tag; isBlock(open) {
				if open == atom.P {
					b.open = b.open[:i]
				}
				return
			}
		}
	}
}

// closeTo ends all that is open inside the nearest parent, if there is one.
func (b *treeBuilder) closeTo(isParent func(atom.Atom) bool) {
	for i := len(b.open) - 1; i > 0; i-- {
		if isParent(b.open[i].tag) {
			b.open = b.open[:i+1]
			return
		}
	}
}

func (b *treeBuilder) end(tag atom.Atom, name []byte) {
	if tag == atom.Br {
		b.append(node{tag: atom.Br, element: true})
		return
	}
	if !b.mayBeOpen(tag) {
		return
	}
	ofTable := tag == atom.Table || tag == atom.Tr || isCell(tag) || isRowGroup(tag)
	crossed := false
	for i := len(b.open) - 1; i > 0; i-- {
		open := &b.open[i]
		if open.tag == tag && (tag != 0 || open.name == string(name)) || isHeading(tag) && isHeading(open.tag) {
			if crossed && !isBlock(tag) {
				// An inline element ends without ending the blocks opened in it.
				b.open = append(b.open[:i], b.open[i+1:]...)
			} else {
				b.open = b.open[:i]
			}
			return
		}
		if open.tag == atom.Table || isCell(open.tag) && !ofTable || isList(open.tag) && tag == atom.Li {
			return
		}
		crossed = crossed || isBlock(open.tag)
	}
}
