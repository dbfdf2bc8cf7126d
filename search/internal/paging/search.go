// Package paging cuts Gmail's listing of messages into pages of threads, and
// writes the tokens that lead from one page to the next.
package paging

import (
	"slices"
	"strings"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/query"
)

// Search is a query that has been understood.
type Search struct {
	Text         string
	IncludeTrash bool
	Query        query.Query
}

// Parse understands a query.
func Parse(text string, includeTrash bool, now time.Time) (Search, error) {
	parsed, err := query.Parse(text, now)
	return Search{Text: strings.TrimSpace(text), IncludeTrash: includeTrash, Query: parsed}, err
}

// Scope says whether the search reaches into the trash and into spam.
func (s Search) Scope() mail.Scope {
	scope := s.Query.Scope()
	scope.Trash = scope.Trash || s.IncludeTrash
	return scope
}

// Filter is the search as Gmail is asked it.
func (s Search) Filter() gmailapi.Filter {
	return gmailapi.Filter{Query: s.Query.Gmail(), Scope: s.Scope()}
}

// Key is the same for searches that ask Gmail the same.
func (s Search) Key() string {
	if s.IncludeTrash {
		return "+" + s.Query.Gmail()
	}
	return "=" + s.Query.Gmail()
}

// Local is the search as the cache is asked it.
func (s Search) Local(labels []mail.Label, me string, edits []mail.Edit) store.Search {
	return store.Search{Root: s.Query.Root, Scope: s.Scope(), Labels: labels, Me: me, Edits: edits}
}

// Visible is the thread less the spam and trash that the search did not ask for.
func (s Search) Visible(t mail.Thread) mail.Thread {
	scope := s.Scope()
	t.Messages = slices.DeleteFunc(slices.Clone(t.Messages), func(m mail.Message) bool { return scope.Hides(m.Labels) })
	return t
}

// RulesOut reports whether a message cannot match after the edit, whatever its
// other labels are. That spares fetching a message only to hide it.
func (s Search) RulesOut(edit mail.Edit, known []mail.Label) bool {
	return len(edit.Add)+len(edit.Remove) > 0 && (s.Scope().Hides(edit.Add) || s.Query.JudgeEdit(edit, known) == query.No)
}
