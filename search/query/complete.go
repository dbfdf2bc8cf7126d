package query

import (
	"slices"
	"strings"

	"gskim/search/mail"
)

// maxCompletions is more than anyone steps through.
const maxCompletions = 20

// Vocabulary is what a mailbox offers for completion, likeliest first.
type Vocabulary struct {
	Labels []mail.Label
	People []mail.Address
}

// Complete finishes the operator, keyword, label or address at the end of text.
// Each result is the whole text with that term replaced, likeliest first.
func Complete(text string, v Vocabulary) []string {
	text = clean(text)
	tokens, _ := lex(text)
	if len(tokens) == 0 || !tokens[len(tokens)-1].unfinished {
		return nil
	}
	t := tokens[len(tokens)-1]
	var results []string
	for _, value := range v.values(operatorAtEnd(tokens), t) {
		if whole := text[:t.start] + value; whole != text && !slices.Contains(results, whole) {
			if results = append(results, whole); len(results) == maxCompletions {
				break
			}
		}
	}
	return results
}

// operatorAtEnd gives the last token's operator, or that of its group.
func operatorAtEnd(tokens []token) string {
	closed := 0
	for i, t := range slices.Backward(tokens) {
		switch {
		case t.kind == tokenClose:
			closed++
		case t.kind == tokenOpen && closed > 0:
			closed--
		case t.operator != "" && (t.kind == tokenOpen || i == len(tokens)-1):
			return t.operator
		}
	}
	return ""
}

func (v Vocabulary) values(operator string, t token) []string {
	switch {
	case operator == "" && t.quoted:
		return nil
	case operator == "":
		names := startingWith(operators(), t.lower())
		for i := range names {
			names[i] += ":"
		}
		return names
	case fieldOf(operator).holdsPeople():
		return append(v.addresses(t.value), startingWith([]string{"me"}, t.lower())...)
	case operator == "label" || operator == "in":
		return append(startingWith(keywords(operator), t.lower()), v.labels(t.value)...)
	}
	return startingWith(keywords(operator), t.lower())
}

func startingWith(all []string, prefix string) []string {
	return slices.DeleteFunc(all, func(s string) bool { return !strings.HasPrefix(s, prefix) })
}

// labels gives the user's labels that start with what was typed, and then those
// with a later word that does.
func (v Vocabulary) labels(typed string) []string {
	var first, later []string
	typed = labelKey(typed)
	for _, l := range v.Labels {
		switch key := labelKey(l.Name); {
		case !l.ID.UserMade():
		case strings.HasPrefix(key, typed):
			first = append(first, labelValue(l.Name))
		case strings.Contains(key, "-"+typed):
			later = append(later, labelValue(l.Name))
		}
	}
	return append(first, later...)
}

// addresses gives the addresses that start with what was typed, and then those
// with such a word in the name or further on.
func (v Vocabulary) addresses(typed string) []string {
	var first, later []string
	term := Text{Words: Words(typed), Prefix: true}
	typed = strings.ToLower(typed)
	for _, a := range v.People {
		switch {
		case len(first) == maxCompletions:
			return first
		case a.Email == "":
		case strings.HasPrefix(strings.ToLower(a.Email), typed):
			first = append(first, literal(a.Email))
		case len(later) < maxCompletions && len(term.Words) > 0 && term.In(Words(a.Name+" "+a.Email)):
			later = append(later, literal(a.Email))
		}
	}
	return append(first, later...)
}
