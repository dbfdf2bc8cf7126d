package gmailapi

import (
	"context"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// HistoryPage is a stretch of a mailbox's history.
type HistoryPage struct {
	Events []mail.Event
	// Reached is the point up to which this and the earlier pages tell everything.
	Reached mail.HistoryID
	// Next is the token of the next page. A page with no events can have one.
	Next string
}

// History gives what happened after start. It fails with mail.ErrNotFound once
// Gmail has forgotten that point.
func (c *Client) History(ctx context.Context, start mail.HistoryID, token string) (HistoryPage, error) {
	request := c.users.History.List(me).StartHistoryId(uint64(start)).MaxResults(ListSize).
		HistoryTypes("messageAdded", "messageDeleted", "labelAdded", "labelRemoved")
	if token != "" {
		request.PageToken(token)
	}
	reply, err := call(ctx, c, terms{units: historyCost}, func(ctx context.Context) (*gmail.ListHistoryResponse, error) {
		return request.Context(ctx).Do()
	})
	if err != nil {
		return HistoryPage{}, err
	}
	page := HistoryPage{Reached: start, Next: reply.NextPageToken}
	for _, record := range reply.History {
		page.Reached = mail.HistoryID(record.Id)
		page.Events = append(page.Events, eventsOf(record)...)
	}
	if page.Next == "" {
		page.Reached = max(page.Reached, mail.HistoryID(reply.HistoryId))
	}
	return page, nil
}

func eventsOf(record *gmail.History) []mail.Event {
	var events []mail.Event
	add := func(kind mail.EventKind, m *gmail.Message, labels []string) {
		if m != nil {
			events = append(events, mail.Event{Ref: refOf(m), ID: mail.HistoryID(record.Id), Kind: kind, Labels: mail.NewLabelSet(labels...)})
		}
	}
	for _, e := range record.MessagesAdded {
		add(mail.Added, e.Message, nil)
	}
	for _, e := range record.LabelsAdded {
		add(mail.Labelled, e.Message, e.LabelIds)
	}
	for _, e := range record.LabelsRemoved {
		add(mail.Unlabelled, e.Message, e.LabelIds)
	}
	for _, e := range record.MessagesDeleted {
		add(mail.Deleted, e.Message, nil)
	}
	return events
}
