// Package mirror keeps the cache true to Gmail. It fetches each message once,
// follows history for what changes, and recovers cheaply when history is lost.
package mirror

import (
	"sync"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// Mirror joins one account's Gmail to its cache.
type Mirror struct {
	gmail *gmailapi.Client
	cache *store.Cache
	now   func() time.Time

	mu      sync.Mutex
	flights map[mail.ThreadID]*flight
	deep    *Survey
}

// New makes a mirror.
func New(gmail *gmailapi.Client, cache *store.Cache, now func() time.Time) *Mirror {
	return &Mirror{gmail: gmail, cache: cache, now: now, flights: make(map[mail.ThreadID]*flight)}
}
