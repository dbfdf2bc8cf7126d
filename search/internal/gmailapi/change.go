package gmailapi

import (
	"context"
	"encoding/base64"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// Modify changes the labels of up to mail.BatchSize messages, by whichever
// method is cheaper. Repeating it is harmless, and messages that are gone are
// passed over. With an error it tells whether some of them did change.
func (c *Client) Modify(ctx context.Context, batch mail.Batch) (some bool, err error) {
	if some, err = c.modify(ctx, batch); !errors.Is(err, ErrRejected) || !slices.ContainsFunc(batch.Remove, mail.LabelID.UserMade) {
		return some, err
	}
	// A deleted label is off its messages already, and must not stop the rest
	// of the edit, such as the way back to the inbox.
	labels, listErr := c.Labels(ctx)
	if listErr != nil {
		return some, listErr
	}
	deleted := batch.Remove
	for _, label := range labels {
		deleted = deleted.Without(label.ID)
	}
	if len(deleted) == 0 {
		return some, err
	}
	if batch.Remove = batch.Remove.Without(deleted...); len(batch.Add)+len(batch.Remove) == 0 {
		return some, nil
	}
	return c.modify(ctx, batch)
}

func (c *Client) modify(ctx context.Context, batch mail.Batch) (some bool, err error) {
	add, remove := labelIDs(batch.Add), labelIDs(batch.Remove)
	if len(batch.Messages)*modifyCost >= batchModifyCost {
		change := &gmail.BatchModifyMessagesRequest{AddLabelIds: add, RemoveLabelIds: remove}
		for _, ref := range batch.Messages {
			change.Ids = append(change.Ids, string(ref.Message))
		}
		_, err := call(ctx, c, terms{units: batchModifyCost, large: true}, func(ctx context.Context) (struct{}, error) {
			return struct{}{}, c.users.Messages.BatchModify(me, change).Context(ctx).Do()
		})
		if !errors.Is(err, mail.ErrNotFound) {
			return err == nil, err
		}
		// Gmail does not say which message is gone, and the others must not be lost.
	}
	var calls errgroup.Group
	var changed atomic.Bool
	for _, ref := range batch.Messages {
		calls.Go(func() error {
			_, err := call(ctx, c, terms{units: modifyCost}, func(ctx context.Context) (*gmail.Message, error) {
				change := &gmail.ModifyMessageRequest{AddLabelIds: add, RemoveLabelIds: remove}
				return c.users.Messages.Modify(me, string(ref.Message), change).Context(ctx).Do()
			})
			if err == nil {
				changed.Store(true)
			} else if !errors.Is(err, mail.ErrNotFound) {
				return err
			}
			return nil
		})
	}
	err = calls.Wait()
	return changed.Load(), err
}

// Send sends a message at most once. After mail.ErrUnreachable it may have gone.
func (c *Client) Send(ctx context.Context, thread mail.ThreadID, raw []byte) error {
	message := &gmail.Message{ThreadId: string(thread), Raw: base64.URLEncoding.EncodeToString(raw)}
	_, err := call(ctx, c, terms{units: sendCost, large: true, once: true}, func(ctx context.Context) (*gmail.Message, error) {
		return c.users.Messages.Send(me, message).Context(ctx).Do()
	})
	return err
}

func labelIDs(set mail.LabelSet) []string {
	ids := make([]string, len(set))
	for i, id := range set {
		ids[i] = string(id)
	}
	return ids
}
