package gmailapi

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// Depth says how much of a message to get.
type Depth int

// The depths.
const (
	Summary Depth = iota
	Full
)

// Cost is the price of a get at this depth whose summary costs so much.
func (d Depth) Cost(summaryCost int) int {
	if d == Full {
		return summaryCost * FullFactor
	}
	return summaryCost
}

func (d Depth) terms(summaryCost int) terms {
	return terms{units: d.Cost(summaryCost), large: d == Full, finish: true}
}

// Message gets one message.
func (c *Client) Message(ctx context.Context, id mail.MessageID, depth Depth) (mail.Snapshot, error) {
	m, err := c.rawMessage(ctx, id, depth)
	if err != nil {
		return mail.Snapshot{}, err
	}
	return c.snapshot(ctx, m, depth)
}

// Thread gets all of a thread's messages, spam and trash included, in no
// promised order. The bodies of the messages in have are left out.
func (c *Client) Thread(ctx context.Context, id mail.ThreadID, depth Depth, have []mail.MessageID) ([]mail.Snapshot, error) {
	request := c.users.Threads.Get(me, string(id)).Format("full")
	if depth == Summary {
		request.Format("metadata").MetadataHeaders(summaryHeaders()...)
	}
	thread, err := call(ctx, c, depth.terms(ThreadCost), func(ctx context.Context) (*gmail.Thread, error) {
		return request.Context(ctx).Do()
	})
	if err != nil {
		return nil, err
	}
	var snapshots []mail.Snapshot
	for _, m := range thread.Messages {
		// Gmail answers the id of a later message with that message's thread.
		if m.ThreadId != string(id) {
			return nil, mail.ErrNotFound.Errorf("%s is a message in thread %s, not a thread", id, m.ThreadId)
		}
		wanted := depth
		if slices.Contains(have, mail.MessageID(m.Id)) {
			wanted = Summary
		}
		snapshot, err := c.snapshot(ctx, m, wanted)
		if errors.Is(err, mail.ErrNotFound) {
			continue // deleted before its detached text could be fetched
		} else if err != nil {
			return nil, err
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots, nil
}

func (c *Client) rawMessage(ctx context.Context, id mail.MessageID, depth Depth) (*gmail.Message, error) {
	request := c.users.Messages.Get(me, string(id)).Format("full")
	if depth == Summary {
		request.Format("metadata").MetadataHeaders(summaryHeaders()...)
	}
	return call(ctx, c, depth.terms(MessageCost), func(ctx context.Context) (*gmail.Message, error) {
		return request.Context(ctx).Do()
	})
}

func (c *Client) snapshot(ctx context.Context, m *gmail.Message, depth Depth) (mail.Snapshot, error) {
	snapshot := mail.Snapshot{Message: toMessage(m), Changed: mail.HistoryID(m.HistoryId)}
	if depth == Full {
		body, err := toBody(m.Payload, c.detached(ctx, m))
		if err != nil {
			return mail.Snapshot{}, err
		}
		snapshot.Body, snapshot.HasAttachment = &body, slices.ContainsFunc(body.Attachments, func(a mail.Attachment) bool { return !a.Inline })
	}
	return snapshot, nil
}

// detached fetches the parts that Gmail serves apart from their message.
func (c *Client) detached(ctx context.Context, m *gmail.Message) func(attachmentID string) (string, error) {
	return func(attachmentID string) (string, error) {
		part, err := call(ctx, c, terms{units: attachmentCost, large: true}, func(ctx context.Context) (*gmail.MessagePartBody, error) {
			return c.users.Messages.Attachments.Get(me, m.Id, attachmentID).Context(ctx).Do()
		})
		if err != nil {
			return "", err
		}
		return part.Data, nil
	}
}
