// Package query reads Gmail's search language. One parse gives both the text to
// send to Gmail and a syntax tree for answering the same question locally.
package query

import (
	"slices"
	"time"
	"unicode/utf8"

	"gskim/search/mail"
)

// The limits of a query.
const (
	// MaxLength is the most characters that a query may have.
	MaxLength = 4000
	// MaxDepth is how deep brackets may nest.
	MaxDepth = 20
)

// Query is a parsed search.
type Query struct {
	// Root is And{} for a query that asks nothing.
	Root Node

	gmail string
	scope mail.Scope
	slip  string
}

// Parse reads a finished query. Dates are days in the zone of now, and ages
// count back from it. It fails, with mail.ErrInvalid, only on an impossible
// date or past the limits.
func Parse(text string, now time.Time) (Query, error) {
	return parse(text, &parser{now: now})
}

// ParseTyping reads a query that is still being typed. The last word counts as
// a prefix, a term too short to mean anything is left out, and an impossible
// date is Unsupported. It fails only past the limits.
func ParseTyping(text string, now time.Time) (Query, error) {
	return parse(text, &parser{now: now, typing: true})
}

func parse(text string, p *parser) (Query, error) {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return Query{}, mail.ErrInvalid.Errorf("the query has %d characters; shorten it to %d or fewer", n, MaxLength)
	}
	var strayMinus bool
	if p.tokens, strayMinus = lex(clean(text)); strayMinus {
		p.noteSlip("a - stands alone, so it would spare no mail. Put it right before its term, or take it out")
	}
	all := p.sequence(setting{}, 0)
	if p.err != nil {
		return Query{}, p.err
	}
	if all.node == nil {
		all.node = And{}
	}
	return Query{Root: all.node, gmail: all.text, scope: p.scope, slip: p.slip}, nil
}

// Gmail is the text to send. It is what was typed, except that dates are epoch
// seconds (Gmail would take them as Pacific time), operators are in lower case,
// and quotes and brackets are straight and balanced. So unless it is empty, it
// can be put in parentheses and added to.
func (q Query) Gmail() string { return q.gmail }

// Scope says whether the query asks for mail in the trash or in spam.
func (q Query) Scope() mail.Scope { return q.scope }

// Unsupported lists the terms that only Gmail can answer, each once.
func (q Query) Unsupported() []string {
	var terms []string
	walk(q.Root, false, func(leaf Node, _ bool) {
		if u, ok := leaf.(Unsupported); ok && !slices.Contains(terms, u.Text) {
			terms = append(terms, u.Text)
		}
	})
	return terms
}

// Excluded lists the terms that stand under a negation.
func (q Query) Excluded() (terms []Node) {
	walk(q.Root, false, func(leaf Node, negated bool) {
		if negated {
			terms = append(terms, leaf)
		}
	})
	return terms
}

// walk visits the leaves of a tree in order, and tells which are negated.
func walk(n Node, negated bool, visit func(leaf Node, negated bool)) {
	var parts []Node
	switch n := n.(type) {
	case And:
		parts = n
	case Or:
		parts = n
	case Not:
		walk(n.Node, !negated, visit)
	default:
		visit(n, negated)
	}
	for _, part := range parts {
		walk(part, negated, visit)
	}
}
