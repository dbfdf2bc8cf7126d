package query

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Slip describes the first thing that makes the query match more than its author
// likely meant, or is "". Gmail takes all of these without a word. That does no
// harm to a search, but a change of every match would hit the mail to be spared.
func (q Query) Slip() string { return q.slip }

func (p *parser) noteSlip(format string, args ...any) {
	if p.slip == "" {
		p.slip = fmt.Sprintf(format, args...)
	}
}

// noteEmpty is for a term or group with nothing in it, as an unset shell variable leaves.
func (p *parser) noteEmpty(t token) {
	if t.prefix() == "" {
		p.noteSlip("the query has empty quotes or brackets. Fill them or take them out")
	} else {
		p.noteSlip("%s has no value. Give it one or take it out", t.prefix())
	}
}

// checkExclusion looks at a term under a minus.
func (p *parser) checkExclusion(t token, operator string, node Node) {
	const consequence = "so leaving it out would spare no mail"
	if u, ok := node.(Unsupported); ok && isMisspelt(operator, t.lower()) {
		p.noteSlip("%s is no term that gskim knows, %s. Check its spelling; ages end in h, d, m or y", u.Text, consequence)
	} else if operator == "" && looksLikeOperator(t) {
		p.noteSlip("%s has no operator that gskim knows, %s. Check its spelling, or put it all in quotes", t.text(), consequence)
	}
}

// isMisspelt reports whether the operator takes only certain values, and this is none of them.
func isMisspelt(operator, value string) bool {
	switch operator {
	case "is", "category":
		return !slices.Contains(keywords(operator), value) && value != "snoozed" && value != "chat"
	case "has":
		// The kinds of star have a hyphen: yellow-star, red-bang.
		return !slices.Contains(keywords(operator), value) && !strings.Contains(value, "-")
	case "newer_than", "older_than", "size", "larger", "smaller":
		return true
	}
	return false
}

func looksLikeOperator(t token) bool {
	if t.quoted {
		return t.lead != ""
	}
	name, value, found := strings.Cut(t.value, ":")
	return found && strings.ContainsFunc(name, unicode.IsLetter) && !strings.HasPrefix(value, "//")
}
