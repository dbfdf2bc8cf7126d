package search

import (
	"context"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/query"
)

// checkExclusions refuses a query that leaves out something which does not
// exist. Gmail takes -label:recepts without a word and spares nothing, so a slip
// would change the very mail that the term was meant to protect.
func (s *Service) checkExclusions(ctx context.Context, q query.Query) error {
	const consequence = "so leaving it out would spare no mail"
	var known []mail.Label
	for _, term := range q.Excluded() {
		switch term := term.(type) {
		case query.Unsupported:
			if isSlip(term) {
				return mail.ErrInvalid.Errorf("%s is no term that gskim knows, %s. Check its spelling; ages end in h, d, m or y", term.Text, consequence)
			}
		case query.NamedLabel:
			if known == nil {
				var err error
				if known, err = s.Labels(ctx); err != nil {
					return err
				}
			}
			if len(term.Resolve(known)) == 0 {
				return mail.ErrInvalid.Errorf("there is no label %q, %s. Check its spelling in Gmail", term.Name, consequence)
			}
		}
	}
	return nil
}

// isSlip reports whether the operator takes only certain values, and this is none of them.
func isSlip(term query.Unsupported) bool {
	operator, value, _ := strings.Cut(strings.ToLower(term.Text), ":")
	switch operator {
	case "is", "category":
		return !slices.Contains([]string{"muted", "snoozed", "chat", "reservations", "purchases"}, strings.Trim(value, `"`))
	case "newer_than", "older_than", "size", "larger", "smaller":
		return true
	}
	return false
}
