package fakegmail

import (
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/query"
)

type predicate func(*message) bool

// index is what searches need of a message. Each field holds its words with a
// space on both sides, and a line break wherever a phrase must not run on.
type index struct {
	fields        map[query.Field]string
	size          int64
	hasAttachment bool
}

func (m *message) indexed() *index {
	if m.index != nil {
		return m.index
	}
	tree := m.tree()
	inHeader := func(name string) string { return searchable(tree.headers.get(name)) }
	var names []string
	for _, p := range tree.all() {
		if p.filename != "" {
			names = append(names, p.filename)
		}
	}
	from, to, cc, bcc := inHeader("From"), inHeader("To"), inHeader("Cc"), inHeader("Bcc")
	subject, files := inHeader("Subject"), searchable(names...)
	m.index = &index{size: tree.size(), hasAttachment: tree.hasAttachment(), fields: map[query.Field]string{
		query.Anywhere:    subject + from + to + cc + files + searchable(tree.texts()...),
		query.From:        from,
		query.To:          to + cc + bcc,
		query.Cc:          cc,
		query.Bcc:         bcc,
		query.Subject:     subject,
		query.List:        inHeader("List-Id"),
		query.DeliveredTo: inHeader("Delivered-To"),
		query.MessageID:   inHeader("Message-ID"),
		query.Filename:    files,
	}}
	return m.index
}

func searchable(texts ...string) string {
	var all strings.Builder
	for _, text := range texts {
		if words := query.Words(text); len(words) > 0 {
			all.WriteString(" " + strings.Join(words, " ") + " \n")
		}
	}
	return all.String()
}

// matcher turns a query into a test of one message. An operator that the tree
// does not describe matches nothing.
func (s *Server) matcher(node query.Node) predicate {
	switch n := node.(type) {
	case query.And:
		parts := s.matchers(n)
		return func(m *message) bool { return !slices.ContainsFunc(parts, func(p predicate) bool { return !p(m) }) }
	case query.Or:
		parts := s.matchers(n)
		return func(m *message) bool { return slices.ContainsFunc(parts, func(p predicate) bool { return p(m) }) }
	case query.Not:
		inner := s.matcher(n.Node)
		return func(m *message) bool { return !inner(m) }
	case query.Text:
		phrase := s.phrase(n)
		return func(m *message) bool { return strings.Contains(m.indexed().fields[n.Field], phrase) }
	case query.HasLabel:
		return func(m *message) bool { return m.labels.Has(n.ID) }
	case query.NamedLabel:
		ids := n.Resolve(s.labels)
		return func(m *message) bool { return slices.ContainsFunc(ids, m.labels.Has) }
	case query.HasUserLabel:
		return func(m *message) bool { return slices.ContainsFunc(m.labels, mail.LabelID.UserMade) }
	case query.HasAttachment:
		return func(m *message) bool { return m.indexed().hasAttachment }
	case query.Received:
		return func(m *message) bool {
			return (n.From.IsZero() || m.millis >= n.From.UnixMilli()) && (n.Until.IsZero() || m.millis < n.Until.UnixMilli())
		}
	case query.Size:
		return func(m *message) bool { return (m.indexed().size > n.Bytes) != n.Smaller }
	default:
		return func(*message) bool { return false }
	}
}

func (s *Server) matchers(nodes []query.Node) []predicate {
	parts := make([]predicate, len(nodes))
	for i, node := range nodes {
		parts[i] = s.matcher(node)
	}
	return parts
}

func (s *Server) phrase(text query.Text) string {
	if text.Me {
		text.Words = query.Words(s.address())
	}
	phrase := " " + strings.Join(text.Words, " ")
	if text.Prefix {
		return phrase
	}
	return phrase + " "
}
