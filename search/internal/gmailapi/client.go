// Package gmailapi is the only package that talks to Gmail. It pays for each
// call, retries by reason, and turns Gmail's replies and quirks into mail types.
package gmailapi

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/api/gmail/v1"
	"google.golang.org/api/option"

	"gskim/search/internal/quota"
)

// Prices in quota units, for Cloud projects made since May 2026.
const (
	ListCost    = 5
	MessageCost = 20
	ThreadCost  = 40
	// FullFactor is how much dearer a get is with its bodies.
	FullFactor = 3

	lookupCost      = 1
	historyCost     = 2
	modifyCost      = 5
	createLabelCost = 5
	attachmentCost  = 20
	batchModifyCost = 50
	sendCost        = 100
)

const me = "me"

// Client calls Gmail for one account.
type Client struct {
	users *gmail.UsersService
	gate  *quota.Gate
	now   func() time.Time
	// life ends the calls that outlive the context which asked for them.
	life   context.Context
	holder holder
}

// New makes a client that works until life ends. An empty endpoint is Google's.
func New(life context.Context, transport *http.Client, endpoint string, gate *quota.Gate, now func() time.Time) (*Client, error) {
	// Without a logger of ours, an environment variable makes the library log whole messages.
	options := []option.ClientOption{option.WithHTTPClient(transport), option.WithLogger(slog.New(slog.DiscardHandler))}
	if endpoint != "" {
		options = append(options, option.WithEndpoint(strings.TrimSuffix(endpoint, "/")+"/"))
	}
	service, err := gmail.NewService(life, options...)
	if err != nil {
		return nil, err
	}
	// Google compresses replies only for a user agent that contains "gzip".
	service.UserAgent = "gskim (gzip)"
	return &Client{users: service.Users, gate: gate, now: now, life: life, holder: holder{turn: semaphore.NewWeighted(1)}}, nil
}
