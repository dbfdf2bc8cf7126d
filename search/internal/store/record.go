package store

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"gskim/search/mail"
)

// summary is the stored form of the parts of a message that never change.
type summary struct {
	Milli               int64       `json:"t"`
	Subject             string      `json:"s,omitempty"`
	Snippet             string      `json:"p,omitempty"`
	From                [2]string   `json:"f"`
	To                  [][2]string `json:"to,omitempty"`
	Cc                  [][2]string `json:"cc,omitempty"`
	Bcc                 [][2]string `json:"bcc,omitempty"`
	ReplyTo             [][2]string `json:"rt,omitempty"`
	MessageID           string      `json:"id,omitempty"`
	InReplyTo           string      `json:"irt,omitempty"`
	References          string      `json:"ref,omitempty"`
	DeliveredTo         string      `json:"dt,omitempty"`
	ListID              string      `json:"li,omitempty"`
	ListUnsubscribe     string      `json:"lu,omitempty"`
	ListUnsubscribePost string      `json:"lp,omitempty"`
}

func summarize(m mail.Message) summary {
	h := m.Headers
	return summary{
		Milli: m.Time.UnixMilli(), Subject: m.Subject, Snippet: m.Snippet,
		From: [2]string{m.From.Name, m.From.Email}, To: pairs(m.To), Cc: pairs(m.Cc), Bcc: pairs(m.Bcc), ReplyTo: pairs(m.ReplyTo),
		MessageID: h.MessageID, InReplyTo: h.InReplyTo, References: h.References, DeliveredTo: h.DeliveredTo,
		ListID: h.ListID, ListUnsubscribe: h.ListUnsubscribe, ListUnsubscribePost: h.ListUnsubscribePost,
	}
}

func (s summary) fill(m *mail.Message) {
	m.Time, m.Subject, m.Snippet = time.UnixMilli(s.Milli), s.Subject, s.Snippet
	m.From = mail.Address{Name: s.From[0], Email: s.From[1]}
	m.To, m.Cc, m.Bcc, m.ReplyTo = addresses(s.To), addresses(s.Cc), addresses(s.Bcc), addresses(s.ReplyTo)
	m.Headers = mail.Headers{
		MessageID: s.MessageID, InReplyTo: s.InReplyTo, References: s.References, DeliveredTo: s.DeliveredTo,
		ListID: s.ListID, ListUnsubscribe: s.ListUnsubscribe, ListUnsubscribePost: s.ListUnsubscribePost,
	}
}

func pairs(list []mail.Address) (out [][2]string) {
	for _, a := range list {
		out = append(out, [2]string{a.Name, a.Email})
	}
	return out
}

func addresses(list [][2]string) (out []mail.Address) {
	for _, pair := range list {
		out = append(out, mail.Address{Name: pair[0], Email: pair[1]})
	}
	return out
}

// joinLabels gives the stored form of a set. Label ids hold no spaces.
func joinLabels(set mail.LabelSet) string {
	ids := make([]string, len(set))
	for i, id := range set {
		ids[i] = string(id)
	}
	return strings.Join(ids, " ")
}

func splitLabels(text string) mail.LabelSet { return mail.NewLabelSet(strings.Fields(text)...) }

// deflater packs bodies. It keeps its compressors, as each takes a megabyte to make.
type deflater struct{ writers sync.Pool }

func (d *deflater) pack(body *mail.Body) ([]byte, error) {
	var packed bytes.Buffer
	writer, reused := d.writers.Get().(*flate.Writer)
	if !reused {
		writer, _ = flate.NewWriter(nil, flate.BestSpeed) // fails only for a bad level
	}
	defer d.writers.Put(writer)
	writer.Reset(&packed)
	encoder := json.NewEncoder(writer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body); err != nil {
		return nil, err
	}
	err := writer.Close()
	return packed.Bytes(), err
}

func (t *txn) unpack(packed []byte) *mail.Body {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil {
		t.fail(fmt.Errorf("%w: %w", errUnreadable, err))
	}
	body := new(mail.Body)
	t.decode(data, body)
	return body
}
