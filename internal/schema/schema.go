// Package schema is the JSON that the commands print and the MCP tools return:
// the shapes of Google's search_threads, with a few fields added. Lists are
// never null. The jsonschema tags describe the fields to MCP clients.
package schema

import (
	"time"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/query"
)

// Page is one page of search results.
type Page struct {
	Threads       []Thread `json:"threads" jsonschema:"Matching threads, newest matching message first."`
	NextPageToken string   `json:"nextPageToken,omitempty" jsonschema:"Present only if another thread follows. Pass it as pageToken."`
	FromCache     bool     `json:"fromCache,omitempty" jsonschema:"True if the answer came from the local cache alone."`
}

// Thread is a conversation.
type Thread struct {
	ID       mail.ThreadID `json:"id" jsonschema:"The thread's id, for get_thread."`
	Messages []Message     `json:"messages" jsonschema:"All messages of the thread, oldest first."`
}

// Message is one message. PlaintextBody, Attachments and Links are nil, and left
// out, unless its body was read.
type Message struct {
	ID            mail.MessageID `json:"id" jsonschema:"The message's id."`
	Snippet       string         `json:"snippet" jsonschema:"The first 200 or so characters of the text."`
	Subject       string         `json:"subject"`
	Sender        string         `json:"sender" jsonschema:"The bare address in From."`
	ToRecipients  []string       `json:"toRecipients" jsonschema:"The bare addresses in To."`
	CcRecipients  []string       `json:"ccRecipients" jsonschema:"The bare addresses in Cc."`
	Date          string         `json:"date" jsonschema:"The user's local day of receipt, as YYYY-MM-DD."`
	SenderName    string         `json:"senderName" jsonschema:"The display name in From, which the sender chose freely."`
	Timestamp     string         `json:"timestamp" jsonschema:"The time of receipt, in RFC 3339."`
	LabelIDs      []mail.LabelID `json:"labelIds" jsonschema:"Such as INBOX, UNREAD, STARRED, SENT or DRAFT. list_labels names the user's own."`
	PlaintextBody *string        `json:"plaintextBody,omitzero" jsonschema:"All of the text, with HTML converted and quotes kept. Only with FULL_CONTENT."`
	Attachments   []Attachment   `json:"attachments,omitzero" jsonschema:"Only with FULL_CONTENT."`
	Links         []Link         `json:"links,omitzero" jsonschema:"The link targets that plaintextBody does not spell out. Only with FULL_CONTENT."`
}

// Link is a target behind words or a picture.
type Link struct {
	Text string `json:"text" jsonschema:"The link's words, which need not tell where it leads. Empty for a picture without a description."`
	URL  string `json:"url" jsonschema:"An http, https or mailto address."`
}

// Attachment describes a file in a message.
type Attachment struct {
	Filename string `json:"filename"`
	MIMEType string `json:"mimeType"`
	Size     int64  `json:"size" jsonschema:"In bytes."`
}

// Labels is an account's labels.
type Labels struct {
	Labels []Label `json:"labels"`
}

// Label is a label's id and name.
type Label struct {
	ID   mail.LabelID `json:"labelId" jsonschema:"The id that appears in a message's labelIds."`
	Name string       `json:"name"`
	// Query saves a client from having to know how Gmail spells names in queries.
	Query string `json:"query" jsonschema:"The search term that finds mail with this label."`
}

// FromPage converts a page, with dates in the zone. It never carries bodies.
func FromPage(page mail.Page, zone *time.Location) Page {
	return Page{
		Threads: convert(page.Threads, func(t mail.Thread) Thread {
			return Thread{ID: t.ID, Messages: convert(t.Messages, func(m mail.Message) Message { return summary(m, zone) })}
		}),
		NextPageToken: page.NextPageToken,
		FromCache:     page.FromCache,
	}
}

// FromThread converts a thread, with dates in the zone and the bodies it has.
func FromThread(t mail.Thread, zone *time.Location) Thread {
	return Thread{ID: t.ID, Messages: convert(t.Messages, func(m mail.Message) Message {
		message := summary(m, zone)
		if m.Body != nil {
			message.PlaintextBody = new(mailtext.Text(*m.Body))
			message.Attachments = convert(m.Body.Attachments, func(a mail.Attachment) Attachment {
				return Attachment{Filename: a.Filename, MIMEType: a.MIMEType, Size: a.Size}
			})
			message.Links = convert(mailtext.Unspelled(*m.Body, true), func(l mailtext.Link) Link { return Link{Text: l.Text, URL: l.URL} })
		}
		return message
	})}
}

// FromLabels converts labels.
func FromLabels(labels []mail.Label) Labels {
	return Labels{Labels: convert(labels, func(l mail.Label) Label {
		return Label{ID: l.ID, Name: l.Name, Query: query.ForLabel(l)}
	})}
}

func summary(m mail.Message, zone *time.Location) Message {
	received := m.Time.In(zone)
	return Message{
		ID:           m.ID,
		Snippet:      m.Snippet,
		Subject:      m.Subject,
		Sender:       m.From.Email,
		ToRecipients: bare(m.To),
		CcRecipients: bare(m.Cc),
		Date:         received.Format(time.DateOnly),
		SenderName:   m.From.Name,
		Timestamp:    received.Format(time.RFC3339),
		LabelIDs:     append([]mail.LabelID{}, m.Labels...),
	}
}

// bare leaves out entries that are only a name, such as an empty group.
func bare(addresses []mail.Address) []string {
	emails := make([]string, 0, len(addresses))
	for _, a := range addresses {
		if a.Email != "" {
			emails = append(emails, a.Email)
		}
	}
	return emails
}

// convert never returns nil, which JSON would show as null.
func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
