package store

import (
	"strconv"
	"strings"
	"time"

	"gskim/search/mail"
)

// A summary holds the parts of a message that never change, one on each line:
// the time in Unix milliseconds, the texts, the sender and the address lists.
// Tabs part names from addresses. A mail.Message holds no control characters, so
// nothing needs escaping, and JSON took a third of the time of reading a page.

func textsOf(m *mail.Message) []*string {
	h := &m.Headers
	return []*string{
		&m.Subject, &m.Snippet, &m.From.Name, &m.From.Email,
		&h.MessageID, &h.InReplyTo, &h.References, &h.DeliveredTo, &h.ListID, &h.ListUnsubscribe, &h.ListUnsubscribePost,
	}
}

func listsOf(m *mail.Message) []*[]mail.Address {
	return []*[]mail.Address{&m.To, &m.Cc, &m.Bcc, &m.ReplyTo}
}

func summarize(m mail.Message) string {
	lines := []string{strconv.FormatInt(m.Time.UnixMilli(), 10)}
	for _, text := range textsOf(&m) {
		lines = append(lines, *text)
	}
	for _, list := range listsOf(&m) {
		var fields []string
		for _, a := range *list {
			fields = append(fields, a.Name, a.Email)
		}
		lines = append(lines, strings.Join(fields, "\t"))
	}
	return strings.Join(lines, "\n")
}

func readSummary(summary string, m *mail.Message) error {
	lines, texts, lists := strings.Split(summary, "\n"), textsOf(m), listsOf(m)
	milli, err := strconv.ParseInt(lines[0], 10, 64)
	if err != nil || len(lines) != 1+len(texts)+len(lists) {
		return errUnreadable
	}
	m.Time = time.UnixMilli(milli)
	for i, text := range texts {
		*text = lines[1+i]
	}
	for i, list := range lists {
		for fields := strings.Split(lines[1+len(texts)+i], "\t"); len(fields) > 1; fields = fields[2:] {
			*list = append(*list, mail.Address{Name: fields[0], Email: fields[1]})
		}
	}
	return nil
}
