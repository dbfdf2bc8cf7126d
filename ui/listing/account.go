package listing

import (
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/ui/theme"
)

// Account is what panes need to know of the account to describe its threads.
// It is replaced and never changed, so a pane can tell by the pointer.
type Account struct {
	Address string
	// Aliases are the other addresses that the user was seen to send from.
	Aliases []string
	Labels  []mail.Label
	// Unsent holds the replies that were begun and not sent.
	Unsent map[mail.ThreadID]string
}

// Owns reports whether an address is one of the user's.
func (a *Account) Owns(who mail.Address) bool {
	same := func(address string) bool { return strings.EqualFold(who.Email, address) }
	return who.Email != "" && (same(a.Address) || slices.ContainsFunc(a.Aliases, same))
}

// Name is "me", or else the best name that an address has.
func (a *Account) Name(who mail.Address) string {
	switch {
	case a.Owns(who):
		return "me"
	case who.Name != "":
		return who.Name
	case who.Email != "":
		return who.Email
	}
	return "(unknown)"
}

// FirstName shortens a name for a list of several.
func FirstName(name string) string {
	if _, given, ok := strings.Cut(name, ", "); ok {
		name = given
	}
	if end := strings.IndexAny(name, " @"); end > 0 {
		return name[:end]
	}
	return name
}

// Sender is Name for a message's sender, which knows the user's aliases too.
func (a *Account) Sender(m mail.Message) string {
	if m.Labels.Has(mail.Sent) || m.Labels.Has(mail.Draft) {
		return "me"
	}
	return a.Name(m.From)
}

// LabelNames names those of the labels that the user made.
func (a *Account) LabelNames(set mail.LabelSet) []string {
	var names []string
	for _, l := range a.Labels {
		if l.ID.UserMade() && set.Has(l.ID) {
			names = append(names, l.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Subject is a thread's subject, or a stand-in for a missing one.
func Subject(t mail.Thread) string {
	if subject := t.Subject(); subject != "" {
		return subject
	}
	return "(no subject)"
}

// Highlights finds the list's search terms in a text.
func (l *List) Highlights(text string) []theme.Span {
	var spans []theme.Span
	for _, s := range l.query.Highlights(text) {
		spans = append(spans, theme.Span(s))
	}
	return spans
}
