package query

import (
	"slices"
	"strings"
)

// Span is the bytes [Start, End) of a text.
type Span struct{ Start, End int }

// Highlights finds the words and phrases that the query asks for, whatever
// their field. The spans cover whole words, are in order and do not overlap.
func (q Query) Highlights(text string) []Span {
	var terms []Text
	walk(q.Root, false, func(leaf Node, negated bool) {
		if t, ok := leaf.(Text); ok && !negated && !t.Me {
			terms = append(terms, t)
		}
	})
	if len(terms) == 0 {
		return nil
	}
	s := splitter{spans: []Span{}}
	s.split(text)
	var found []Span
	for i := range s.words {
		for _, t := range terms {
			if !t.starts(s.words[i:]) {
				continue
			}
			span := Span{s.spans[i].Start, s.spans[i+len(t.Words)-1].End}
			if last := len(found) - 1; last >= 0 && span.Start <= found[last].End {
				found[last].End = max(found[last].End, span.End)
			} else {
				found = append(found, span)
			}
		}
	}
	return found
}

// In reports whether the term occurs in words, which come from Words.
func (t Text) In(words []string) bool {
	for i := range words {
		if t.starts(words[i:]) {
			return true
		}
	}
	return false
}

func (t Text) starts(words []string) bool {
	last := len(t.Words) - 1
	if len(words) <= last || !slices.Equal(words[:last], t.Words[:last]) {
		return false
	}
	return words[last] == t.Words[last] || t.Prefix && strings.HasPrefix(words[last], t.Words[last])
}
