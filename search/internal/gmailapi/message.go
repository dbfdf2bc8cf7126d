package gmailapi

import (
	"html"
	"strings"
	"time"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// summaryHeaders names the headers that toMessage reads.
func summaryHeaders() []string {
	return []string{
		"Subject", "From", "Sender", "To", "Cc", "Bcc", "Reply-To", "Message-ID", "In-Reply-To", "References",
		"Delivered-To", "List-ID", "List-Unsubscribe", "List-Unsubscribe-Post",
	}
}

// toMessage converts the reply to a metadata or full get. It never sets Body.
func toMessage(m *gmail.Message) mail.Message {
	h := headersOf(m.Payload)
	return mail.Message{
		ID:      mail.MessageID(m.Id),
		Thread:  mail.ThreadID(m.ThreadId),
		Time:    time.UnixMilli(m.InternalDate),
		Labels:  mail.NewLabelSet(m.LabelIds...),
		Size:    m.SizeEstimate,
		Subject: h.text("Subject"),
		Snippet: mailtext.Line(html.UnescapeString(m.Snippet)),
		From:    h.sender(),
		To:      h.addresses("To"),
		Cc:      h.addresses("Cc"),
		Bcc:     h.addresses("Bcc"),
		ReplyTo: h.addresses("Reply-To"),
		Headers: mail.Headers{
			MessageID:           mailtext.Line(h.raw("Message-ID")),
			InReplyTo:           mailtext.Line(h.raw("In-Reply-To")),
			References:          mailtext.Line(h.raw("References")),
			DeliveredTo:         h.text("Delivered-To"),
			ListID:              h.text("List-ID"),
			ListUnsubscribe:     h.text("List-Unsubscribe"),
			ListUnsubscribePost: h.text("List-Unsubscribe-Post"),
		},
	}
}

// headers are those of one part. Their names keep the sender's case.
type headers []*gmail.MessagePartHeader

func headersOf(part *gmail.MessagePart) headers {
	if part == nil {
		return nil
	}
	return part.Headers
}

func (h headers) all(name string) []string {
	var values []string
	for _, header := range h {
		if header != nil && strings.EqualFold(strings.TrimSpace(header.Name), name) {
			values = append(values, header.Value)
		}
	}
	return values
}

func (h headers) raw(name string) string {
	if values := h.all(name); len(values) > 0 {
		return values[0]
	}
	return ""
}

// text is the first header of the name, fit to show.
func (h headers) text(name string) string { return headerText(h.raw(name)) }

// addresses joins every header of the name, as some mailers write one To for
// each recipient.
func (h headers) addresses(name string) []mail.Address {
	var list []mail.Address
	for _, value := range h.all(name) {
		list = append(list, parseAddresses(value)...)
	}
	return list
}

// sender is the first author. One without an address, such as a bounce's
// "Mail Delivery System <>", keeps its name.
func (h headers) sender() mail.Address {
	for _, name := range []string{"From", "Sender"} {
		if list := h.addresses(name); len(list) > 0 {
			return list[0]
		}
	}
	return mail.Address{Name: strings.Trim(h.text("From"), `"<> `)}
}

// threaded reports whether the message names an earlier one.
func (h headers) threaded() bool { return h.raw("In-Reply-To") != "" || h.raw("References") != "" }

func (h headers) reply() bool { return h.threaded() || mailtext.IsReplySubject(h.text("Subject")) }

// forward reports whether the message may be a forward. Outlook, which writes
// Thread-Index, threads forwards too, so only "Re:" rules one out.
func (h headers) forward() bool {
	subject := h.text("Subject")
	return mailtext.IsForwardSubject(subject) || h.threaded() && h.raw("Thread-Index") != "" && !mailtext.IsReplySubject(subject)
}

// automated reports whether a program sent the message, and not as a reply.
// Of a mailing list's mail only digests count, as people write the rest.
func (h headers) automated() bool {
	if h.reply() {
		return false
	}
	if h.raw("List-Post") != "" && strings.Contains(strings.ToLower(h.text("Subject")), "digest") {
		return true
	}
	submitted := strings.ToLower(h.text("Auto-Submitted"))
	user, _, _ := strings.Cut(strings.ToLower(h.sender().Email), "@")
	user = strings.NewReplacer("-", "", "_", "", ".", "").Replace(user)
	return submitted != "" && submitted != "no" || h.raw("List-Unsubscribe") != "" && h.raw("List-Post") == "" ||
		strings.Contains(user, "noreply") || strings.Contains(user, "donotreply") || strings.HasPrefix(user, "notif")
}

// typeParameter reads one parameter of Content-Type, in lower case.
// mime.ParseMediaType would give up on the whole of a sloppy header.
func (h headers) typeParameter(key string) string {
	for field := range strings.SplitSeq(strings.ToLower(h.raw("Content-Type")), ";") {
		if k, value, ok := strings.Cut(field, "="); ok && strings.TrimSpace(k) == key {
			value, _, _ = strings.Cut(strings.TrimLeft(value, "\"' \t"), " ")
			return strings.TrimRight(value, "\"'\t\r\n")
		}
	}
	return ""
}
