package gmailapi

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// holder is the message that a file was last asked of. Its other files tend to
// follow, and getting it costs three times as much as a file.
type holder struct {
	turn    *semaphore.Weighted
	message *gmail.Message
}

// Attachment gets a file. The message comes first, because attachment ids go stale.
func (c *Client) Attachment(ctx context.Context, id mail.MessageID, partID string) (data []byte, err error) {
	var m *gmail.Message
	for range 2 {
		if m, err = c.holding(ctx, id, m); err != nil {
			return nil, err
		}
		if data, err = partData(m.Payload, partID, c.detached(ctx, m)); !errors.Is(err, ErrRejected) {
			break
		}
	}
	return data, err
}

// holding gives a copy of the message other than the stale one, which may be nil.
func (c *Client) holding(ctx context.Context, id mail.MessageID, stale *gmail.Message) (m *gmail.Message, err error) {
	if err := c.holder.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.holder.turn.Release(1)
	if m = c.holder.message; m == nil || m == stale || m.Id != string(id) {
		m, err = c.rawMessage(ctx, id, Full)
		c.holder.message = m
	}
	return m, err
}
