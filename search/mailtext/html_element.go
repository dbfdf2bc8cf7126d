package mailtext

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"
)

// element reads the attributes of the current tag.
// It also returns the scope that its children are in.
func (b *treeBuilder) element(tag atom.Atom, more bool) (node, scope) {
	n := node{tag: tag, element: true, look: defaultLook(tag), colspan: 1, rowspan: 1}
	var class, id, style string
	for more {
		var key, value []byte
		key, value, more = b.tokens.TagAttr()
		switch name := atom.Lookup(key); name {
		case atom.Class:
			class = string(value)
		case atom.Id:
			id = string(value)
		case atom.Style:
			style = string(value)
		default:
			n.setAttribute(name, value)
		}
	}
	n.classed = class != ""
	n.recognise(class, id)
	result := b.sheet.compute(styled{initial: n.look, tag: tag, class: class, id: id, style: style, scope: b.top().scope})
	n.look = result.look
	if isCell(tag) || tag == atom.Table {
		n.look.flat = 0 // They grow to hold their text.
	}
	return n, result.scope
}

func (n *node) setAttribute(name atom.Atom, value []byte) {
	number := func(low, high int) int {
		i, _ := strconv.Atoi(strings.TrimSpace(string(value)))
		return min(max(i, low), high)
	}
	switch {
	case name == atom.Checked && n.tag == atom.Input:
		n.text = "☑"
	case name == atom.Type && n.tag == atom.Input && n.text == "" && string(value) == "checkbox":
		n.text = "☐"
	case name == atom.Face:
		n.look.declare("font-family", strings.ToLower(string(value)))
	case name == atom.Href && (n.tag == atom.A || n.tag == atom.Area || n.tag == atom.Base), name == atom.Alt && n.tag == atom.Img:
		n.text = string(value)
	case name == atom.Src:
		n.embedded = hasPrefixFold(string(value[:min(len(value), 4)]), "cid:")
	case name == atom.Hidden:
		n.look.display = displayNone
	case name == atom.Colspan:
		n.colspan = uint8(number(1, maxColumns))
	case name == atom.Rowspan:
		n.rowspan = uint8(number(1, 255))
	case name == atom.Start, name == atom.Value && n.tag == atom.Li:
		n.number = int32(number(0, 1_000_000))
	case name == atom.Type && n.tag == atom.Blockquote:
		n.cited = strings.EqualFold(string(value), "cite")
	case name == atom.Type && n.tag == atom.Ol:
		n.look.declare("list-style-type", string(value))
	case name == atom.Align:
		n.look.declare("text-align", strings.ToLower(string(value)))
	case (name == atom.Width || name == atom.Height) && n.tag == atom.Img:
		n.look.declare(name.String(), string(value))
	case name == atom.Size && n.tag == atom.Font:
		n.look.size = sizeNormal
	}
}

// recognise knows the names that mail programs give to parts of a message.
func (n *node) recognise(class, id string) {
	if strings.Contains(class, "gmail_quote") || strings.Contains(class, "protonmail_quote") {
		n.cited = true
	}
	if strings.Contains(class, "gmail_signature") || strings.Contains(class, "moz-signature") || id == "Signature" {
		n.signed = true
	}
	if strings.Contains(class, "MsoNormal") || strings.Contains(class, "MsoPlainText") || strings.Contains(class, "MsoListParagraph") {
		// Word makes a paragraph of each line, and of each blank line.
		n.look.above, n.look.below = 0, 0
	}
}

// defaultLook is how browsers show a tag.
func defaultLook(tag atom.Atom) look {
	var l look
	if isBlock(tag) {
		l.display = displayBlock
	}
	switch tag {
	case atom.Title, atom.Style, atom.Script, atom.Template, atom.Iframe, atom.Noembed, atom.Noframes, atom.Svg, atom.Select, atom.Rp:
		l.display = displayNone
	case atom.Tr:
		l.display = displayRow
	case atom.P, atom.Blockquote, atom.Dl, atom.Figure, atom.Hr:
		l.above, l.below = margin, margin
	case atom.Pre, atom.Xmp, atom.Plaintext, atom.Textarea:
		l.above, l.below, l.spacing = margin, margin, spacingKept
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		l.above, l.below, l.add = margin, margin, Heading
	case atom.B, atom.Strong, atom.Dt, atom.Caption, atom.Summary, atom.Mark:
		l.add = Bold
	case atom.I, atom.Em, atom.Cite:
		l.add = Italic
	case atom.U, atom.Ins:
		l.add = Underline
	case atom.S, atom.Strike, atom.Del:
		l.add = Strike
	case atom.Code, atom.Tt, atom.Kbd, atom.Samp:
		l.add = Code
	case atom.Sup:
		l.lift = superscript
	case atom.Button:
		l.display = displayBox
	case atom.Ol:
		l.counter = countDigits
	}
	return l
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.P, atom.Table, atom.Tr, atom.Td, atom.Th, atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption,
		atom.Ul, atom.Ol, atom.Menu, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Blockquote, atom.Pre, atom.Xmp, atom.Hr,
		atom.Center, atom.Address, atom.Article, atom.Aside, atom.Section, atom.Header, atom.Footer, atom.Main, atom.Nav,
		atom.Figure, atom.Figcaption, atom.Form, atom.Fieldset, atom.Legend, atom.Details, atom.Summary:
		return true
	}
	return isHeading(tag)
}

func isHeading(tag atom.Atom) bool {
	return tag == atom.H1 || tag == atom.H2 || tag == atom.H3 || tag == atom.H4 || tag == atom.H5 || tag == atom.H6
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Br, atom.Img, atom.Hr, atom.Meta, atom.Link, atom.Base, atom.Col, atom.Area, atom.Input, atom.Wbr,
		atom.Source, atom.Track, atom.Embed, atom.Param:
		return true
	}
	return false
}

func isCell(tag atom.Atom) bool { return tag == atom.Td || tag == atom.Th }

func isRowGroup(tag atom.Atom) bool {
	return tag == atom.Tbody || tag == atom.Thead || tag == atom.Tfoot
}

func isList(tag atom.Atom) bool { return tag == atom.Ul || tag == atom.Ol || tag == atom.Menu }
