package query

import (
	"slices"
	"strings"

	"gskim/search/mail"
)

const (
	categoryPrefix              = "CATEGORY_"
	primary        mail.LabelID = categoryPrefix + "PERSONAL"
)

// keywords lists an operator's fixed values, likeliest first.
func keywords(operator string) []string {
	switch operator {
	case "is":
		return []string{"unread", "read", "starred", "important", "unstarred", "muted"}
	case "in":
		return []string{"inbox", "sent", "drafts", "trash", "spam", "anywhere", "archive", "snoozed", "chats"}
	case "has":
		return []string{"attachment", "userlabels", "nouserlabels", "drive", "document", "spreadsheet", "presentation", "youtube"}
	case "category":
		return []string{"primary", "social", "promotions", "updates", "forums", "reservations", "purchases"}
	case "newer_than", "older_than":
		return []string{"1d", "7d", "1m", "1y"}
	}
	return nil
}

// state reads the operators that ask about labels and attachments.
func (p *parser) state(t token, s setting) Node {
	value := strings.ToLower(t.value)
	if t.unfinished && keyword(s.operator, value) == nil {
		all := keywords(s.operator)
		if i := slices.IndexFunc(all, func(k string) bool { return strings.HasPrefix(k, value) }); i >= 0 {
			value = all[i]
		}
	}
	node := keyword(s.operator, value)
	switch {
	case node != nil:
		if !s.negated {
			p.scope.Trash = p.scope.Trash || value == "trash" || value == "anywhere"
			p.scope.Spam = p.scope.Spam || value == "spam" || value == "anywhere"
		}
		return node
	case slices.Contains(keywords(s.operator), t.lower()):
		return unsupported(t, s.operator)
	case s.operator == "label" || s.operator == "in":
		return NamedLabel{Name: t.value, Prefix: t.unfinished}
	}
	return unknown(t, s.operator)
}

func (t token) lower() string { return strings.ToLower(t.value) }

// keyword gives the meaning of a fixed value, or nil if it has none locally.
func keyword(operator, value string) Node {
	switch operator {
	case "has":
		return possession(value)
	case "category":
		return category(value)
	}
	switch value {
	case "inbox", "unread", "starred", "important", "sent", "draft", "trash", "spam":
		return HasLabel{mail.LabelID(strings.ToUpper(value))}
	case "drafts":
		return HasLabel{mail.Draft}
	case "anywhere":
		return And{}
	}
	// The rest are names that a user may give to a label.
	if operator == "label" {
		return nil
	}
	switch value {
	case "read":
		return Not{HasLabel{mail.Unread}}
	case "unstarred":
		return Not{HasLabel{mail.Starred}}
	case "archive":
		return Not{Or{HasLabel{mail.Inbox}, HasLabel{mail.Sent}, HasLabel{mail.Draft}, HasLabel{mail.Spam}, HasLabel{mail.Trash}}}
	}
	return nil
}

func possession(value string) Node {
	switch value {
	case "attachment":
		return HasAttachment{}
	case "userlabels":
		return HasUserLabel{}
	case "nouserlabels":
		return Not{HasUserLabel{}}
	}
	return nil
}

func category(value string) Node {
	switch value {
	case "primary":
		return HasLabel{primary}
	case "personal", "social", "promotions", "updates", "forums":
		return HasLabel{mail.LabelID(categoryPrefix + strings.ToUpper(value))}
	}
	return nil
}

// Resolve gives the labels that the name stands for. There can be several, as
// Gmail tells neither case nor a space, slash and hyphen apart.
func (n NamedLabel) Resolve(known []mail.Label) []mail.LabelID {
	var ids []mail.LabelID
	want := labelKey(n.Name)
	for _, l := range known {
		if key := labelKey(l.Name); key == want || n.Prefix && strings.HasPrefix(key, want) {
			ids = append(ids, l.ID)
		}
	}
	return ids
}

// labelKey is the name as Gmail's search box spells it: Work/Board Prep is
// work-board-prep.
func labelKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '/' || strings.ContainsRune(delimiters, r) {
			return '-'
		}
		return r
	}, strings.ToLower(clean(name)))
}
