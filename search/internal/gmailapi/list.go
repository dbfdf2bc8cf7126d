package gmailapi

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// ListSize is the most ids that one list call returns.
const ListSize = 500

// Filter chooses messages.
type Filter struct {
	// Query is in Gmail's syntax, with balanced brackets.
	Query string
	Scope mail.Scope
	// Label, if set, must be on the message.
	Label mail.LabelID
}

// Everything chooses every message, spam and trash included.
func Everything() Filter { return Filter{Scope: mail.Scope{Trash: true, Spam: true}} }

// And adds a term. The brackets are there because OR binds tighter than AND.
func (f Filter) And(term string) Filter {
	if strings.TrimSpace(f.Query) != "" {
		term = "(" + f.Query + ") " + term
	}
	f.Query = term
	return f
}

// Since keeps the messages received in the second of t or later.
func (f Filter) Since(t time.Time) Filter {
	if t.Unix() <= 0 {
		return f
	}
	return f.And("after:" + strconv.FormatInt(t.Unix(), 10))
}

// WithLabel keeps the messages that carry the label.
func (f Filter) WithLabel(id mail.LabelID) Filter {
	f.Label = id
	return f
}

// List gives one page of matching messages, newest first, and the token of the
// next. A page can be empty and still have a next. It lists messages and not
// threads, because threads.list has no promised order and stale labels.
func (c *Client) List(ctx context.Context, f Filter, token string) (refs []mail.Ref, next string, err error) {
	// includeSpamTrash adds both, so the unwanted one has to be taken out again.
	switch {
	case f.Scope.Trash && !f.Scope.Spam:
		f = f.And("-in:spam")
	case f.Scope.Spam && !f.Scope.Trash:
		f = f.And("-in:trash")
	}
	request := c.users.Messages.List(me).MaxResults(ListSize).IncludeSpamTrash(f.Scope.Trash || f.Scope.Spam).
		Fields("messages(id,threadId)", "nextPageToken")
	if f.Query != "" {
		request.Q(f.Query)
	}
	if f.Label != "" {
		request.LabelIds(string(f.Label))
	}
	if token != "" {
		request.PageToken(token)
	}
	reply, err := call(ctx, c, terms{units: ListCost}, func(ctx context.Context) (*gmail.ListMessagesResponse, error) {
		return request.Context(ctx).Do()
	})
	if err != nil {
		return nil, "", err
	}
	refs = make([]mail.Ref, len(reply.Messages))
	for i, m := range reply.Messages {
		refs[i] = refOf(m)
	}
	return refs, reply.NextPageToken, nil
}

// ListUntil lists page after page until the end, or until enough, which may be
// nil, returns true. It is given each page that is not the last.
func (c *Client) ListUntil(ctx context.Context, f Filter, enough func(page []mail.Ref) bool) (refs []mail.Ref, next string, err error) {
	for {
		var page []mail.Ref
		continued := next != ""
		// Callers take a rejection for a label that does not exist.
		if page, next, err = c.List(ctx, f, next); continued && errors.Is(err, ErrRejected) {
			return nil, "", mail.ErrUnreachable.Errorf("a listing broke off (%v); try again", err)
		} else if err != nil {
			return nil, "", err
		}
		refs = append(refs, page...)
		if next == "" || enough != nil && enough(page) {
			return refs, next, nil
		}
	}
}

// ListAll gives every matching message, newest first.
func (c *Client) ListAll(ctx context.Context, f Filter) ([]mail.Ref, error) {
	refs, _, err := c.ListUntil(ctx, f, nil)
	return refs, err
}

func refOf(m *gmail.Message) mail.Ref {
	return mail.Ref{Message: mail.MessageID(m.Id), Thread: mail.ThreadID(m.ThreadId)}
}
