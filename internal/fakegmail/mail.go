package fakegmail

import (
	"cmp"
	"mime"
	"time"

	"gskim/search/mail"
)

// Mail is a message to deliver. Every field is optional.
type Mail struct {
	// ID is up to 16 hex digits. Unset, it follows from Time, as Gmail's do.
	ID mail.MessageID
	// Thread is the thread to join. Unset, the message starts one.
	Thread mail.ThreadID
	// Time is the time of receipt. Unset, it is now.
	Time time.Time
	// Labels are ids or names; a new name makes a label. Nil is INBOX and
	// UNREAD, and an empty list is archived mail.
	Labels []mail.LabelID

	// From, To and Cc are header values, unencoded. From has a default, and To
	// is the account if neither it nor Cc is set.
	From, To, Cc string
	Subject      string
	// Headers are further headers, spelled as given. They replace the Date and
	// Message-ID that are otherwise made up.
	Headers map[string]string
	// Text and HTML are alternatives when both are set.
	Text, HTML  string
	Attachments []Attachment

	// Raw is a whole RFC 822 message, in place of the fields from From to Attachments.
	Raw string
	// KeepCharset leaves Raw's text in its declared charset. Gmail mostly
	// converts it to UTF-8, without correcting the Content-Type.
	KeepCharset bool

	// Snippet, unescaped, replaces the one made from the body.
	Snippet string
	// Detach hides text parts behind attachment ids, as Gmail does with long ones.
	Detach bool
}

// Attachment is a file in a Mail. Type defaults to application/octet-stream.
type Attachment struct {
	Name string
	Type string
	Data string
}

// MessageIDHeader is the Message-ID header of a Mail that names none.
func MessageIDHeader(id mail.MessageID) string { return "<" + string(id) + "@mail.example.com>" }

// tree is the MIME structure of the mail, whose ID, Time and To are filled in.
func (m Mail) tree() *part {
	if m.Raw != "" {
		return parsePart([]byte(m.Raw), m.KeepCharset)
	}
	root := m.bodyTree()
	root.headers = append(m.headers(), root.headers...)
	return root
}

func (m Mail) headers() headers {
	given := sortedHeaders(m.Headers)
	var all headers
	for _, h := range (headers{
		{"From", cmp.Or(m.From, "Robin Sender <robin@example.org>")},
		{"To", m.To},
		{"Cc", m.Cc},
		{"Subject", m.Subject},
		{"Date", m.Time.Format(time.RFC1123Z)},
		{"Message-ID", MessageIDHeader(m.ID)},
		{"MIME-Version", "1.0"},
	}) {
		if h.value != "" && given.get(h.name) == "" {
			all = append(all, h)
		}
	}
	return append(all, given...)
}

func (m Mail) bodyTree() *part {
	var body *part
	switch {
	case m.HTML == "":
		body = textPart("text/plain", m.Text)
	case m.Text == "":
		body = textPart("text/html", m.HTML)
	default:
		body = multipart("alternative", textPart("text/plain", m.Text), textPart("text/html", m.HTML))
	}
	if len(m.Attachments) == 0 {
		return body
	}
	mixed := multipart("mixed", body)
	for _, a := range m.Attachments {
		mixed.children = append(mixed.children, a.part())
	}
	return mixed
}

func textPart(mediaType, text string) *part {
	return &part{mediaType: mediaType, data: []byte(text), headers: headers{
		{"Content-Type", mediaType + `; charset="UTF-8"`},
		{"Content-Transfer-Encoding", "quoted-printable"},
	}}
}

func multipart(subtype string, children ...*part) *part {
	return &part{mediaType: "multipart/" + subtype, children: children, headers: headers{
		{"Content-Type", "multipart/" + subtype + `; boundary="=_` + subtype + `"`},
	}}
}

func (a Attachment) part() *part {
	mediaType := cmp.Or(a.Type, "application/octet-stream")
	return &part{mediaType: mediaType, filename: a.Name, data: []byte(a.Data), headers: headers{
		{"Content-Type", mediaType},
		{"Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.Name})},
		{"Content-Transfer-Encoding", "base64"},
	}}
}
