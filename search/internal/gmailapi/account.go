package gmailapi

import (
	"context"
	"net/http"
	"time"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// Profile describes the mailbox as a whole.
type Profile struct {
	Address  string
	Messages int
	Threads  int
	// ServerTime is Google's clock, or zero if the reply did not show it.
	ServerTime time.Time
	History    mail.HistoryID
}

// Profile is the cheapest and quickest call there is.
func (c *Client) Profile(ctx context.Context) (Profile, error) {
	reply, err := call(ctx, c, terms{units: lookupCost}, func(ctx context.Context) (*gmail.Profile, error) {
		return c.users.GetProfile(me).Context(ctx).Do()
	})
	if err != nil {
		return Profile{}, err
	}
	if reply.EmailAddress == "" || reply.HistoryId == 0 {
		return Profile{}, mail.ErrUnreachable.Errorf("the server's answer is not Gmail's; check the network and GSKIM_ENDPOINT")
	}
	served, _ := http.ParseTime(reply.Header.Get("Date"))
	return Profile{
		Address: mailtext.Line(reply.EmailAddress), Messages: int(reply.MessagesTotal), Threads: int(reply.ThreadsTotal),
		ServerTime: served, History: mail.HistoryID(reply.HistoryId),
	}, nil
}

// Labels lists every label. New and renamed ones never show in history.
func (c *Client) Labels(ctx context.Context) ([]mail.Label, error) {
	reply, err := call(ctx, c, terms{units: lookupCost}, func(ctx context.Context) (*gmail.ListLabelsResponse, error) {
		return c.users.Labels.List(me).Context(ctx).Do()
	})
	if err != nil {
		return nil, err
	}
	labels := make([]mail.Label, len(reply.Labels))
	for i, l := range reply.Labels {
		labels[i] = toLabel(l)
	}
	return labels, nil
}

// InboxUnread is the true number of unread threads in the inbox.
func (c *Client) InboxUnread(ctx context.Context) (int, error) {
	reply, err := call(ctx, c, terms{units: lookupCost}, func(ctx context.Context) (*gmail.Label, error) {
		return c.users.Labels.Get(me, string(mail.Inbox)).Context(ctx).Do()
	})
	if err != nil {
		return 0, err
	}
	return int(reply.ThreadsUnread), nil
}

// CreateLabel makes a label. A name that exists is ErrRejected.
func (c *Client) CreateLabel(ctx context.Context, name string) (mail.Label, error) {
	reply, err := call(ctx, c, terms{units: createLabelCost}, func(ctx context.Context) (*gmail.Label, error) {
		return c.users.Labels.Create(me, &gmail.Label{Name: name}).Context(ctx).Do()
	})
	if err != nil {
		return mail.Label{}, err
	}
	return toLabel(reply), nil
}

// Identities lists the addresses that the user can send from, the default first.
func (c *Client) Identities(ctx context.Context) ([]mail.Address, error) {
	reply, err := call(ctx, c, terms{units: lookupCost}, func(ctx context.Context) (*gmail.ListSendAsResponse, error) {
		return c.users.Settings.SendAs.List(me).Context(ctx).Do()
	})
	if err != nil {
		return nil, err
	}
	var first, rest []mail.Address
	for _, alias := range reply.SendAs {
		address := mail.Address{Name: mailtext.Line(alias.DisplayName), Email: mailtext.Line(alias.SendAsEmail)}
		switch {
		case alias.IsDefault:
			first = append(first, address)
		case alias.VerificationStatus != "pending":
			rest = append(rest, address)
		}
	}
	return append(first, rest...), nil
}

func toLabel(l *gmail.Label) mail.Label {
	return mail.Label{ID: mail.LabelID(l.Id), Name: mailtext.Line(l.Name)}
}
