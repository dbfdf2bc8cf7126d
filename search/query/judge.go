package query

import (
	"slices"

	"gskim/search/mail"
)

// Verdict is an answer that may be open. The order makes AND the lesser of two
// verdicts and OR the greater.
type Verdict int

// The verdicts.
const (
	No Verdict = iota
	Maybe
	Yes
)

// Judge says whether a message with these labels matches, as far as labels
// alone can tell. It takes no account of Scope.
func (q Query) Judge(labels mail.LabelSet, known []mail.Label) Verdict {
	return judge(q.Root, labels, known)
}

func judge(n Node, labels mail.LabelSet, known []mail.Label) Verdict {
	switch n := n.(type) {
	case And:
		verdict := Yes
		for _, part := range n {
			verdict = min(verdict, judge(part, labels, known))
		}
		return verdict
	case Or:
		verdict := No
		for _, part := range n {
			verdict = max(verdict, judge(part, labels, known))
		}
		return verdict
	case Not:
		return Yes - judge(n.Node, labels, known)
	case HasLabel:
		return certain(labels.Has(n.ID))
	case HasUserLabel:
		return certain(slices.ContainsFunc(labels, mail.LabelID.UserMade))
	case NamedLabel:
		// A name that is not known may be that of a label made a moment ago.
		if ids := n.Resolve(known); len(ids) > 0 {
			return certain(slices.ContainsFunc(ids, labels.Has))
		}
	}
	return Maybe
}

func certain(matches bool) Verdict {
	if matches {
		return Yes
	}
	return No
}
