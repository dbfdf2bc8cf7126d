package schema_test

import (
	"encoding/json"
	"testing"
	"time"

	"gskim/internal/schema"
	"gskim/search/mail"
)

func TestJSON(t *testing.T) {
	tokyo := time.FixedZone("JST", 9*60*60)
	thread := func(body *mail.Body) mail.Thread {
		return mail.Thread{ID: "a1", Messages: []mail.Message{{
			ID: "a2", Time: time.Date(2026, 4, 15, 23, 0, 0, 0, time.UTC), Subject: "Plan", Snippet: "Ready",
			From: mail.Address{Name: "Priya Nair", Email: "priya@example.com"},
			To:   []mail.Address{{Name: "Me", Email: "me@example.com"}, {Name: "undisclosed-recipients"}},
			Body: body,
		}}}
	}
	const summary = `{"id":"a1","messages":[{"id":"a2","snippet":"Ready","subject":"Plan","sender":"priya@example.com",` +
		`"toRecipients":["me@example.com"],"ccRecipients":[],"date":"2026-04-16",` +
		`"senderName":"Priya Nair","timestamp":"2026-04-16T08:00:00+09:00","labelIds":[]`
	full := &mail.Body{
		Sections:    []mail.Section{{HTML: `<p>It is <a href="https://example.com/q3">ready</a></p>`}},
		Attachments: []mail.Attachment{{PartID: "1", Filename: "q3.pdf", MIMEType: "application/pdf", Size: 9}},
	}
	for name, c := range map[string]struct {
		value any
		want  string
	}{
		"no match": {schema.FromPage(mail.Page{}, tokyo), `{"threads":[]}`},
		"a page has no bodies": {
			schema.FromPage(mail.Page{Threads: []mail.Thread{thread(full)}, NextPageToken: "t", FromCache: true}, tokyo),
			`{"threads":[` + summary + `}]}],"nextPageToken":"t","fromCache":true}`,
		},
		"unread body": {schema.FromThread(thread(nil), tokyo), summary + `}]}`},
		"empty body":  {schema.FromThread(thread(&mail.Body{}), tokyo), summary + `,"plaintextBody":"","attachments":[],"links":[]}]}`},
		"HTML body": {
			schema.FromThread(thread(full), tokyo),
			summary + `,"plaintextBody":"It is ready","attachments":[{"filename":"q3.pdf","mimeType":"application/pdf","size":9}],` +
				`"links":[{"text":"ready","url":"https://example.com/q3"}]}]}`,
		},
		"no labels": {schema.FromLabels(nil), `{"labels":[]}`},
		"labels": {
			schema.FromLabels([]mail.Label{{ID: "Label_1", Name: "Work/Board Prep"}}),
			`{"labels":[{"labelId":"Label_1","name":"Work/Board Prep","query":"label:work-board-prep"}]}`,
		},
	} {
		if got, err := json.Marshal(c.value); err != nil || string(got) != c.want {
			t.Errorf("%s:\n got %s (%v)\nwant %s", name, got, err, c.want)
		}
	}
}
