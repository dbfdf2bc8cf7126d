package gmailapi

import (
	"slices"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// enclosure introduces a message inside a message by its headers.
func enclosure(h headers, parent *gmail.MessagePart) []mail.Section {
	lines := []string{"Forwarded message"}
	if mediaType(parent) == "multipart/report" {
		lines[0] = "Original message"
	}
	for _, name := range []string{"From", "Date", "Subject", "To", "Cc"} {
		if value := h.text(name); value != "" {
			lines = append(lines, name+": "+value)
		}
	}
	return []mail.Section{{Kind: mail.Enclosure, Plain: strings.Join(lines, "\n")}}
}

func isReport(kind string) bool {
	switch kind {
	case "message/delivery-status", "message/global-delivery-status",
		"message/disposition-notification", "message/global-disposition-notification":
		return true
	}
	return false
}

// report keeps the fields of a bounce or a read receipt that say who and why.
// Gmail serves the first group of fields as the headers of a child part, and
// the others as its text.
func (w *payloadWalker) report(part *gmail.MessagePart) []mail.Section {
	var fields headers
	if len(part.Parts) > 0 {
		part = part.Parts[0]
		fields = headersOf(part)
	}
	text, _ := w.text(part)
	lines := []string{"Delivery report"}
	for _, field := range slices.Concat(fields, parseFields(text)) {
		if field == nil {
			continue
		}
		if label, typed := reportLabel(field.Name); label != "" {
			value := field.Value
			if _, rest, ok := strings.Cut(value, ";"); ok && typed {
				value = rest
			}
			lines = append(lines, label+": "+headerText(value))
		}
	}
	if len(lines) == 1 {
		return nil
	}
	return []mail.Section{{Kind: mail.Enclosure, Plain: strings.Join(lines, "\n")}}
}

// reportLabel names a field worth showing. A typed value starts like "rfc822;".
func reportLabel(name string) (label string, typed bool) {
	switch strings.ToLower(name) {
	case "final-recipient":
		return "Recipient", true
	case "action":
		return "Outcome", false
	case "disposition":
		return "Outcome", true
	case "status":
		return "Status", false
	case "diagnostic-code":
		return "Reason", true
	case "will-retry-until":
		return "Retries until", false
	}
	return "", false
}

// parseFields reads "Name: value" lines, which may be folded.
func parseFields(text string) headers {
	unfold := strings.NewReplacer("\r\n ", " ", "\r\n\t", " ", "\n ", " ", "\n\t", " ")
	var fields headers
	for line := range strings.Lines(unfold.Replace(text)) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			fields = append(fields, &gmail.MessagePartHeader{Name: name, Value: value})
		}
	}
	return fields
}
