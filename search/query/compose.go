package query

import (
	"strings"

	"gskim/search/mail"
)

// ForLabel is the query for all mail with the label.
func ForLabel(l mail.Label) string {
	name := strings.ToLower(string(l.ID))
	switch l.ID {
	case mail.Inbox, mail.Sent, mail.Trash, mail.Spam:
		return "in:" + name
	case mail.Draft:
		return "in:drafts"
	case mail.Unread, mail.Starred, mail.Important:
		return "is:" + name
	case primary:
		return "category:primary"
	}
	if strings.HasPrefix(string(l.ID), categoryPrefix) {
		return "category:" + name[len(categoryPrefix):]
	}
	return "label:" + labelValue(l.Name)
}

// ForSender is the query for all mail from the address. It is empty if the
// address has nothing to search for.
func ForSender(address string) string { return fieldTerm("from", address) }

// ForList is the query for all mail of the list with this List-Id header, such
// as "News <news.example.com>". It is empty if the header names no list.
func ForList(listIDHeader string) string {
	id := listIDHeader
	if open := strings.LastIndexByte(id, '<'); open >= 0 {
		id, _, _ = strings.Cut(id[open+1:], ">")
	}
	return fieldTerm("list", id)
}

func fieldTerm(operator, value string) string {
	if len(Words(value)) == 0 {
		return ""
	}
	return operator + ":" + literal(value)
}

// labelValue prefers Gmail's own spelling. How that treats brackets is not
// documented, so such a name is quoted.
func labelValue(name string) string {
	if strings.ContainsAny(name, "(){}") {
		return `"` + strings.ReplaceAll(clean(name), `"`, "-") + `"`
	}
	return labelKey(name)
}

// literal writes text from mail so that it is one value and nothing more. The
// language has no escape for a quote, which is no part of a word anyway.
func literal(value string) string {
	value = strings.TrimSpace(strings.NewReplacer(`"`, " ", `\`, " ").Replace(clean(value)))
	if strings.ContainsAny(value, delimiters+":|") || strings.HasPrefix(value, "-") {
		return `"` + value + `"`
	}
	return value
}
