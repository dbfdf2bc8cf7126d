package threadlist

import (
	"slices"
	"strconv"
	"strings"

	"gskim/search/mail"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// participants draws who wrote, how many messages there are, and a mark for a
// draft. The names give way to the rest.
func (p page) participants(line *theme.Line, t mail.Thread, weight theme.Style) {
	var count, draft string
	if len(t.Messages) > 1 {
		count = " " + strconv.Itoa(len(t.Messages))
	}
	if _, unsent := p.Account.Unsent[t.ID]; unsent || t.Has(mail.Draft) {
		draft = " Draft"
	}
	room := p.names - len(count) - len(draft)
	line.Marked(weight, p.people(t, room), room, p.List.Highlights)
	line.Add(p.Theme.Muted, count).Add(p.Theme.Warning, draft)
}

// people names the senders, or the recipients if the user alone wrote.
func (p page) people(t mail.Thread, room int) string {
	var senders, recipients []string
	for _, m := range t.Messages {
		senders = appendNew(senders, p.Account.Sender(m))
		for _, to := range m.To {
			recipients = appendNew(recipients, p.Account.Name(to))
		}
	}
	if len(senders) == 1 && senders[0] == "me" && len(recipients) > 0 {
		return "To: " + p.join(recipients, room-len("To: "))
	}
	return p.join(senders, room)
}

// join lists people by their first names. If they do not fit, those between
// the first and the latest are left out.
func (p page) join(names []string, room int) string {
	if len(names) == 1 {
		return names[0]
	}
	for i, name := range names {
		names[i] = listing.FirstName(name)
	}
	text := strings.Join(names, ", ")
	for from := max(2, len(names)-3); from < len(names) && p.Theme.Width(text) > room; from++ {
		text = names[0] + " … " + strings.Join(names[from:], ", ")
	}
	if p.Theme.Width(text) > room {
		return names[0] + " …"
	}
	return text
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
