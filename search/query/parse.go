package query

import (
	"strings"
	"time"

	"gskim/search/mail"
)

// parser turns tokens into parts by recursive descent. As in Gmail, OR binds
// tighter than AND, and stray brackets and connectives are passed over.
type parser struct {
	now    time.Time
	typing bool
	tokens []token
	scope  mail.Scope
	slip   string
	err    error
}

// part is a piece of a query in both of its forms. Punctuation has text but no
// node, and something that says nothing, such as (), has neither.
type part struct {
	node Node
	text string
}

// setting is what a term inherits from the groups around it.
type setting struct {
	operator string
	negated  bool
	depth    int
}

// parts gathers the operands of one And or Or.
type parts struct {
	nodes []Node
	text  []byte
}

func (ps *parts) add(separator string, p part) {
	if p.node != nil {
		ps.nodes = append(ps.nodes, p.node)
	}
	if p.text != "" && len(ps.text) > 0 {
		ps.text = append(ps.text, separator...)
	}
	ps.text = append(ps.text, p.text...)
}

// join makes one part of them, with whole as its node if there are several.
func (ps *parts) join(whole Node) part {
	switch len(ps.nodes) {
	case 0:
		whole = nil
	case 1:
		whole = ps.nodes[0]
	}
	return part{whole, string(ps.text)}
}

func (p *parser) next() token {
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	return t
}

func (p *parser) sees(kind tokenKind) bool { return len(p.tokens) > 0 && p.tokens[0].kind == kind }

func (p *parser) seesOperand() bool {
	return p.sees(tokenTerm) || p.sees(tokenOpen) || p.sees(tokenNot)
}

// fail keeps the first error and ends the parse.
func (p *parser) fail(err error) part {
	if p.err == nil {
		p.err = err
	}
	p.tokens = nil
	return part{}
}

// sequence reads up to the closing bracket, or the end.
func (p *parser) sequence(s setting, closer byte) part {
	var all parts
	separator := " "
	for len(p.tokens) > 0 {
		if p.seesOperand() {
			all.add(separator, p.alternatives(s))
			separator = " "
			continue
		}
		t := p.next()
		if t.kind == tokenClose && t.value[0] == closer {
			break
		}
		if t.kind == tokenAnd && closer != '}' {
			separator = " AND "
		}
	}
	if closer == '}' {
		return all.join(Or(all.nodes))
	}
	return all.join(And(all.nodes))
}

func (p *parser) alternatives(s setting) part {
	var choices parts
	choices.add("", p.operand(s))
	for p.sees(tokenOr) {
		if p.next(); p.seesOperand() {
			choices.add(" OR ", p.operand(s))
		}
	}
	return choices.join(Or(choices.nodes))
}

func (p *parser) operand(s setting) part {
	t := p.next()
	if t.blank() {
		p.noteEmpty(t)
		if p.typing || t.prefix() == "" {
			return part{}
		}
		// An operator with no value is a word. Bare, it could take the next term.
		t = token{value: t.prefix(), quoted: true}
	}
	if t.operator != "" {
		s.operator = t.operator
	}
	switch {
	case t.kind == tokenNot:
		return p.negation(s)
	case t.kind == tokenOpen:
		return p.group(t, s)
	case t.value == "AROUND" && !t.quoted && t.operator == "":
		return p.around()
	}
	return p.term(t, s)
}

// negation relies on the lexer, which puts a term or a group after each minus.
func (p *parser) negation(s setting) part {
	s.negated = !s.negated
	inner := p.operand(s)
	if inner.node == nil {
		return part{}
	}
	return part{Not{inner.node}, "-" + inner.text}
}

func (p *parser) group(open token, s setting) part {
	if s.depth++; s.depth > MaxDepth {
		return p.fail(mail.ErrInvalid.Errorf("the query nests brackets more than %d deep; remove some of them", MaxDepth))
	}
	closer := byte(')')
	if open.value == "{" {
		closer = '}'
	}
	inner := p.sequence(s, closer)
	if inner.text == "" {
		p.noteEmpty(open)
	} else {
		inner.text = open.prefix() + open.value + inner.text + string(closer)
	}
	return inner
}

// around takes the distance along, so that it is not searched for as a word.
func (p *parser) around() part {
	text := "AROUND"
	// Empty quotes are left out of Gmail's text, so they part nothing.
	for p.sees(tokenTerm) && p.tokens[0].blank() && p.tokens[0].prefix() == "" {
		p.next()
	}
	if p.sees(tokenTerm) && isNumber(p.tokens[0].text()) {
		text += " " + p.next().value
	}
	return part{Unsupported{text}, text}
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
