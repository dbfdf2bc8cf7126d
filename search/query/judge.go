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
	return evidence{on: labels, others: No, known: known}.judge(q.Root)
}

// JudgeEdit is Judge for a message of which only the last edit is known.
func (q Query) JudgeEdit(edit mail.Edit, known []mail.Label) Verdict {
	return evidence{on: edit.Add, off: edit.Remove, others: Maybe, known: known}.judge(q.Root)
}

// evidence is the labels that are on a message and off it, and whether any others are on.
type evidence struct {
	on, off mail.LabelSet
	others  Verdict
	known   []mail.Label
}

func (e evidence) judge(n Node) Verdict {
	switch n := n.(type) {
	case And:
		verdict := Yes
		for _, part := range n {
			verdict = min(verdict, e.judge(part))
		}
		return verdict
	case Or:
		verdict := No
		for _, part := range n {
			verdict = max(verdict, e.judge(part))
		}
		return verdict
	case Not:
		return Yes - e.judge(n.Node)
	case HasLabel:
		return e.hasAny(n.ID)
	case HasUserLabel:
		if slices.ContainsFunc(e.on, mail.LabelID.UserMade) {
			return Yes
		}
		return e.others
	case NamedLabel:
		// A name that is not known may be that of a label made a moment ago.
		if ids := n.Resolve(e.known); len(ids) > 0 {
			return e.hasAny(ids...)
		}
	}
	return Maybe
}

func (e evidence) hasAny(ids ...mail.LabelID) Verdict {
	switch {
	case slices.ContainsFunc(ids, e.on.Has):
		return Yes
	case slices.Contains(ids, primary):
		return Maybe // the tab also takes the mail of tabs that are switched off
	case len(mail.LabelSet(ids).Without(e.off...)) == 0:
		return No
	default:
		return e.others
	}
}
