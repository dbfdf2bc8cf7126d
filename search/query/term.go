package query

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// operators lists the operators, in the order that completion offers them.
func operators() []string {
	return []string{
		"from", "to", "subject", "is", "in", "has", "label", "after", "before", "newer_than", "older_than",
		"cc", "bcc", "category", "filename", "list", "larger", "smaller", "size", "newer", "older",
		"deliveredto", "rfc822msgid",
	}
}

// operatorOf gives the operator that the word starts with, if it has one.
func operatorOf(word string) string {
	name, _, ok := strings.Cut(word, ":")
	if !ok {
		return ""
	}
	// The length tells From from letters that only fold to ASCII.
	if lower := strings.ToLower(name); len(lower) == len(name) && slices.Contains(operators(), lower) {
		return lower
	}
	return ""
}

func fieldOf(operator string) Field {
	switch operator {
	case "from":
		return From
	case "to":
		return To
	case "cc":
		return Cc
	case "bcc":
		return Bcc
	case "subject":
		return Subject
	case "list":
		return List
	case "deliveredto":
		return DeliveredTo
	case "rfc822msgid":
		return MessageID
	case "filename":
		return Filename
	}
	return Anywhere
}

func (f Field) holdsPeople() bool {
	return f == From || f == To || f == Cc || f == Bcc || f == DeliveredTo
}

func (t token) prefix() string {
	if t.operator == "" {
		return t.lead
	}
	return t.operator + ":"
}

func (t token) blank() bool { return t.kind == tokenTerm && strings.TrimSpace(t.value) == "" }

// text writes a term for Gmail. Quotes keep --force from being a negation.
func (t token) text() string {
	if t.quoted || strings.HasPrefix(t.value, "--") {
		return t.prefix() + `"` + t.value + `"`
	}
	return t.prefix() + t.value
}

// term reads one value under its own operator or that of its group.
func (p *parser) term(t token, s setting) part {
	t.unfinished = t.unfinished && p.typing
	var node Node
	switch s.operator {
	case "after", "newer", "before", "older":
		return p.date(t, s.operator)
	case "newer_than", "older_than":
		node = p.age(t, s.operator)
	case "size", "larger", "smaller":
		node = size(t, s.operator)
	case "is", "in", "label", "category", "has":
		node = p.state(t, s)
	default:
		node = p.words(t, s)
	}
	if s.negated {
		p.checkExclusion(t, s.operator, node)
	}
	return part{node, t.text()}
}

// unknown stands for a value that has no local meaning. While it is still being
// typed it may yet get one, so it is left out.
func unknown(t token, operator string) Node {
	if t.unfinished {
		return nil
	}
	return unsupported(t, operator)
}

func unsupported(t token, operator string) Node {
	t.operator = operator
	return Unsupported{t.text()}
}

func (p *parser) words(t token, s setting) Node {
	field := fieldOf(s.operator)
	words := Words(t.lead + t.value)
	switch {
	case len(words) > 0:
	case strings.ContainsFunc(t.value, func(r rune) bool { return unicode.Is(unicode.So, r) }):
		// Gmail finds emoji, which are not words.
		return unsupported(t, s.operator)
	case t.operator == "":
		return nil
	default:
		return unknown(t, s.operator)
	}
	last, _ := utf8.DecodeLastRuneInString(t.value)
	me := field.holdsPeople() && strings.EqualFold(t.value, "me")
	// An excluded prefix, as in "budget -i", would empty the list mid-word.
	prefix := t.unfinished && inWord(last) && !me && !s.negated && t.value[0] != '+'
	return Text{Field: field, Words: words, Prefix: prefix, Me: me}
}

func size(t token, operator string) Node {
	number, shift := strings.TrimSuffix(strings.ToLower(t.value), "b"), 0
	if n, ok := strings.CutSuffix(number, "k"); ok {
		number, shift = n, 10
	} else if n, ok := strings.CutSuffix(number, "m"); ok {
		number, shift = n, 20
	}
	n, err := strconv.ParseUint(number, 10, 40)
	if err != nil {
		return unknown(t, operator)
	}
	return Size{Bytes: int64(n) << shift, Smaller: operator == "smaller"}
}
