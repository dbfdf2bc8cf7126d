package store

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"gskim/search/mail"
	"gskim/search/query"
)

const (
	// indexedPrefix is the longest prefix that the index has entries of its own for.
	indexedPrefix = 3
	// mostExpansions is how many words a longer prefix is spelled out to. FTS5
	// would read every hit of each such word before giving the first.
	mostExpansions = 32
)

// Search is a query to run on the cache, with all that gives it meaning.
type Search struct {
	Root   query.Node
	Scope  mail.Scope
	Labels []mail.Label
	// Me is the account's address.
	Me string
	// Edits are laid over the stored labels, in order.
	Edits []mail.Edit
}

// compiler turns a search into cursors.
type compiler struct {
	Search
	ctx context.Context
	t   *txn
	// edited holds the labels of each cached message that has an edit.
	edited   map[mail.MessageID]row
	prefixes map[string][]string
}

func newCompiler(ctx context.Context, t *txn, s Search) *compiler {
	c := &compiler{Search: s, ctx: ctx, t: t, edited: make(map[mail.MessageID]row), prefixes: make(map[string][]string)}
	for _, edit := range s.Edits {
		r, found := c.edited[edit.Message]
		if !found {
			r, found = t.find(edit.Message)
		}
		if found {
			r.labels = edit.Apply(r.labels)
			c.edited[edit.Message] = r
		}
	}
	return c
}

// matches makes a new cursor over the matching messages.
func (c *compiler) matches() cursor {
	all := query.And{c.Root}
	if !c.Scope.Trash {
		all = append(all, query.Not{Node: query.HasLabel{ID: mail.Trash}})
	}
	if !c.Scope.Spam {
		all = append(all, query.Not{Node: query.HasLabel{ID: mail.Spam}})
	}
	return c.compile(all)
}

// compile gives a cursor that holds only places of messages.
func (c *compiler) compile(node query.Node) cursor {
	if expression, ok := c.expression(node); ok {
		return c.words(expression)
	}
	switch n := node.(type) {
	case query.And:
		return c.conjunction(n)
	case query.Not, query.Received:
		return c.conjunction(query.And{n})
	case query.Or:
		options := make(anyOf, len(n))
		for i, option := range n {
			options[i] = c.compile(option)
		}
		return options
	case query.HasLabel:
		return c.labelled(n.ID)
	case query.NamedLabel:
		return c.labelled(n.Resolve(c.Labels)...)
	case query.HasUserLabel:
		var ids []mail.LabelID
		for _, label := range c.Labels {
			if label.ID.UserMade() {
				ids = append(ids, label.ID)
			}
		}
		return c.labelled(ids...)
	case query.HasAttachment:
		return c.messages("attached")
	case query.Size:
		return c.messages("(size > ?2) != ?3", n.Bytes, n.Smaller)
	default:
		return sorted(nil)
	}
}

// conjunction puts the conditions that can skip ahead before those that only filter.
func (c *compiler) conjunction(parts query.And) cursor {
	var bounds, sources, filters allOf
	var texts []string
	for _, part := range flatten(parts) {
		if expression, ok := c.expression(part); ok {
			texts = append(texts, expression)
			continue
		}
		switch n := part.(type) {
		case query.Received:
			bounds = append(bounds, spanOf(n))
		case query.Not:
			filters = append(filters, complement{c.compile(n.Node)})
		default:
			sources = append(sources, c.compile(n))
		}
	}
	if len(texts) > 0 {
		sources = append(sources, c.words(strings.Join(texts, " AND ")))
	}
	if len(sources) == 0 {
		sources = allOf{c.messages("1")}
	}
	return remember(slices.Concat(bounds, sources, filters))
}

func flatten(parts query.And) (flat query.And) {
	for _, part := range parts {
		if inner, ok := part.(query.And); ok {
			flat = append(flat, flatten(inner)...)
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

func spanOf(r query.Received) span {
	s := span{last: nowhere}
	if !r.From.IsZero() {
		s.last = lastPlaceAt(r.From)
	}
	if !r.Until.IsZero() {
		s.first = lastPlaceAt(r.Until) + 1
	}
	return s
}

func (c *compiler) scan(query string, values ...any) cursor {
	return &scan{ctx: c.ctx, rows: c.t.stream(query), values: values}
}

func (c *compiler) messages(condition string, values ...any) cursor {
	return c.scan(`SELECT place FROM messages WHERE place >= ?1 AND `+condition+` ORDER BY place`, values...)
}

func (c *compiler) words(expression string) cursor {
	return c.scan(`SELECT rowid FROM words WHERE words MATCH ?2 AND rowid >= ?1 ORDER BY rowid`, expression)
}

// labelled holds the messages that carry any of the labels once the edits are made.
func (c *compiler) labelled(ids ...mail.LabelID) cursor {
	var stored anyOf
	for _, id := range ids {
		stored = append(stored, c.scan(`SELECT place FROM labelled WHERE label = ?2 AND place >= ?1 ORDER BY place`, id))
	}
	var with, without sorted
	for _, r := range c.edited {
		if slices.ContainsFunc(ids, r.labels.Has) {
			with = append(with, r.place)
		} else {
			without = append(without, r.place)
		}
	}
	slices.Sort(with)
	slices.Sort(without)
	return anyOf{with, remember(allOf{stored, complement{without}})}
}

// expression gives the node in FTS5's syntax, if it is only text and choices of text.
func (c *compiler) expression(node query.Node) (string, bool) {
	switch n := node.(type) {
	case query.Text:
		return columnsOf(n.Field) + ": (" + c.phrases(n) + ")", true
	case query.Or:
		options := make([]string, len(n))
		for i, option := range n {
			text, isText := option.(query.Text)
			if !isText {
				return "", false
			}
			options[i], _ = c.expression(text)
		}
		return "(" + strings.Join(options, " OR ") + ")", len(n) > 0
	default:
		return "", false
	}
}

func (c *compiler) phrases(text query.Text) string {
	if text.Me {
		return quote(query.Words(c.Me)...)
	}
	if !text.Prefix {
		return quote(text.Words...)
	}
	before, last := text.Words[:len(text.Words)-1], text.Words[len(text.Words)-1]
	if utf8.RuneCountInString(last) <= indexedPrefix {
		return quote(text.Words...) + "*"
	}
	endings, known := c.prefixes[last]
	if !known {
		endings = c.t.wordsStarting(last, mostExpansions+1)
		c.prefixes[last] = endings
	}
	if len(endings) == 0 || len(endings) > mostExpansions {
		return quote(text.Words...) + "*"
	}
	options := make([]string, len(endings))
	for i, ending := range endings {
		options[i] = quote(append(slices.Clip(before), ending)...)
	}
	return strings.Join(options, " OR ")
}

// quote makes an FTS5 phrase, inside which nothing is syntax.
func quote(words ...string) string {
	return `"` + strings.ReplaceAll(strings.Join(words, " "), `"`, `""`) + `"`
}
